-- One row: every card name with its status and its shard (see cards.sql), and the kinds of node.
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
)

select 'names', to_json({
    cards: (select list(json_array(name, status, shard) order by name) from statuses join shards using (name)),
    shapes: (select list([label, type, rule] order by shape) from shapes)
});
