-- One row per reason why lines that parse are not understood. `cards_unlocked` counts the cards that have no
-- other problem and no failed line; it is an estimate, since only a line's first problem is known.
-- key: meaning_problem
create view meaning_gaps as
from rank_meaning_gaps(meaning_problems);
