-- One row: every card name with its status and its shard (see cards.sql), the kinds of node, and the
-- runs of places whose lines are in one shard.
with statuses as (
    select
        name,
        case
            when bool_or(not is_covered) then 'failing'
            when bool_or(is_covered) then 'covered'
            when bool_or(is_custom) then 'custom'
            else 'blank'
        end as status
    from cards
    left join coverage_by_card using (card_id)
    group by name
),

runs_of_places as (
    select min(place) as start, shard, is_tournament from shared.line_places group by shard, is_tournament
)

select 'names', to_json({
    cards: (select list(json_array(name, status, shard) order by name) from statuses join shared.shards using (name)),
    shapes: (select list([label, type, rule] order by shape) from shared.shapes),
    runs: (select list(runs order by start) from runs_of_places as runs)
});
