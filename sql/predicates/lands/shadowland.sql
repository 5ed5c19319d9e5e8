-- Two-colour lands that enter tapped unless you reveal a card of either basic land type.
select card_id from land_cycles where cycle = 'shadowland'
