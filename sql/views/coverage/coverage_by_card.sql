-- One row per card that has a parsed or failed line. It is covered if none failed, and understood if all are.
-- key: card_id
create view coverage_by_card as
select
    card_id,
    card_name,
    is_tournament,
    count(*) as lines,
    count(*) filter (not is_failed) as lines_parsed,
    count(*) filter (is_failed) as lines_failed,
    lines_failed = 0 as is_covered,
    count(*) filter (coverage_lines.is_understood) as lines_understood,
    lines_understood = count(*) as is_understood
from coverage_lines
group by card_id, card_name, is_tournament;
