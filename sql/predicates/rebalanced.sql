-- Alchemy's rebalances of other cards.
select card_id from cards where is_rebalanced
