-- One row per card and reason, with the other cards that make its trigger happen.
select other_name as name, why, list(distinct card_name order by card_name) as partners
from work_together($played)
group by other_name, why
order by len(partners) desc, name, why
