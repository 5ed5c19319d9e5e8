-- One row per card that makes mana itself, by an effect or a basic land type, with the kinds.
-- key: card_id
create view mana_produced as
with sources as (
    select card_id, card_name, unnest(mana) as kind
    from effects where action = 'add_mana' and not is_granted
    union all
    select card_id, card_name, unnest(land_type_colors(subtypes)) from faces where list_contains(types, 'Land')
)

select card_id, card_name, in_color_order(list(kind)) as mana
from sources
group by card_id, card_name;
