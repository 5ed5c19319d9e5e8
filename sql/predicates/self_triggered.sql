-- Abilities that trigger on what happens to the card itself, alone or among others.
-- clue: \bwhen(ever)? ~
select card_id, ability_id from triggers where is_self and not is_delayed and not is_granted
