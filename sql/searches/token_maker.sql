-- Creates tokens that you can get, also by a keyword such as investigate or embalm.
-- clue: \b(create|investigate|amass|incubate|populate)
select card_id, own_ability_id as ability_id
from all_effects
where action = 'create_token' and not is_granted
    and (actor in ('you', 'each_player', 'target_player') or starts_with(actor, 'you_and_'))
    -- "Create twice that many instead" needs another card to make the first.
    and replaced_event is distinct from 'create_token'
