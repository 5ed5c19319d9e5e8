-- Cards that were printed in one set only.
select card_id from printings group by card_id having count(distinct set_code) = 1
