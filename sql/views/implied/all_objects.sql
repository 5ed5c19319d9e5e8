-- The rows of `objects`, and those that keywords and stock tokens imply. `via` is NULL for the card's own.
-- key: object_id
create view all_objects as
select *, null::varchar collate nocase as via, ability_id as own_ability_id from objects
union all by name
select * from implied_objects;
