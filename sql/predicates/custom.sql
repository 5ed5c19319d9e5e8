-- Cards from your own cards folder.
select card_id from cards where is_custom
