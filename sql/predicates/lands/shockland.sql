-- Lands with two basic land types that enter tapped unless you pay 2 life.
select card_id from land_cycles where cycle = 'shockland'
