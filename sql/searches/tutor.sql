-- Searches your library for a card of your choice that need not be a land.
-- clue: \bsearch(es)? (your|their)\b.*library
select card_id, ability_id
from effect_objects
where action = 'search' and role = 'object' and noun = 'card' and contains(from_zone, 'library')
    and (owner = 'you' or actor in ('each_player', 'target_player'))
    and (not names_land(types, subtypes) or len(types) > 1)
    -- A search for one named card leaves no choice.
    and meant_id not in (select object_id from objects where contains(text, ' named '))
