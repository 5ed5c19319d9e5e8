-- Double-faced cards: transforming, modal and meld.
select card_id from cards where layout in ('transform', 'modal_dfc', 'meld')
