-- Cards with a colourless face.
select card_id from faces where len(colors) = 0
