-- Makes your other spells or abilities cost less.
-- clue: costs? .*less|affinity
select ability_id
from acts
where action = 'change_cost' and direction = 'less' and role = 'actor' and whose != 'opponent'
    and actor not in ('self', 'this_ability')
union all
select ability_id
from all_keywords
where keyword in ('affinity', 'convoke', 'delve', 'improvise', 'undaunted') and relation = 'grants'
