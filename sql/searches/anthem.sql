-- A permanent that makes a group of your creatures bigger for as long as it stays.
-- clue: (s|control) get \+
select card_id, ability_id
from effect_objects
where action = 'pump' and role = 'actor' and kind = 'static' and is_all
    and coalesce(controller, 'you') = 'you' and not regexp_matches(stats, '-[^0]')
