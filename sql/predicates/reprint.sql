-- Printings of a card that had been printed before.
select card_id, uuid from printings where is_reprint
