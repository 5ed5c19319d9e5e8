-- The rows of `abilities`, and those that keywords and stock tokens imply. `via` is NULL for the card's own.
-- key: ability_id
create view all_abilities as
select *, null::varchar collate nocase as via, ability_id as own_ability_id from abilities
union all by name
select * from implied_abilities;
