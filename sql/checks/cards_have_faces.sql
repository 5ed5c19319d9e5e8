-- Every card has as many faces as it says, and at least one.
select cards.name
from cards
left join faces using (card_id)
group by card_id, cards.name, cards.face_count
having count(faces.face_id) = 0 or count(faces.face_id) != cards.face_count
