-- Blue cards.
select card_id from faces where list_contains(colors, 'U')
