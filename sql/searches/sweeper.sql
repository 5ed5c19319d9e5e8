-- Destroys, exiles, damages, shrinks, bounces or has players sacrifice all creatures, or all of a kind.
-- clue: (destroy|exile|sacrifice|return|put)s? (all|each)\b|damage.*\beach (\S+ ){0,2}creature
-- clue: creatures.* get \S+/-|each .*creature.* gets \S+/-|-1/-1 counters? on each
with overloaded as (
    select card_id from keywords where keyword = 'overload' and relation = 'has'
),

handfuls as (
    select object_id from objects where len(qualifiers) > 0 and is_handful(qualifiers)
),

-- "Each player keeps an artifact and a creature, then sacrifices the rest."
keeps_a_creature as (
    select ability_id from effect_objects where action = 'choose' and list_contains(types, 'creature')
)

select card_id, ability_id
from removals
where (
        can_be_creature
        or (means = 'sacrifice' and is_mentioned_again and ability_id in (from keeps_a_creature))
    )
    and (
        is_all
        -- Overload turns "target" into "each".
        or (is_target and card_id in (from overloaded))
    )
    and object_id not in (from handfuls)
