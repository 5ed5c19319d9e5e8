-- Cards on the Reserved List.
select card_id from cards where is_reserved
