-- The rows of `triggers`, and those that keywords and stock tokens imply. `via` is NULL for the card's own.
-- key: trigger_id
create view all_triggers as
select *, null::varchar collate nocase as via, ability_id as own_ability_id from triggers
union all by name
select * from implied_triggers;
