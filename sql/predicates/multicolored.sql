-- Cards with a face of several colours.
select card_id from faces where len(colors) > 1
