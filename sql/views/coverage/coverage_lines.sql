-- One row per line that counts towards coverage: not mere reminder text, and not on a custom card.
-- `card_key` and `text_key` are hashes, which are quicker to count than strings.
-- key: line_id
create view coverage_lines as
select
    line_id,
    card_id,
    card_name,
    is_tournament,
    status = 'failed' as is_failed,
    kind,
    word_count,
    hash(card_id) as card_key,
    hash(text) as text_key,
    is_understood
from lines
join coverage_cards using (card_id)
where status != 'reminder';
