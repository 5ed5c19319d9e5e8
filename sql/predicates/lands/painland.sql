-- Lands that make colourless mana freely, and either of two colours for 1 damage to you.
select card_id from land_cycles where cycle = 'painland'
