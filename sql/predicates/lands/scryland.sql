-- Two-colour lands that enter tapped and scry 1.
select card_id from land_cycles where cycle = 'scryland'
