-- One row per different mana cost, with how many faces have it.
-- key: mana_cost
create view mana_costs as
select mana_cost, count(*) as faces
from faces
where mana_cost is not null
group by mana_cost;
