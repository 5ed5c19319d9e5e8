-- One row per effect that gets a card out of a graveyard to be used again. `is_permanent` says that it ends up
-- on the battlefield: it is put there, played or cast, or a copy of it is made.
create temp table comebacks as
with permanent_faces as (
    select face_id from faces where is_permanent(types)
),

-- Taking one of the cards that the ability has just milled is a way to dig in the library.
milling as (
    select ability_id from deeds where action = 'mill'
),

leaving as (
    select *
    from acts
    where role = 'object' and contains(from_zone, 'graveyard') and replaced_event is null
        -- Persist, undying and the like save a permanent as it dies, and never let it lie in the graveyard.
        and not (via is not null and is_mentioned_again and to_zone = 'battlefield')
)

select ability_id, to_zone = 'battlefield' as is_permanent
from leaving
where to_zone = 'battlefield'
    or (
        to_zone = 'hand'
        and not (ability_id in (from milling) and not is_target and (is_mentioned_again or holder is null))
    )
    or (to_zone = 'library' and action != 'shuffle' and (whose = 'you' or position = 'top'))
union all
select
    ability_id,
    case
        when noun = 'self' then face_id in (from permanent_faces) and not is_granted
        else not list_has_any(types, ['instant', 'sorcery'])
            and (len(types) + len(subtypes) > 0 or says(traits, 'permanent'))
    end as is_permanent
from leaving
-- A spell that only casts itself again, as with flashback, brings nothing back.
where action in ('cast', 'play') and (noun != 'self' or is_permanent or is_granted)
union all
select ability_id, false
from acts
where action = 'gain_ability' and role = 'actor' and noun = 'card' and zone = 'graveyard'
union all
-- By way of exile, within one ability.
select ability_id, later.to_zone = 'battlefield'
from leaving
join deeds as later using (ability_id)
where leaving.to_zone = 'exile' and leaving.noun != 'self' and later.effect_id > leaving.effect_id
    and later.from_zone = 'exile' and later.action in ('put', 'return', 'cast', 'play')
union all
select copied.ability_id, action = 'create_token'
from all_objects as copied
join deeds using (effect_id)
join all_objects as original on original.object_id = coalesce(copied.antecedent_id, copied.object_id)
where copied.part = 'copy_of' and original.noun = 'card' and original.zone = 'graveyard';
