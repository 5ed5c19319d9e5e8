-- Can draw you a card, also by looting, cycling or a Clue.
-- clue: \bdraws?\b|cycling|investigate|connive
select ability_id
from deeds
where action in ('draw', 'learn') and doer != 'opponent'
    -- "Draw two cards instead" needs another card to draw the first.
    and replaced_event is distinct from 'draw'
