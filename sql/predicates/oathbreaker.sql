-- Planeswalkers that can lead a deck in Oathbreaker.
select card_id
from faces
where face_no = 1
    and list_contains(types, 'Planeswalker')
    and not (layout = 'meld' and mana_cost is null)
    and card_id not in (select card_id from legalities where format = 'oathbreaker' and status = 'Banned')
