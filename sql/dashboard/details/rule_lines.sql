-- One row per rule that a line uses: where those lines are in the files of cards.sql. Tournament cards come first.
with uses as (
    select unnest(rules) as rule, is_tournament, shard, place
    from lines
    join coverage_cards using (card_id)
    join line_places using (line_id)
),

by_shard as (
    select rule, is_tournament, shard, json_array(is_tournament, shard, list_sort(list(place))) as places
    from uses
    group by rule, is_tournament, shard
)

select 'rules/' || rule, '[' || string_agg(places, ',' order by not is_tournament, shard) || ']'
from by_shard
group by rule;
