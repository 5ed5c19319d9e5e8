-- Two-colour lands that enter tapped unless you control two or fewer other lands.
select card_id from land_cycles where cycle = 'fastland'
