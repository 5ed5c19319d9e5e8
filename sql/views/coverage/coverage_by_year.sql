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
    lines, lines_parsed, lines_failed, line_percent,
    distinct_lines, distinct_parsed, distinct_percent,
    cards, cards_covered, card_percent
from tally_coverage(labelled)
order by scope desc, year;
