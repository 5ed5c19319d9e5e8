-- One row per scope (tournament or all) that has rules text: how many lines, distinct lines and cards parse.
-- key: scope
create view coverage as
with labelled as (
    select null as label, * from coverage_lines
)

select
    scope,
    lines, lines_parsed, lines_failed, line_percent,
    distinct_lines, distinct_parsed, distinct_percent,
    cards, cards_covered, card_percent
from tally_coverage(labelled)
order by scope desc;
