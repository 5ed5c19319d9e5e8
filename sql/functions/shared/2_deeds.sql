-- One row per effect, with who does it, named as `things.whose` names them. A bare command is yours.
create temp table deeds as
with doers as (
    select effect_id, case when bool_or(whose = 'you') then 'you' else min(whose) end as doer
    from things
    where role = 'actor' and effect_id is not null
    group by effect_id
)

select
    effect_id, ability_id, face_id, kind, is_granted, via, action, actor, amount, amount_kind, from_zone,
    to_zone, position, counter, stats, duration, direction, is_optional, is_delayed, is_negated,
    condition is not null as is_conditional,
    -- What is done as a permanent enters replaces nothing.
    nullif(replaced_event, 'enters') as replaced_event,
    qualifiers,
    case
        -- A token's abilities serve whoever gets the token.
        when via is not null and ends_with(actor, 'opponent') and not starts_with(actor, 'you') then 'opponent'
        when via is not null and actor in ('controller', 'owner') then 'controller'
        else coalesce(doers.doer, 'you')
    end as doer
from all_effects
left join doers using (effect_id);

-- One row per thing and the effect that it takes part in. The thing's own qualifiers are its `traits`.
create temp view acts as
select
    things.* exclude (cost_id, qualifiers),
    things.qualifiers as traits,
    deeds.* exclude (effect_id, ability_id, face_id)
from things
join deeds using (effect_id)
where role != 'actor' or reference is distinct from 'you';
