-- Puts another card that can be a creature from a graveyard onto the battlefield.
-- clue: graveyard.*to the battlefield|to the battlefield.*graveyard
select card_id, ability_id
from effect_objects
where role = 'object' and noun = 'card'
    and contains(from_zone, 'graveyard') and to_zone = 'battlefield'
    and can_be_creature(types, subtypes, excluded)
