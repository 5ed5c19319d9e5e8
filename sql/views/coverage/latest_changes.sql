-- One row per card name and change between the last run and the one before.
-- key: card_name, change
create view latest_changes as
select card_name, change, card_id, text_before, text_after
from changes
where run_id = (select max(run_id) from runs);
