-- Makes another player discard, alone or along with everyone.
-- clue: \bdiscards\b
select ability_id
from deeds
where action = 'discard' and actor not in ('you', 'self') and not (is_optional and actor = 'each_player')
union all
select ability_id from tolls where action = 'discard'
