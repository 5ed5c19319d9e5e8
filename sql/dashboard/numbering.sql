-- The numbers that the files of details/ share.

-- One row per card name, with the file that holds its cards.
create temp table shards as
select name, (row_number() over (order by name) - 1) // 200 as shard
from (select distinct name from cards);

-- One row per line, with its place among the lines of its file.
create temp table line_places as
select line_id, shard, row_number() over (partition by shard order by card_name, line_id) as place
from lines
join shards on name = card_name;

-- One row per kind of node, so that each node need only carry a number.
create temp table shapes as
select label, type, rule, row_number() over (order by count(*) desc, label, type, rule) - 1 as shape
from nodes
group by label, type, rule;
