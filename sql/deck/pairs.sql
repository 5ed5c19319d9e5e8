-- One row per card with a trigger, with the other cards that make it happen.
select other_name as name, list({name: card_name, why: why} order by card_name) as partners
from work_together($played)
group by other_name
order by len(partners) desc, name
