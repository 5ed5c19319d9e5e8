-- One row per keyword or stock token and definition of it, with how often cards themselves use it.
-- key: name, sort, status, source, definition, type_line
create view keyword_definitions as
select
    keyword_uses.name,
    sort,
    status,
    source,
    definition,
    type_line,
    count(*) filter (via is null) as uses,
    count(*) filter (via is null and is_tournament) as tournament_uses,
    min(card_name) as example
from keyword_uses
join cards using (card_id)
group by all
order by keyword_uses.name, sort, uses desc;
