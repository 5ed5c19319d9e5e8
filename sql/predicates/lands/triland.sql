-- Three-colour lands that enter tapped and do nothing else.
select card_id from land_cycles where cycle = 'triland'
