-- Cards with a line that the grammar could not read.
select card_id from lines where status = 'failed'
