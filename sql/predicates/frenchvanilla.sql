-- Cards with a creature face whose only abilities are keywords.
-- clue: ^[^.:]*$
with only_keywords as (
    select face_id
    from lines
    where status != 'reminder'
    group by face_id
    having bool_and(status = 'parsed' and kind = 'keyword')
),

-- Boast, forecast and the like introduce a whole ability.
with_effects as (
    select face_id from effects
)

select card_id
from faces
semi join only_keywords using (face_id)
anti join with_effects using (face_id)
where list_contains(types, 'Creature')
