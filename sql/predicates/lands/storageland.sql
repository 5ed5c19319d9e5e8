-- Lands that turn storage counters into mana.
select card_id from land_cycles where cycle = 'storageland'
