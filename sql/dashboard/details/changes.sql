-- One row: what the last run changed.
select 'changes', to_json(list(
    {card_name: card_name, change: change, before: text_before, after: text_after} order by card_name
))
from latest_changes;
