-- The rows of `effects`, and those that keywords and stock tokens imply. `via` is NULL for the card's own.
-- key: effect_id
create view all_effects as
select *, null::varchar collate nocase as via, ability_id as own_ability_id from effects
union all by name
select * from implied_effects;
