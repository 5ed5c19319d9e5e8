-- Lands with two basic land types that enter tapped and surveil 1.
select card_id from land_cycles where cycle = 'surveilland'
