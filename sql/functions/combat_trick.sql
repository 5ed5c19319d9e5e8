-- Turns a combat at instant speed: makes a creature bigger, gives it an ability that wins or survives a
-- fight, or takes away an enemy's power.
-- clue: gets? [+-]|\+1/\+1 counter|gains? .*(strike|deathtouch|indestructible|protection)|regenerate
with surprises as (
    -- An instant, or what a permanent with flash can do as soon as it arrives.
    select ability_id
    from all_abilities
    semi join instant_speed using (face_id)
    where kind in ('spell', 'static', 'activated')
        or ability_id in (select ability_id from all_triggers where is_self and event = 'enters')
    union all
    select ability_id from all_costs where role = 'activation' and action = 'discard' and is_self
    union all
    select ability_id from all_triggers where is_self and event in ('cycle', 'turn_face_up')
),

at_sorcery_speed as (
    select ability_id from all_abilities where timing is not null or list_contains(tags, 'loyalty')
),

helps as (
    select
        *,
        action = 'gain_ability'
        and list_has_any(
            qualifiers,
            ['ability:first strike', 'ability:double strike', 'ability:deathtouch', 'ability:indestructible']
        ) as wins_fights
    from acts
    anti join at_sorcery_speed using (ability_id)
    where noun = 'permanent' and role in ('actor', 'object')
        and (is_target or reference in ('enchanted', 'equipped') or (is_all and kind != 'static'))
        -- A boost before a fight is part of a removal spell.
        and ability_id not in (select ability_id from takings where is_by_creature)
)

select ability_id
from helps
semi join surprises using (ability_id)
where wins_fights
    or (action = 'pump' and (raises_stats(stats) or not is_all) and not lowers_toughness(stats))
    or (action = 'put_counter' and raises_stats(counter) and whose != 'opponent')
    or (action = 'gain_ability' and says(qualifiers, 'ability:protection'))
    or action in ('regenerate', 'set_power_toughness')
    or (action = 'become' and stats is not null and is_target and list_contains(types, 'creature'))
union all
-- On the battlefield it is no surprise, but the threat of it decides combats as well.
select ability_id from helps where kind = 'activated' and wins_fights and is_target
union all
select ability_id
from deeds
semi join surprises using (ability_id)
where action = 'double' and says(qualifiers, 'object:power')
