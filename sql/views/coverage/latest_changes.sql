-- One row per card name and change between the last run and the one before.
-- key: card_name, change
create view latest_changes as
select * exclude (run_id)
from changes
where run_id = (select max(run_id) from runs);
