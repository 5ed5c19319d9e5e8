-- One row per face that can be cast whenever you could cast an instant.
create temp table instant_speed as
select face_id from faces where list_contains(types, 'Instant')
union
select face_id
from all_keywords
where keyword = 'flash' and relation in ('has', 'conditional') and not is_granted;
