-- Modal double-faced cards.
select card_id from cards where layout = 'modal_dfc'
