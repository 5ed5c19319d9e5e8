-- One row per thing or player that does, undergoes or receives an effect, with that effect beside it.
-- "It" and "that card" take the description of what they point to, and are then `is_mentioned_again`.
-- A part of a group, such as "a land card from among them", keeps its own types.
-- Granted abilities, and things that are only named in passing, are left out.
-- key: object_id
create view effect_objects as
select
    named.object_id,
    effects.effect_id,
    effects.ability_id,
    effects.line_id,
    effects.card_id,
    effects.card_name,
    effects.kind,
    effects.action,
    effects.actor,
    effects.amount,
    effects.from_zone,
    effects.to_zone,
    effects.counter,
    effects.stats,
    effects.duration,
    effects.mode_no,
    effects.is_delayed,
    effects.is_replacement,
    named.role,
    meant.object_id != named.object_id as is_mentioned_again,
    meant.object_id as meant_id,
    meant.noun,
    meant.reference,
    meant.is_target,
    -- What is left on the battlefield after a choice is all the others.
    meant.is_all
    or coalesce(named.reference = 'rest' and named.zone = 'battlefield' and not meant.is_target, false)
        as is_all,
    meant.max_count,
    case when len(meant.types) = 0 then named.types else meant.types end as types,
    case when len(meant.subtypes) = 0 then named.subtypes else meant.subtypes end as subtypes,
    case when len(meant.excluded) = 0 then named.excluded else meant.excluded end as excluded,
    coalesce(meant.controller, named.controller) as controller,
    coalesce(meant.owner, named.owner) as owner,
    meant.zone,
    meant.restriction
from effects
join objects as named using (effect_id)
-- What "it" points to may point further back itself.
left join (select object_id, antecedent_id from objects where antecedent_id is not null) as earlier
    on earlier.object_id = named.antecedent_id
join objects as meant on meant.object_id = coalesce(earlier.antecedent_id, named.antecedent_id, named.object_id)
where named.role in ('actor', 'object', 'recipient') and not effects.is_granted;
