-- Lets or makes you sacrifice another permanent, as a cost or an effect, once or again and again.
-- clue: sacrifices? (a|an|another|two|three|x|any|all)\b
with given_to_yours as (
    -- 'Your creatures have "Sacrifice this creature: ..."'
    select ability_id
    from all_abilities
    where via is null and parent_id in (
        select ability_id from acts where action = 'gain_ability' and role = 'actor' and is_all and whose != 'opponent'
    )
)

select ability_id
from acts
where action = 'sacrifice' and role = 'object' and noun != 'self' and not is_delayed
    and (doer = 'you' or actor = 'each_player')
union all
select all_costs.ability_id
from all_costs
join things using (cost_id)
where action = 'sacrifice' and things.role = 'object'
    and (noun != 'self' or (all_costs.role = 'activation' and all_costs.ability_id in (from given_to_yours)))
    -- Ward, and "unless that player sacrifices", are for another to pay.
    and all_costs.ability_id not in (select ability_id from all_keywords where keyword = 'ward')
    and all_costs.ability_id not in (
        select ability_id from conditions where relation = 'unless' and test = 'pay' and subject != 'you'
    )
