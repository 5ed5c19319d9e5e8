-- Joke and playtest cards.
select card_id from cards where is_funny
