-- Keeps you or your other permanents safe: gives hexproof, indestructible or the like, regenerates, phases
-- out or flickers them in response, or prevents damage to them.
-- clue: hexproof|shroud|indestructible|protection|ward|regenerate|phases? out|prevent
with shielded as (
    select *
    from acts
    where noun not in ('self', 'spell', 'card') and whose != 'opponent'
        -- A token or an animated land that comes with the keyword is not being saved.
        and meant_id not in (select meant_id from acts where action in ('create_token', 'become'))
)

select ability_id
from shielded
where (
        action = 'gain_ability' and role = 'actor'
        and list_has_any(
            list_transform(qualifiers, lambda each: split_part(each, ':', 2)),
            ['hexproof', 'shroud', 'indestructible', 'protection', 'ward', 'umbra armor']
        )
    )
    or (action = 'put_counter' and counter in ('shield', 'hexproof', 'indestructible'))
    or (action in ('regenerate', 'cant_be_targeted') and not is_negated)
    or (action = 'phase_out' and (whose = 'you' or kind = 'spell'))
union all
select ability_id from all_keywords where keyword = 'umbra armor' and relation = 'has'
union all
select leaving.ability_id
from acts as leaving
join acts as coming_back using (ability_id, meant_id)
where leaving.action = 'exile' and leaving.noun = 'permanent' and leaving.whose = 'you'
    and coming_back.to_zone = 'battlefield'
    and (leaving.kind = 'activated' or leaving.face_id in (from instant_speed))
union all
select deeds.ability_id
from deeds
join all_objects using (effect_id)
where action = 'prevent' and part = 'to' and noun != 'self' and controller is distinct from 'opponent'
