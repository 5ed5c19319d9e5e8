-- Makes a group of your creatures bigger for as long as it stays.
-- clue: (s|control) get \+
select ability_id
from acts
where action = 'pump' and role = 'actor' and kind = 'static' and whose != 'opponent' and raises_stats(stats)
    and is_all and noun != 'commander'
