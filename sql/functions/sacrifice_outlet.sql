-- Lets or makes you sacrifice another permanent, as a cost or an effect, once or again and again.
-- clue: sacrifices? (a|an|another|two|three|x|any|all)\b
with by_everyone as (
    select effect_id from acts where role = 'actor' and noun = 'player' and whose = 'anyone' and not is_target
),

given_to_yours as (
    -- 'Your creatures have "Sacrifice this creature: ..."'
    select ability_id
    from all_abilities
    where via is null and parent_id in (
        select ability_id
        from acts
        where action = 'gain_ability' and role = 'actor' and is_all and whose != 'opponent'
    )
)

select ability_id
from acts
where action = 'sacrifice' and role = 'object' and noun != 'self' and not is_delayed
    and (doer = 'you' or effect_id in (from by_everyone))
union all
select all_costs.ability_id
from all_costs
join things using (cost_id)
where action = 'sacrifice' and things.role = 'object'
    and (noun != 'self' or (all_costs.role = 'activation' and all_costs.ability_id in (from given_to_yours)))
    -- These are for another player to pay.
    and all_costs.ability_id not in (from wards) and cost_id not in (select cost_id from tolls)
