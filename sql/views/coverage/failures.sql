-- One row per failed line that counts towards coverage, with where and why its parse stopped.
-- key: line_id
create view failures as
select
    line_id,
    card_id,
    card_name,
    is_tournament,
    kind,
    text,
    failure,
    gap,
    stop_offset,
    stop_word,
    expected
from lines
join coverage_cards using (card_id)
where status = 'failed';
