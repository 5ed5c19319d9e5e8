-- Two-colour lands that take in mana and give two.
select card_id from land_cycles where cycle = 'filterland'
