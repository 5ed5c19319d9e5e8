-- Lands with three basic land types and cycling.
select card_id from land_cycles where cycle = 'triome'
