-- Lands that can make themselves creatures.
select card_id from land_cycles where cycle = 'manland'
