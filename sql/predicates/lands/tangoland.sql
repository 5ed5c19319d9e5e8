-- Lands with two basic land types that enter tapped unless you control two or more basic lands.
select card_id from land_cycles where cycle = 'tangoland'
