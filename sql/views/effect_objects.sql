-- One row per thing or player that does, undergoes or receives an effect, with that effect beside it.
-- "It" and "that card" take the description of what they point to, and are then `is_mentioned_again`.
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
    meant.is_all,
    meant.max_count,
    meant.types,
    meant.subtypes,
    meant.excluded,
    meant.controller,
    meant.owner,
    meant.zone,
    meant.restriction
from effects
join objects as named using (effect_id)
join objects as meant on meant.object_id = coalesce(named.antecedent_id, named.object_id)
where named.role in ('actor', 'object', 'recipient') and not effects.is_granted;
