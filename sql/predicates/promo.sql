-- Promotional printings.
select card_id, uuid from printings where is_promo
