-- The cards that are the same as these, apart from name and creature types. It takes a list of card ids.
create macro same_as(ids) as table
with printed as materialized (
    select
        card_id, card_name, face_id, face_no, name,
        hash(
            face_no, layout, list_sort(mana_symbols(mana_cost)), colors, supertypes, types,
            -- Of subtypes, only those of lands, artifacts and enchantments carry rules.
            case when list_has_any(types, ['Land', 'Artifact', 'Enchantment'])
                and not list_has_any(types, ['Creature', 'Kindred']) then list_sort(subtypes) end,
            power, toughness, loyalty, defense
        ) as print
    from faces
    where card_id not in (select card_id from lines where not is_understood)
),

alike as (
    from printed where print in (select print from printed where card_id in (select unnest(ids::varchar[])))
),

-- A spell's instructions are followed in order. The order of other abilities does not matter.
meanings as (
    select
        card_id, card_name, face_no, print,
        list(nameless order by case when kind = 'spell' then ability_id end, nameless) as meant
    from (
        select *, hash(replace(meaning, '"name":' || to_json(name), '~')) as nameless
        from alike
        left join (select face_id, ability_id, kind, meaning from abilities where parent_id is null) using (face_id)
    )
    group by all
),

wholes as materialized (
    select card_id, card_name, list((print, meant) order by face_no) as whole
    from meanings
    join (select card_id, face_count from cards) using (card_id)
    group by card_id, card_name, face_count
    having count(*) = face_count
)

select own.card_id, own.card_name, other.card_id as other_id, other.card_name as other_name
from wholes as own
join wholes as other using (whole)
where own.card_id in (select unnest(ids::varchar[])) and other.card_id != own.card_id;
