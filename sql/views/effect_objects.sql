-- One row per thing or player that does, undergoes or receives an effect, with that effect beside it.
-- Granted abilities, and things that are only mentioned, are left out.
-- key: object_id
create view effect_objects as
select
    objects.object_id,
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
    effects.power,
    effects.toughness,
    effects.duration,
    effects.mode_no,
    effects.is_delayed,
    effects.is_replacement,
    objects.role,
    objects.noun,
    objects.reference,
    objects.is_target,
    objects.is_all,
    objects.types,
    objects.subtypes,
    objects.excluded,
    objects.controller,
    objects.zone,
    objects.restriction,
    objects.text
from effects
join objects using (effect_id)
where objects.role != 'mention' and not effects.is_granted;
