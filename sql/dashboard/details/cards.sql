-- One row per shard: the faces and lines of its cards, in no order. Rows are arrays, to keep the files small;
-- shards.js names their fields.
-- A part is 25 shards: all of them at once would take some hundreds of megabytes.
with places as (
    select line_id, shard, place from shared.line_places where shard // 25 = $part
),

first_nodes as (
    select line_id, node_id as first_id from nodes semi join places using (line_id) where parent_id is null
),

line_nodes as (
    select
        line_id,
        list([node_id - first_id, parent_id - first_id, shape, start_offset, end_offset]) as nodes
    from nodes
    join first_nodes using (line_id)
    join shared.shapes on shapes.label is not distinct from nodes.label
        and shapes.type = nodes.type
        and shapes.rule is not distinct from nodes.rule
    group by line_id
),

shard_lines as (
    select
        shard,
        -- The tree is pasted in as text, since json_array would parse it first.
        string_agg(concat(
            '[',
            coalesce(tree::varchar, 'null'),
            ',',
            json_array(
                face_id, place, text, status, kind, is_kind_inferred, nodes,
                if(status = 'failed', struct_pack(failure, gap, stop_offset, stop_word, expected), null),
                meaning_problem
            ),
            ']'
        ), ',') as lines
    from lines
    join places using (line_id)
    left join line_nodes using (line_id)
    group by shard
),

shard_faces as (
    select
        shard,
        string_agg(json_array(
            card_name, card_id, face_id, face_no, faces.name, mana_cost, type_line,
            coalesce(power || '/' || toughness, loyalty, defense),
            first_set_code, year(first_release_date), is_tournament, cards.is_custom
        ), ',') as faces
    from faces
    join cards using (card_id)
    join shared.shards on shards.name = card_name
    where shard // 25 = $part
    group by shard
)

select 'cards/' || shard, encode(concat('{"faces":[', faces, '],"lines":[', lines, ']}'))
from shard_faces
left join shard_lines using (shard);
