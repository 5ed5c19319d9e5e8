-- Stops another player's spell or ability: counters it, takes it off the stack, or ends the turn. Ward does
-- not count.
-- clue: \bcounter (target|up to|all|each|it|that)|(exile|return) target .*spell|end the turn
select ability_id
from acts
where role = 'object' and whose != 'you'
    and not (is_conditional and ability_id in (from wards))
    and (
        action = 'counter_spell'
        or (contains(noun, 'spell') and (is_target or is_all) and to_zone in ('exile', 'hand', 'library'))
    )
union all
select ability_id from deeds where action = 'end_turn'
