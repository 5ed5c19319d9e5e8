-- One row per run and scope: the trend of coverage. What was understood is NULL for a run that had no meanings.
-- key: run_id, scope
create view coverage_by_run as
with scoped as (
    select
        run_id,
        'tournament' as scope,
        tournament_lines_parsed as lines_parsed,
        tournament_lines_failed as lines_failed,
        tournament_cards_with_text as cards,
        tournament_cards_covered as cards_covered,
        tournament_lines_understood as lines_understood,
        tournament_cards_understood as cards_understood
    from runs
    union all
    select run_id, 'all', lines_parsed, lines_failed, cards_with_text, cards_covered, lines_understood, cards_understood
    from runs
)

select
    scope,
    run_id,
    date_trunc('second', built_at) as built_at,
    data_version,
    grammar_hash,
    scoped.lines_parsed + scoped.lines_failed as lines,
    scoped.lines_parsed,
    scoped.lines_failed,
    coverage_percent(scoped.lines_parsed, lines) as line_percent,
    scoped.cards,
    scoped.cards_covered,
    coverage_percent(scoped.cards_covered, scoped.cards) as card_percent,
    scoped.lines_understood,
    coverage_percent(scoped.lines_understood, lines) as line_understood_percent,
    scoped.cards_understood,
    coverage_percent(scoped.cards_understood, scoped.cards) as card_understood_percent
from scoped
join runs using (run_id)
order by scope desc, run_id;
