-- Cards with a land on each side, each of which makes one colour.
select card_id from land_cycles where cycle = 'pathway'
