-- One row per event that a card's effects and costs bring about, with the thing that it happens to.
-- It gives only the events that are wanted. NULL for the ids means every card.
create macro events_caused(ids, wanted) as table
with acts as (
    select
        card_id, face_id, line_id, effect_id as act_id, action, actor, from_zone, to_zone, counter, via, is_granted,
        text, list_contains(qualifiers, 'face_down') and to_zone = 'battlefield' as is_face_down
    from all_effects
    -- To double what would happen anyway is not to make it happen.
    where replaced_event is distinct from action
        and is_negated is not true
        and (from_zone = to_zone) is not true
        and action not in ('cast', 'play', 'activate', 'begin_game_with', 'trigger', 'spend', 'reveal', 'target')
        and (action != 'enter' or counter is not null)
        and (ids is null or card_id in (select unnest(ids::varchar[])))
    union all
    select
        card_id, face_id, line_id, -cost_id, action, 'you', from_zone, to_zone, counter, via, is_granted, text, false
    from all_costs
    where role != 'unless'
        and action not in ('pay_mana', 'change_loyalty', 'reveal', 'cast')
        and not (action in ('tap', 'untap') and is_self)
        and (ids is null or card_id in (select unnest(ids::varchar[])))
),

-- One act can be several events: a sacrificed creature also dies, and leaves the battlefield.
events as materialized (
    from (
        select *, unnest([
            case action
                when 'tap' then 'becomes_tapped'
                when 'untap' then 'becomes_untapped'
                when 'pay_life' then 'lose_life'
                when 'flip_coin' then 'win'
                when 'enter' then 'put_counter'
                when 'play_additional_land' then 'enters'
                when 'deal_damage' then 'is_dealt_damage'
                else action
            end,
            case
                when action = 'deal_damage' then 'lose_life'
                when action = 'proliferate' then 'put_counter'
                when action = 'discard' and ends_with(via, 'cycling') then 'cycle'
                when from_zone = 'battlefield' and to_zone = 'graveyard' then 'dies'
            end,
            case when to_zone = 'battlefield' and action != 'enter' then 'enters' else 'put_into_' || to_zone end,
            case from_zone when 'battlefield' then 'leaves' else 'leaves_' || from_zone end
        ]) as event
        from acts
    )
    where event in (select unnest(wanted::varchar[]))
),

named as materialized (
    select
        object_id, antecedent_id, line_id, role, noun, is_all, zone, coalesce(effect_id, -cost_id) as act_id,
        coalesce(side_of(controller), side_of(owner)) as whose
    from all_objects
    where card_id in (select card_id from events)
),

-- "Put one of them onto the battlefield" takes its description from the search before it.
things as (
    select
        named.act_id, meant.object_id, meant.noun, meant.is_all, meant.zone,
        coalesce(named.whose, meant.whose) as whose,
        meant.act_id is null as is_from_trigger
    from named
    join named as meant on meant.object_id = coalesce(named.antecedent_id, named.object_id)
    where named.role = 'object' or (named.role = 'recipient' and named.noun is not null)
),

-- In a token's ability, "this token" is the token that the same line creates.
tokens_made as (
    select line_id, min(object_id) as token_id
    from named
    where noun = 'token' and role = 'object' and antecedent_id is null
    group by line_id
),

with_things as (
    select
        *,
        (noun = 'self' or action = 'enter') is true as is_self,
        is_self and not is_granted as is_card,
        (noun = 'token' or (is_self and is_granted and token_id is not null)) is true as is_token,
        case when not is_self then object_id when is_granted then token_id end as described_id
    from events
    left join things using (act_id)
    left join tokens_made using (line_id)
),

described as (
    select
        with_things.*,
        case
            when is_card then lower_types(faces.types)
            when is_face_down or (is_self and not is_token) then ['creature']
            when action = 'play_additional_land' then ['land']
            else with_implied_types(option.types, option.subtypes)
        end as thing_types,
        case when is_card then faces.subtypes else option.subtypes end as thing_subtypes,
        case when is_card then faces.colors else option.colors end as thing_colors,
        case when is_card then faces.power_value when is_face_down then 2 else option.base_power end as thing_power,
        option.keywords,
        option.excluded,
        -- The player may pick any permanent of theirs that has the types.
        noun = 'permanent' and with_things.zone = 'battlefield' and not is_from_trigger
            and from_zone is distinct from 'library'
            and coalesce(len(option.keywords) + len(option.states) + len(option.supertypes), 0) = 0
            and coalesce(len(option.qualifiers), 0) = 0 as is_free_choice,
        coalesce(
            case
                when action in ('sacrifice', 'create_token') or from_zone in ('hand', 'library') or noun is null
                    then side_of(actor)
            end,
            case when is_self then 1 end,
            whose,
            case
                when is_all and to_zone is distinct from 'battlefield' then 3
                when action = 'mill' then 3
                -- Left to choose, a player aims harm at an opponent, and keeps the rest.
                when starts_with(noun, 'opponent') or counter in ('-1/-1', 'stun') or from_zone = 'battlefield' then 2
                when action in ('discard', 'lose_life', 'deal_damage', 'tap') and act_id > 0 then 2
                when action = 'exile' and from_zone = 'graveyard' then 2
                else 1
            end
        ) as thing_side
    from with_things
    join faces using (face_id)
    left join all_object_options as option on option.object_id = described_id
)

select
    card_id,
    event,
    coalesce(via::varchar, '“' || text || '”') as cause,
    thing_side as side,
    from_zone as origin,
    counter,
    is_token,
    is_free_choice is true as is_free_choice,
    coalesce(thing_types, []) as types,
    coalesce(thing_subtypes, []) as subtypes,
    coalesce(thing_colors, []) as colors,
    coalesce(keywords, []) as keywords,
    coalesce(excluded, []) as excluded,
    thing_power as power
from described
where case
    when action = 'deal_damage' and event = 'lose_life' then regexp_matches(noun, 'player|opponent|any')
    when action = 'deal_damage' then regexp_matches(noun, 'permanent|any|self')
    when event = 'cycle' then is_self
    when event = 'copy' then noun != 'ability'
    else true
end;
