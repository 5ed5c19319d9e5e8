-- Puts another card that can be a creature from a graveyard onto the battlefield.
-- clue: graveyard.*to the battlefield|to the battlefield.*graveyard|dies.*return.*to the battlefield
with from_graveyard as (
    select card_id, ability_id, effect_id, to_zone
    from effect_objects
    -- A creature that has died was named as a permanent.
    where role = 'object' and noun in ('card', 'permanent') and contains(from_zone, 'graveyard')
        and can_be_creature(types, subtypes, excluded)
)

select card_id, ability_id from from_graveyard where to_zone = 'battlefield'
union all
-- By way of exile, within one ability.
select from_graveyard.card_id, ability_id
from from_graveyard
join effects as later using (ability_id)
where from_graveyard.to_zone = 'exile' and later.effect_id > from_graveyard.effect_id
    and later.from_zone = 'exile' and later.to_zone = 'battlefield'
    and later.effect_id not in (select effect_id from effect_objects where role = 'object' and noun = 'self')
