-- Exiles cards from a graveyard that need not be yours, or as they go there.
-- clue: exile.*graveyard|graveyard.*exile
with into_yours as (
    -- What you discard or mill goes to your own graveyard.
    select object_id
    from objects
    join triggers using (trigger_id)
    where list_contains(triggers.qualifiers, 'to:graveyard:owner:you') or (event = 'discard' and player = 'you')
    union all
    select object_id
    from objects
    join conditions using (condition_id)
    where list_contains(conditions.qualifiers, 'to:graveyard:owner:you')
)

select card_id, ability_id
from effect_objects
join (select effect_id, replaced_event from effects) using (effect_id)
where action = 'exile' and role = 'object' and owner is distinct from 'you' and meant_id not in (from into_yours)
    and case coalesce(replaced_event, 'enters')
        when 'enters' then contains(noun, 'card') and contains(from_zone, 'graveyard')
        when 'put_into_graveyard' then contains(noun, 'card') and kind = 'static'
        when 'dies' then controller = 'opponent' and kind = 'static'
    end
union all
select costs.card_id, costs.ability_id
from costs
join objects using (cost_id)
where action = 'exile' and from_zone = 'graveyard' and objects.role = 'object' and noun = 'card' and owner is null
    and not costs.is_granted
