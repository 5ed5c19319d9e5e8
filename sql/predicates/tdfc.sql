-- Double-faced cards that transform, by Scryfall's other name for them.
select card_id from cards where layout = 'transform'
