-- Searches your library for a card of your choice that need not be a land.
-- clue: \bsearch(es)? (your|their)\b.*library
with in_another_library as (
    select effect_id from objects where role = 'mention' and noun in ('player', 'opponent') and reference is distinct from 'you'
)

select card_id, ability_id
from effect_objects
anti join in_another_library using (effect_id)
where action = 'search' and role = 'object' and noun = 'card' and contains(from_zone, 'library')
    and actor in ('you', 'each_player', 'target_player')
    and (not names_land(types, subtypes) or len(types) > 1)
    -- A search for one named card leaves no choice.
    and meant_id not in (select object_id from objects where contains(text, ' named '))
