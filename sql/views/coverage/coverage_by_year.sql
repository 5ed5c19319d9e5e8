-- One row per scope and year: coverage of the cards first printed in it. The year is NULL for undated cards.
-- key: scope, year
create view coverage_by_year as
with labelled as (
    select year(first_release_date) as label, coverage_lines.*
    from coverage_lines
    join coverage_cards using (card_id)
)

select
    scope,
    label as year,
    tally.* exclude (scope, label)
from tally_coverage(labelled) as tally
order by scope desc, year;
