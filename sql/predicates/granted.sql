-- Abilities that a card gives to something, in quotes.
-- clue: "
select card_id, ability_id from abilities where is_granted
