-- What the coverage views share. docs/coverage.md defines the figures.

-- Cut off after two decimals, never rounded, so that only the whole is 100. NULL where there is nothing to count.
create macro coverage_percent(part, whole) as (part::bigint * 10000 // nullif(whole, 0)) / 100;

-- A failed line with ▸ where its parse stopped.
create macro mark_stop(text, stop_offset) as left(text, stop_offset) || '▸' || substr(text, stop_offset + 1);

-- The figures for each scope and `label` of a table or CTE that has a `label` and the columns of `coverage_lines`.
create macro tally_coverage(labelled_lines) as table
with scoped as (
    -- A text can be on tournament cards and on others, so "all" is no sum of two parts.
    select
        unnest(if(is_tournament, ['tournament', 'all'], ['all'])) as scope,
        label,
        card_key,
        text_key,
        is_failed
    from query_table(labelled_lines)
),

totals as (
    select
        scope,
        label,
        count(*) as lines,
        count(*) filter (is_failed) as lines_failed,
        count(distinct text_key) as distinct_lines,
        count(distinct text_key) filter (is_failed) as distinct_lines_failed,
        count(distinct card_key) as cards,
        count(distinct card_key) filter (is_failed) as cards_failed
    from scoped
    group by scope, label
)

select
    scope,
    label,
    lines,
    lines - lines_failed as lines_parsed,
    lines_failed,
    coverage_percent(lines_parsed, lines) as line_percent,
    distinct_lines,
    distinct_lines - distinct_lines_failed as distinct_parsed,
    coverage_percent(distinct_parsed, distinct_lines) as distinct_percent,
    cards,
    cards - cards_failed as cards_covered,
    coverage_percent(cards_covered, cards) as card_percent
from totals;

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
            card_name || ': ' || mark_stop(text, stop_offset)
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
