-- One row per scope (tournament or all) that has rules text: how many lines, distinct lines and cards parse,
-- and how many are understood.
-- key: scope
create view coverage as
with labelled as (
    select null as label, * from coverage_lines
)

select
    scope,
    tally.* exclude (scope, label)
from tally_coverage(labelled) as tally
order by scope desc;
