-- Creates tokens that you can get, also by a keyword such as embalm, investigate or amass.
-- clue: \b(create|investigate|amass|incubate|populate)
select ability_id
from deeds
where action = 'create_token' and doer in ('you', 'anyone')
    -- "Create twice that many instead" needs another card to make the first.
    and replaced_event is distinct from 'create_token'
