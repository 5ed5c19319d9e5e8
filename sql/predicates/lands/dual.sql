-- Lands with two basic land types and no other rules.
select card_id from land_cycles where cycle = 'dual'
