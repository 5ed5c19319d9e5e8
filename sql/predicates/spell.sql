-- Cards with a face that can be cast: not a land, nor a plane, scheme or the like.
select card_id
from faces
where (is_permanent(types) or list_has_any(types, ['Instant', 'Sorcery']))
    and not list_contains(types, 'Land')
    -- These faces are reached by turning the card, and are never cast.
    and not (face_no > 1 and layout in ('transform', 'flip', 'meld'))
