-- A line that failed yields no costs or effects.
select card_name, text
from lines
where status = 'failed' and line_id in (select line_id from costs union all select line_id from effects)
