-- One row per ability that only punishes a player for targeting its own permanent, as ward does.
create temp table wards as
select ability_id from all_triggers where event = 'becomes_target' and is_self
union
select ability_id from all_keywords where keyword = 'ward' and kind = 'keyword';

-- One row per cost that another player must pay to avoid something worse: "unless they discard a card".
create temp table tolls as
select cost_id, ability_id, action
from all_costs
where role = 'unless' and via is null and ability_id not in (from wards)
    and ability_id in (
        select ability_id from conditions where relation = 'unless' and test = 'pay' and subject != 'you'
    );
