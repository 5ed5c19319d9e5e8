-- Two-colour lands that enter tapped and gain you 1 life.
select card_id from land_cycles where cycle = 'gainland'
