-- Two-colour lands that cost life to tap for mana, and can be sacrificed to draw a card.
select card_id from land_cycles where cycle = 'canopyland'
