-- One row per rule or word list of the grammar, with how many parsed lines use it and a card that does.
-- No line counts as using a list that the tokeniser reads.
-- key: rule
create view rule_usage as
-- The best example comes first. A number is quicker to compare than the three things that it is ordered by.
with ranked as (
    select line_id, is_tournament, row_number() over (order by not is_tournament, word_count, card_name) as rank
    from lines
    join coverage_cards using (card_id)
),

uses as (
    select unnest(rules) as rule, card_name, is_tournament, rank from lines join ranked using (line_id)
),

totals as (
    select
        rule,
        count(*) as lines,
        sum(is_tournament::integer)::bigint as tournament_lines,
        arg_min(card_name, rank) as example_card
    from uses
    group by rule
)

select
    rule,
    file,
    line_no,
    alternatives,
    coalesce(lines, 0) as lines,
    coalesce(tournament_lines, 0) as tournament_lines,
    example_card,
    is_tokeniser_list
from grammar_rules
left join totals using (rule);
