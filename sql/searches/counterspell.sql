-- Counters a spell of your choice, or all of them.
-- clue: \bcounter (target|up to|all|each|it|that)
select card_id, ability_id
from effect_objects
where action = 'counter_spell' and role = 'object' and contains(noun, 'spell') and (is_target or is_all)
    and controller is distinct from 'you'
