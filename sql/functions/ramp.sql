-- Gives you more mana than a land a turn: extra lands, mana from anything else (even once, as a ritual or a
-- Treasure does), a land that makes several, or lands that untap.
-- clue: (land|forest|plains).*onto the battlefield|additional lands?|\badds?\b|treasure|untap .*lands?
with lands as (
    select face_id from faces where list_contains(types, 'Land')
),

-- What it takes to make the mana. A land's first mana is what any land would give, and so is the mana of
-- a land that it sends back to your hand.
outlays as (
    select ability_id, generic_mana(mana) + len(regexp_extract_all(mana, '\{[WUBRGCS]')) as mana
    from all_costs
    where role = 'activation' and action = 'pay_mana'
    union all
    select ability_id, 1
    from all_abilities
    where kind = 'activated' and case
        when is_granted then via is null and parent_id in (
            select ability_id from acts
            where action in ('gain_ability', 'become') and role = 'actor' and names_land(types, subtypes)
        )
        else face_id in (from lands)
    end
    union all
    select all_abilities.ability_id, 1
    from all_abilities
    semi join lands using (face_id)
    where face_id in (
        select face_id from acts
        where role = 'object' and from_zone = 'battlefield' and to_zone = 'hand' and names_land(types, subtypes)
    )
),

more_mana as (
    select ability_id
    from deeds
    left join (select ability_id, sum(mana) as outlay from outlays group by ability_id) using (ability_id)
    where action = 'add_mana' and (doer in ('you', 'anyone') or (doer = 'controller' and via is null))
        and (amount is null or amount > coalesce(outlay, 0))
    union all
    select ability_id from all_costs where action = 'add_mana'
    union all
    select ability_id from deeds where action = 'produce' and amount_kind = 'arithmetic'
),

gives_up_a_land as (
    select all_costs.face_id
    from all_costs
    join things using (cost_id)
    where action = 'sacrifice' and case
        when is_self then all_costs.face_id in (from lands)
        else len(types) < 2 and names_land(types, subtypes)
    end
),

more_lands as (
    select ability_id
    from acts
    where role = 'object' and to_zone = 'battlefield' and doer in ('you', 'anyone')
        and noun in ('card', 'token')
        and (
            names_land(types, subtypes)
            or (says(traits, 'permanent') and len(types || subtypes || excluded) = 0)
        )
        -- Trading one land for one is no gain.
        and (amount is distinct from 1 or face_id not in (from gives_up_a_land))
    union all
    -- "If it's a land card, put it onto the battlefield."
    select deeds.ability_id
    from deeds
    join all_objects using (effect_id)
    where action = 'put' and to_zone = 'battlefield' and doer = 'you' and part = 'is'
        and (types = ['land'] or all_objects.qualifiers = ['permanent'])
    union all
    select ability_id from deeds where action = 'play_additional_land'
    union all
    select ability_id from acts where action = 'gain_control' and doer = 'you' and types = ['land']
)

select ability_id from more_mana
union all
select ability_id from more_lands
union all
select ability_id
from acts
where action = 'untap' and role = 'object' and names_land(types, subtypes) and whose != 'opponent'
    and noun != 'self' and not is_mentioned_again
