-- Exiles another permanent and returns it to the battlefield, at once or a little later.
-- clue: exile.*return.*to the battlefield
select leaving.card_id, ability_id
from effect_objects as leaving
join effect_objects as coming_back using (ability_id, meant_id)
where leaving.action = 'exile' and leaving.role = 'object' and contains(leaving.noun, 'permanent')
    and coming_back.role = 'object' and coming_back.to_zone = 'battlefield'
