-- Can gain you life, also by lifelink that it has or gives, or by a Food.
-- clue: gains?\b.*\blife|lifelink|extort|food
select ability_id
from deeds
where action = 'gain_life' and doer in ('you', 'anyone')
    -- "Gain twice that much instead" needs another card to gain the first.
    and replaced_event is distinct from 'gain_life'
union all
select ability_id from all_keywords where keyword = 'lifelink' and relation != 'mentions'
union all
select ability_id from deeds where counter = 'lifelink'
