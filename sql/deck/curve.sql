-- One row per mana value, from 0 to 7 or more, with how many spells have it.
with spells as (
    select least(floor(mana_value), 7) as mana_value, quantity, list_contains(types, 'Creature') as is_creature
    from listed_deck
    where is_played and not is_land
)

select
    mana_value,
    coalesce(sum(quantity) filter (is_creature), 0)::bigint as creatures,
    coalesce(sum(quantity) filter (not is_creature), 0)::bigint as others
from range(8) as steps (mana_value)
left join spells using (mana_value)
group by mana_value
order by mana_value
