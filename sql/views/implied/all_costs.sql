-- The rows of `costs`, and those that keywords and stock tokens imply. `via` is NULL for the card's own.
-- key: cost_id
create view all_costs as
select *, null::varchar collate nocase as via, ability_id as own_ability_id from costs
union all by name
select * from implied_costs;
