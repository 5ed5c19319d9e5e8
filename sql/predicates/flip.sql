-- Flip cards, which turn upside down.
select card_id from cards where layout = 'flip'
