-- Destroys, exiles, damages, shrinks, bounces or has players sacrifice all creatures, or all of a kind.
-- clue: (destroy|exile|sacrifice|return|put)s? (all|each)\b|damage.*\beach (\S+ ){0,2}creature
-- clue: creatures.* get \S+/-|each .*creature.* gets \S+/-|-1/-1 counters? on each
with overloaded as (
    select card_id from keywords where keyword = 'overload' and relation = 'has'
)

select card_id, ability_id
from removals
where can_be_creature
    and (
        is_all
        -- Overload turns "target" into "each".
        or (is_target and card_id in (from overloaded))
    )
    -- "All creatures blocking it" or "with the same name" are seldom more than one or two.
    and not regexp_matches(
        coalesce(restriction, ''),
        '\w blocked|blocked by|blocking \w|attached|same name|named|(created|put .*) with'
            || '|dealt damage (to|by)'
    )
