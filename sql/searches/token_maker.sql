-- Creates tokens that you can get.
-- clue: \b(create|investigate|amass|incubate|populate)
select card_id, ability_id
from effects
where action in ('create_token', 'investigate', 'amass', 'incubate', 'populate') and not is_granted
    and (actor in ('you', 'each_player', 'target_player') or actor like 'you\_and\_%' escape '\')
    -- "Create twice that many instead" needs another card to make the first.
    and replaced_event is distinct from 'create_token'
union all
select card_id, ability_id
from keywords
where relation = 'has' and not is_granted
    and keyword in (
        'afterlife', 'embalm', 'encore', 'eternalize', 'fabricate', 'for mirrodin!', 'job select',
        'living weapon', 'mobilize', 'myriad', 'offspring', 'squad'
    )
