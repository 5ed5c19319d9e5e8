-- One row per rule or word list of the grammar, with how many parsed lines use it and a card that does.
-- No line counts as using a list that the tokeniser reads.
-- key: rule
create view rule_usage as
with uses as (
    select unnest(rules) as rule, card_name, is_tournament, word_count
    from lines
    join coverage_cards using (card_id)
),

totals as (
    select
        rule,
        count(*) as lines,
        count(*) filter (is_tournament) as tournament_lines,
        min((not is_tournament, word_count, card_name))[3] as example_card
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
