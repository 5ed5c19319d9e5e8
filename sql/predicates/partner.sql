-- Cards that can be one of two commanders: by any kind of partner, or as a Background or a Doctor.
-- clue: ^(partner|friends forever|choose a background|doctor's companion)
with partnering as (
    select face_id
    from keywords
    where keyword in ('partner', 'partner with', 'friends forever', 'choose a background', 'doctor''s companion')
        and relation = 'has'
        and not is_granted
)

select card_id
from faces
where face_no = 1
    and list_contains(supertypes, 'Legendary')
    and (
        face_id in (select face_id from partnering)
        or list_contains(subtypes, 'Background')
        -- Rule 702.124: a companion's Doctor has no other creature type.
        or list_sort(subtypes) = ['Doctor', 'Time Lord']
    )
