-- Printings with a watermark.
select card_id, uuid from printings where watermark is not null
