-- The rows of `keywords`, and those that keywords and stock tokens imply. `via` is NULL for the card's own.
-- key: keyword_id
create view all_keywords as
select *, null::varchar collate nocase as via, ability_id as own_ability_id from keywords
union all by name
select * from implied_keywords;
