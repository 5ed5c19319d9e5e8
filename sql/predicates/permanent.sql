-- Cards with a face that can be on the battlefield.
select card_id from faces where is_permanent(types)
