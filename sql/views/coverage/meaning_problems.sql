-- One row per line that counts towards coverage and parses, but is not understood, with the reason.
-- key: line_id
create view meaning_problems as
select line_id, card_id, card_name, is_tournament, kind, text, meaning_problem
from lines
join coverage_cards using (card_id)
where status = 'parsed' and not is_understood;
