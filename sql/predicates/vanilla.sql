-- Cards with a creature face that has no rules text.
select card_id
from faces
where list_contains(types, 'Creature')
    and face_id not in (select face_id from lines where status != 'reminder')
