-- Cards that are legal, restricted or banned in Vintage.
select card_id from cards where is_tournament
