-- Double-faced cards that transform.
select card_id from cards where layout = 'transform'
