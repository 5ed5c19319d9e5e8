-- Returns another card from a graveyard to a hand.
-- clue: graveyard.*to (your|its owner's|their) hand
select card_id, ability_id
from effect_objects
where role = 'object' and noun = 'card'
    and contains(from_zone, 'graveyard') and to_zone = 'hand'
