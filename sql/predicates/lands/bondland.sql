-- Two-colour lands that enter tapped unless you have two or more opponents.
select card_id from land_cycles where cycle = 'bondland'
