-- One row per reason why lines are not understood, as in `meaning_gaps`, counted on tournament cards alone.
-- key: meaning_problem
create view tournament_meaning_gaps as
with tournament_problems as (
    select * from meaning_problems where is_tournament
)

from rank_meaning_gaps(tournament_problems);
