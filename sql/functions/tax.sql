-- Makes other players pay more to do what they would do anyway: to cast, activate or attack, or to keep you
-- from profiting by it. A tax lasts, so Mana Leak is none, and neither is ward.
-- clue: costs? .*more|unless .*pays?|may pay
select ability_id
from acts
where role = 'actor' and noun != 'self' and whose != 'you' and not is_granted
    and (action = 'additional_cost' or (action = 'change_cost' and direction = 'more'))
union all
select ability_id
from tolls
where action = 'pay_mana'
    and ability_id in (
        select ability_id from all_abilities where kind = 'static'
        union all
        select ability_id from all_triggers where not is_self and not is_delayed
    )
union all
-- "That player may pay {2}. If they don't, ..."
select ability_id
from deeds
where action = 'pay_mana' and is_optional and doer = 'opponent'
    and ability_id in (select ability_id from all_triggers where not is_self and not is_delayed)
