-- One row per scope and set: coverage of the cards printed in it, reprints included, each card once.
-- key: scope, set_code
create view coverage_by_set as
with labelled as (
    select set_code as label, coverage_lines.*
    from coverage_lines
    join (select distinct card_id, set_code from printings) using (card_id)
)

select
    scope,
    label as set_code,
    sets.name as set_name,
    release_date,
    tally.* exclude (scope, label)
from tally_coverage(labelled) as tally
join sets on code = label
order by scope desc, release_date, set_code;
