-- One row per event that a card's triggers wait for, with the thing that it must happen to. A trigger that asks
-- more of the event or the thing than these columns can say is left out. NULL for the ids means every card,
-- and for `wanted` every event.
create macro events_awaited(ids, wanted := null) as table
with waits as (
    select *, concat(array_to_string(qualifiers, ' ')) as details
    from all_triggers
    where not is_delayed
        and not (is_self and (is_granted or via is not null))
        and not regexp_matches(details, '(^| )(combat|this_way|by:|for:|without|amount:[2-9])|except')
        and (ids is null or card_id in (select unnest(ids::varchar[])))
        and (wanted is null or list_contains(wanted::varchar[], event))
),

things as (
    select trigger_id, object_id, noun, reference, noun = 'self' as is_card
    from all_objects
    where trigger_id is not null and condition_id is null and role in ('actor', 'object')
        and noun not in ('player', 'opponent')
),

powers as (
    select
        object_id,
        max(value) filter (operator in ('>=', '=')) as least_power,
        min(value) filter (operator in ('<=', '=')) as most_power
    from comparisons
    where property = 'power' and value is not null and trigger_id is not null
    group by object_id
)

select
    waits.card_id,
    event,
    waits.text,
    case
        when is_card then 1
        else coalesce(
            side_of(option.controller), side_of(option.owner), side_of(player),
            side_of(regexp_extract(details, 'owner:(\w+)', 1)), 3
        )
    end as side,
    origin,
    counter_kind as counter,
    is_card is true as is_self,
    (noun = 'token') is true as is_token,
    coalesce(
        case when is_card then lower_types(faces.types) else with_implied_types(option.types, option.subtypes) end, []
    ) as types,
    coalesce(case when is_card then faces.subtypes else option.subtypes end, []) as subtypes,
    coalesce(case when is_card then faces.colors else option.colors end, []) as colors,
    coalesce(option.keywords, []) as keywords,
    coalesce(option.excluded, []) as excluded,
    least_power,
    most_power
from waits
join faces using (face_id)
left join things using (trigger_id)
left join all_object_options as option using (object_id)
left join powers using (object_id)
where coalesce(reference, '') not in ('enchanted', 'equipped')
    and coalesce(regexp_matches(noun, 'self|permanent|card|token|spell'), event != 'is_dealt_damage')
    and coalesce(len(option.states) + len(option.supertypes), 0) = 0
    and option.named is null
    and coalesce(len(list_filter(option.qualifiers, lambda word:
        not (starts_with(word, 'compare:') and coalesce(least_power, most_power) is not null)
        and not (starts_with(word, 'has:') and len(option.keywords) > 0)
        and not regexp_matches(word, '^(zone:|ordinal:|other$|permanent$)')
    )), 0) = 0;
