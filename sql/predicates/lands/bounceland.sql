-- Lands that make two mana, and send another land of yours back to your hand as they enter.
select card_id from land_cycles where cycle = 'bounceland'
