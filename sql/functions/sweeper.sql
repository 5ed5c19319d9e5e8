-- Removes or damages all permanents of some kind at once, be they creatures, artifacts or lands.
-- clue: (destroy|exile|sacrifice|return|put)s? (all|each|the rest)\b
-- clue: damage.*\beach\b|get \S+/-|counters? on each
with overloaded as (
    select face_id from all_keywords where keyword = 'overload' and relation = 'has'
)

select ability_id
from takings
where means != 'lock'
    and (
        (is_all and not is_handful(traits) and not says(traits, 'choose'))
        or (means = 'sacrifice' and actor in ('each_player', 'each_other_player') and amount is null)
        -- Overload turns "target" into "each".
        or (is_target and face_id in (from overloaded))
    )
