-- One row: what the last run changed.
with listed as (
    select * exclude (card_id) from latest_changes
)

select 'changes', to_json(list(listed order by card_name)) from listed;
