-- Exiles cards from a graveyard that need not be yours, or as they go there.
-- clue: exile.*graveyard|graveyard.*exile
select card_id, ability_id
from effect_objects
join (select effect_id, replaced_event from effects) using (effect_id)
where action = 'exile' and role = 'object' and contains(noun, 'card') and owner is distinct from 'you'
    and (
        (contains(from_zone, 'graveyard') and replaced_event is null)
        or (replaced_event = 'put_into_graveyard' and kind = 'static')
    )
    -- What you discard or mill goes to your own graveyard.
    and meant_id not in (
        select object_id
        from objects
        join triggers using (trigger_id)
        where list_contains(triggers.qualifiers, 'to:graveyard:owner:you')
            or (event = 'discard' and player = 'you')
    )
