-- Lands that you sacrifice, paying life, to search for a land of either of two basic types.
select card_id from land_cycles where cycle = 'fetchland'
