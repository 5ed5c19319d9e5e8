-- Two-colour lands that enter tapped unless you control a land of either basic type.
select card_id from land_cycles where cycle = 'checkland'
