-- What the coverage views share. docs/coverage.md defines the figures.

-- Cut off after two decimals, never rounded, so that only the whole is 100. NULL where there is nothing to count.
create macro coverage_percent(part, whole) as (part::bigint * 10000 // nullif(whole, 0)) / 100;

-- A failed line with ▸ where its parse stopped.
create macro mark_stop(text, stop_offset) as left(text, stop_offset) || '▸' || substr(text, stop_offset + 1);

-- The figures for each scope and `label` of a table or CTE that has a `label` and the columns of `coverage_lines`.
create macro tally_coverage(labelled_lines) as table
-- Grouping twice is several times quicker than count(distinct ...).
with per_card as (
    select
        label,
        is_tournament,
        count(*) as lines,
        sum(is_failed::integer)::integer as failed,
        sum(is_understood::integer)::integer as understood
    from query_table(labelled_lines)
    group by label, is_tournament, card_key
),

card_kinds as (
    select
        label,
        is_tournament,
        count(*) as cards,
        count(*) filter (failed = 0) as cards_covered,
        count(*) filter (understood = lines) as cards_understood,
        sum(lines) as lines,
        sum(failed) as lines_failed,
        sum(understood) as lines_understood
    from per_card
    group by label, is_tournament
),

card_totals as (
    select scope, label, sum(columns('^(cards|lines)'))::bigint
    from (
        select 'all' as scope, * from card_kinds
        union all
        select 'tournament', * from card_kinds where is_tournament
    )
    group by scope, label
),

-- A text can be on tournament cards and on others. On each it has a tier: 0 failed, 1 parsed, 2 understood.
per_text as (
    select label, min(tier) as tier, min(case when is_tournament then tier end) as tournament_tier
    from (select *, case when is_failed then 0 when is_understood then 2 else 1 end as tier from query_table(labelled_lines))
    group by label, text_key
),

text_kinds as (
    select label as text_label, tier, tournament_tier, count(*) as texts from per_text group by all
),

text_totals as (
    select
        text_scope,
        text_label,
        sum(texts)::bigint as distinct_lines,
        sum(case when tier > 0 then texts else 0 end)::bigint as distinct_parsed,
        sum(case when tier > 1 then texts else 0 end)::bigint as distinct_understood
    from (
        select 'all' as text_scope, text_label, tier, texts from text_kinds
        union all
        select 'tournament', text_label, tournament_tier, texts from text_kinds where tournament_tier is not null
    )
    group by text_scope, text_label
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
    cards,
    cards_covered,
    coverage_percent(cards_covered, cards) as card_percent,
    lines_understood,
    coverage_percent(lines_understood, lines) as line_understood_percent,
    distinct_understood,
    coverage_percent(distinct_understood, distinct_lines) as distinct_understood_percent,
    cards_understood,
    coverage_percent(cards_understood, cards) as card_understood_percent
from card_totals
left join text_totals on scope = text_scope and label is not distinct from text_label;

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
