-- One row: the counts that `runs` keeps of this build.
with real_cards as (
    select card_id, is_tournament from cards where not is_custom
),

by_card as (
    select
        is_tournament,
        count(*) filter (status = 'parsed') as parsed,
        count(*) filter (status = 'failed') as failed,
        count(*) filter (is_understood) as understood
    from lines
    join real_cards using (card_id)
    where status != 'reminder'
    group by card_id, is_tournament
)

select
    (select count(*) from real_cards) as cards,
    (select count(*) from printings semi join real_cards using (card_id)) as printings,
    coalesce(sum(parsed), 0) as lines_parsed,
    coalesce(sum(failed), 0) as lines_failed,
    count(*) filter (failed = 0) as cards_covered,
    count(*) as cards_with_text,
    coalesce(sum(parsed) filter (is_tournament), 0) as tournament_lines_parsed,
    coalesce(sum(failed) filter (is_tournament), 0) as tournament_lines_failed,
    count(*) filter (is_tournament and failed = 0) as tournament_cards_covered,
    count(*) filter (is_tournament) as tournament_cards_with_text,
    coalesce(sum(understood), 0) as lines_understood,
    count(*) filter (understood = parsed + failed) as cards_understood,
    coalesce(sum(understood) filter (is_tournament), 0) as tournament_lines_understood,
    count(*) filter (is_tournament and understood = parsed + failed) as tournament_cards_understood
from by_card
