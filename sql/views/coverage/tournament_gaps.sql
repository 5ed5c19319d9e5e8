-- One row per gap in the grammar, as in `gaps`, counted on tournament cards alone.
-- key: failure, gap
create view tournament_gaps as
with tournament_failures as (
    select * from failures where is_tournament
)

select rank, gap, failure, lines, cards_blocked, cards_unlocked, examples
from rank_gaps(tournament_failures)
order by rank;
