-- Makes a group of your creatures bigger for as long as it stays.
-- clue: (s|control) get \+
select ability_id
from acts
where action = 'pump' and role = 'actor' and kind = 'static' and whose != 'opponent' and raises_stats(stats)
    and noun != 'commander'
    -- "Enchanted creatures you control" is a group too.
    and (is_all or (reference in ('enchanted', 'equipped') and holder = 'you' and not is_mentioned_again))
