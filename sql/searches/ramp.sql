-- Gives you more mana on later turns: a land onto the battlefield, another land drop, or a nonland
-- permanent that stays and makes more mana than it takes.
-- clue: (land|forest|plains).*onto the battlefield|additional lands?|: add\b|adds? an additional
with lands as (
    select face_id from faces where list_contains(types, 'Land')
),

once_only as (
    select ability_id from costs where is_self and action in ('sacrifice', 'exile', 'discard')
    union all
    select ability_id from triggers where is_self and event in ('enters', 'dies')
),

gives_up_a_land as (
    select costs.card_id
    from costs
    join objects using (cost_id)
    where action = 'sacrifice' and case
        when is_self then costs.face_id in (from lands)
        else len(types) < 2 and names_land(types, subtypes)
    end
),

more_lands as (
    select card_id, ability_id
    from effect_objects
    where role = 'object' and noun in ('card', 'token') and names_land(types, subtypes)
        and actor in ('you', 'each_player', 'target_player') and to_zone = 'battlefield'
        -- Trading one land for one is no gain.
        and (amount is distinct from 1 or card_id not in (from gives_up_a_land))
    union all
    -- "If it's a land card, put it onto the battlefield."
    select effects.card_id, effects.ability_id
    from effects
    join objects using (effect_id)
    where action = 'put' and actor = 'you' and from_zone = 'library' and to_zone = 'battlefield'
        and condition is not null and role = 'mention' and noun = 'card' and types = ['land']
),

paid as (
    select ability_id, generic_mana(mana) + len(regexp_extract_all(mana, '\{[WUBRGCS]')) as mana
    from costs
    where role = 'activation' and action = 'pay_mana'
),

more_mana as (
    select card_id, ability_id
    from effects
    anti join lands using (face_id)
    anti join once_only using (ability_id)
    left join paid using (ability_id)
    where action = 'add_mana' and kind != 'spell' and not is_granted
        and (amount is null or amount > coalesce(paid.mana, 0))
)

select card_id, ability_id from more_lands
union all
select card_id, ability_id from more_mana
union all
select card_id, ability_id from effects where action = 'play_additional_land' and not is_granted
