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
    lines, lines_parsed, lines_failed, line_percent,
    distinct_lines, distinct_parsed, distinct_percent,
    cards, cards_covered, card_percent
from tally_coverage(labelled)
order by scope desc, format;
