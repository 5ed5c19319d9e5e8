-- The numbers that details/names.sql and details/cards.sql share.

-- One row per card name, with the file that holds its cards.
create temp table shards as
select name, (row_number() over (order by name) - 1) // 200 as shard
from (select distinct name from cards);

-- One row per kind of node, so that each node need only carry a number.
create temp table shapes as
select label, type, rule, row_number() over (order by count(*) desc, label, type, rule) - 1 as shape
from nodes
group by label, type, rule;
