-- One row per card name, with the file that holds its cards.
create table shared.shards as
select name, (row_number() over (order by name) - 1) // 200 as shard
from (select distinct name from cards);

-- One row per line, with its place among all lines. Those of tournament cards come first.
create table shared.line_places as
select
    line_id,
    shard,
    is_tournament,
    is_custom,
    row_number() over (order by not is_tournament, shard, card_name, line_id) - 1 as place
from lines
join cards using (card_id)
join shared.shards on shards.name = card_name;

-- One row per kind of node, so that each node need only carry a number.
create table shared.shapes as
select label, type, rule, row_number() over (order by count(*) desc, label, type, rule) - 1 as shape
from nodes
group by label, type, rule;
