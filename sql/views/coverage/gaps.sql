-- One row per gap in the grammar: failed lines that stop in a like place for one reason. `cards_unlocked` counts
-- the cards that have no other gap; it is an estimate, since a line may fail again further on.
-- key: failure, gap
create view gaps as
select rank, gap, failure, lines, cards_blocked, cards_unlocked, examples
from rank_gaps(failures)
order by rank;
