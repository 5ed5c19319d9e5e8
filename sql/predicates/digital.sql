-- Printings that exist only in a digital game.
select card_id, uuid from printings where len(availability) > 0 and not list_contains(availability, 'paper')
