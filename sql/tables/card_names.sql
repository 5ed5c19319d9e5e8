-- One row per name that a card goes by: its full name, and each face's.
with names as (
    select card_id, name, true as is_full_name from cards
    union all
    select distinct card_id, name, false from faces where name != card_name
)

select card_id, name, fold_name(name) as folded_name, is_full_name from names;
