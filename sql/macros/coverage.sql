-- What the coverage views share. docs/coverage.md defines the figures.

-- Cut off after two decimals, never rounded, so that only the whole is 100. NULL where there is nothing to count.
create macro coverage_percent(part, whole) as (part::bigint * 10000 // nullif(whole, 0)) / 100;

-- A failed line with ▸ where its parse stopped.
create macro mark_stop(text, stop_offset) as left(text, stop_offset) || '▸' || substr(text, stop_offset + 1);

-- The figures for each scope and `label` of a table or CTE that has a `label` and the columns of `coverage_lines`.
create macro tally_coverage(labelled_lines) as table
with per_text as (
    -- Grouping twice is several times quicker than count(distinct ...). A text can be on tournament cards and on
    -- others, so it is counted for both scopes at once.
    select
        label,
        count(*) as uses,
        count(*) filter (is_failed) as failed,
        count(*) filter (is_understood) as understood,
        count(*) filter (is_tournament) as tournament_uses,
        count(*) filter (is_tournament and is_failed) as tournament_failed,
        count(*) filter (is_tournament and is_understood) as tournament_understood
    from query_table(labelled_lines)
    group by label, text_key
),

scoped_texts as (
    select 'all' as scope, label, uses, failed, understood from per_text
    union all
    select 'tournament', label, tournament_uses, tournament_failed, tournament_understood
    from per_text
    where tournament_uses > 0
),

line_totals as (
    select
        scope,
        label,
        sum(uses)::bigint as lines,
        sum(failed)::bigint as lines_failed,
        count(*) as distinct_lines,
        count(*) filter (failed = 0) as distinct_parsed,
        sum(understood)::bigint as lines_understood,
        count(*) filter (understood = uses) as distinct_understood
    from scoped_texts
    group by scope, label
),

per_card as (
    select label, is_tournament, not bool_or(is_failed) as is_covered, bool_and(is_understood) as is_understood
    from query_table(labelled_lines)
    group by label, is_tournament, card_key
),

card_totals as (
    select
        label as card_label,
        count(*) as all_cards,
        count(*) filter (is_covered) as all_covered,
        count(*) filter (is_understood) as all_understood,
        count(*) filter (is_tournament) as tournament_cards,
        count(*) filter (is_tournament and is_covered) as tournament_covered,
        count(*) filter (is_tournament and is_understood) as tournament_understood
    from per_card
    group by label
)

select
    scope,
    label,
    lines,
    lines - lines_failed as lines_parsed,
    lines_failed,
    coverage_percent(lines_parsed, lines) as line_percent,
    distinct_lines,
    distinct_parsed,
    coverage_percent(distinct_parsed, distinct_lines) as distinct_percent,
    case scope when 'all' then all_cards else tournament_cards end as cards,
    case scope when 'all' then all_covered else tournament_covered end as cards_covered,
    coverage_percent(cards_covered, cards) as card_percent,
    lines_understood,
    coverage_percent(lines_understood, lines) as line_understood_percent,
    distinct_understood,
    coverage_percent(distinct_understood, distinct_lines) as distinct_understood_percent,
    case scope when 'all' then all_understood else tournament_understood end as cards_understood,
    coverage_percent(cards_understood, cards) as card_understood_percent
from line_totals
join card_totals on label is not distinct from card_label;

-- The gaps of a table or CTE that has the columns of `failures`, those that unlock the most cards first.
create macro rank_gaps(failed_lines) as table
with marked as (
    select
        *,
        count(distinct (failure, gap)) over (partition by card_id) = 1 as is_only_gap,
        -- Of equal lines, one serves as an example.
        row_number() over (partition by failure, gap, text order by is_tournament desc, line_id) = 1 as is_first
    from query_table(failed_lines)
),

totals as (
    select
        gap,
        failure,
        count(*) as lines,
        count(distinct card_id) as cards_blocked,
        count(distinct card_id) filter (is_only_gap) as cards_unlocked,
        list(
            struct_pack(card_name, text, stop_offset, stop_word)
            order by is_tournament desc, length(text), card_name, line_id
        ) filter (is_first)[:3] as examples
    from marked
    group by gap, failure
)

select
    row_number() over (order by cards_unlocked desc, cards_blocked desc, lines desc, gap, failure) as rank,
    gap,
    failure,
    lines,
    cards_blocked,
    cards_unlocked,
    examples
from totals
order by rank;

-- The same ranking for a table or CTE that has the columns of `meaning_problems`.
create macro rank_meaning_gaps(problem_lines) as table
with marked as (
    select
        *,
        count(distinct meaning_problem) over (partition by card_id) = 1
            and card_id not in (select card_id from failures) as is_only_gap,
        row_number() over (partition by meaning_problem, text order by is_tournament desc, line_id) = 1 as is_first
    from query_table(problem_lines)
),

totals as (
    select
        meaning_problem,
        count(*) as lines,
        count(distinct card_id) as cards_blocked,
        count(distinct card_id) filter (is_only_gap) as cards_unlocked,
        list(
            struct_pack(card_name, text) order by is_tournament desc, length(text), card_name, line_id
        ) filter (is_first)[:3] as examples
    from marked
    group by meaning_problem
)

select row_number() over (order by cards_unlocked desc, cards_blocked desc, lines desc, meaning_problem) as rank, *
from totals
order by rank;
