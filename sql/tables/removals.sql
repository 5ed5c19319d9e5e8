-- One row per permanent, or group of them, that an effect can take off the battlefield.
-- Its columns are described in pipeline/cardlex/tables/extensions.py.
with permanents as (
    select
        *,
        case
            when role = 'object' and action in ('destroy', 'exile', 'fight') then action
            when role = 'object' and action = 'sacrifice' and actor not in ('you', 'self') then action
            when role = 'object' and to_zone = 'hand' then 'bounce'
            when role = 'object' and to_zone = 'library' then 'tuck'
            when role = 'recipient' and action = 'deal_damage' then 'damage'
            when role = 'actor' and action = 'pump' and regexp_matches(stats, '/-[^0]') then 'shrink'
            when role = 'object' and action = 'put_counter' and regexp_matches(counter, '/-[^0]')
                then 'shrink'
        end as means
    from effect_objects
    where (noun in ('any', 'token') or contains(noun, 'permanent'))
        and controller is distinct from 'you' and owner is distinct from 'you'
        -- This is only for speed: it rules out most effects before their objects are looked up.
        and (
            action in ('destroy', 'exile', 'fight', 'sacrifice', 'deal_damage')
            or to_zone in ('hand', 'library') or contains(stats, '/-') or contains(counter, '/-')
        )
),

comebacks as (
    select ability_id, meant_id from effect_objects where role = 'object' and to_zone = 'battlefield'
)

select
    object_id,
    effect_id,
    ability_id,
    card_id,
    card_name,
    means,
    actor,
    amount,
    is_mentioned_again,
    reference,
    is_target,
    is_all,
    can_be_creature(types, subtypes, excluded) as can_be_creature,
    types,
    subtypes,
    restriction
from permanents
anti join comebacks
    on means = 'exile'
    and comebacks.ability_id = permanents.ability_id
    and comebacks.meant_id = permanents.meant_id
where means is not null;
