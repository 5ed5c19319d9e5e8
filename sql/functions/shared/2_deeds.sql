-- One row per effect, with who does it as `things.whose` names them. A bare command is yours.
create temp table deeds as
with doers as (
    select effect_id, case when bool_or(whose = 'you') then 'you' else min(whose) end as doer
    from things
    where role = 'actor' and effect_id is not null
    group by effect_id
)

select
    effect_id, ability_id, face_id, kind, is_granted, via, action, actor, amount, amount_kind, from_zone, to_zone,
    position, counter, stats, power, toughness, duration, direction, mode_no, is_optional, is_delayed,
    is_replacement, replaced_event, is_negated,
    coalesce(qualifiers, []) as qualifiers,
    condition is not null as is_conditional,
    -- It has no end, or lasts for as long as something holds.
    coalesce(starts_with(duration, 'for as long as') or contains(duration, 'leaves'), not list_contains(qualifiers, 'during:untap_step:ordinal:next'), true) as is_lasting,
    coalesce(doer, 'you') as doer
from all_effects
left join doers using (effect_id);

-- The two side by side.
create temp table acts as
select things.* exclude (cost_id, qualifiers), things.qualifiers as traits, deeds.* exclude (effect_id, ability_id, face_id)
from things
join deeds using (effect_id)
where not (role = 'actor' and reference is not distinct from 'you');
