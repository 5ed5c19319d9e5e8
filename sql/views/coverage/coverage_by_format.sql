-- One row per scope and format: coverage of the cards that are legal or restricted in it.
-- key: scope, format
create view coverage_by_format as
with labelled as (
    select format as label, coverage_lines.*
    from coverage_lines
    join legalities using (card_id)
    where status != 'Banned'
)

select
    scope,
    label as format,
    tally.* exclude (scope, label)
from tally_coverage(labelled) as tally
order by scope desc, format;
