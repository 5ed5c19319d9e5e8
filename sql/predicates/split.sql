-- Split cards, with aftermath cards and Rooms.
select card_id from cards where layout in ('split', 'aftermath')
