-- One row per keyword or stock token that has uses without an understood definition, the most used first.
-- key: name, sort, status
create view undefined_keywords as
select
    name,
    sort,
    status,
    sum(uses)::bigint as uses,
    sum(tournament_uses)::bigint as tournament_uses,
    min(example) as example,
    arg_max(definition, uses) as definition
from keyword_definitions
where status in ('not_understood', 'undefined')
group by all
order by tournament_uses desc, uses desc, name;
