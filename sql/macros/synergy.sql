-- Cards that work together: one makes happen what a trigger of the other waits for. See docs/comparing.md.

-- A Treasure is an artifact, and an Elf a creature, though the text may not say so.
create macro with_implied_types(types, subtypes) as
    case
        when len(types) > 0 or len(subtypes) = 0 then types
        when names_land(types, subtypes) then ['land']
        when list_has_any(subtypes, ['Aura', 'Curse', 'Saga', 'Shrine', 'Room', 'Role', 'Shard']) then ['enchantment']
        when list_has_any(subtypes, [
            'Equipment', 'Vehicle', 'Spacecraft', 'Attraction', 'Contraption', 'Blood', 'Clue', 'Food', 'Gold',
            'Incubator', 'Junk', 'Lander', 'Map', 'Mutagen', 'Powerstone', 'Treasure'
        ]) then ['artifact']
        else ['creature']
    end;

-- A player as the rows name one, as bits: 1 for you, 2 for an opponent, 3 for both. NULL if it is left open.
create macro side_of(player) as
    case
        when player in ('you', 'your_team') then 1
        when player = 'each_player' or starts_with(player, 'you_and') then 3
        when contains(player, 'opponent') then 2
        when player in ('not_you', 'defending_player', 'that_player', 'controller', 'enchanted_player') then 2
    end;

-- One row per event that a card's effects and costs bring about, with the thing that it happens to.
-- NULL for the ids means every card.
create macro events_caused(ids) as table
with acts as (
    select
        card_id, face_id, effect_id, null::bigint as cost_id, action, actor, from_zone, to_zone, counter, via,
        is_granted, text
    from all_effects
    where replaced_event is distinct from action and is_negated is not true
        and action not in ('cast', 'play', 'activate', 'begin_game_with', 'trigger', 'spend', 'reveal', 'target')
        and (action != 'enter' or counter is not null)
        and (ids is null or card_id in (select unnest(ids::varchar[])))
    union all
    select card_id, face_id, null, cost_id, action, 'you', from_zone, to_zone, counter, via, is_granted, text
    from all_costs
    where role != 'unless' and action not in ('pay_mana', 'change_loyalty', 'reveal', 'cast')
        and not (action in ('tap', 'untap') and is_self)
        and (ids is null or card_id in (select unnest(ids::varchar[])))
),

-- "Put one of them onto the battlefield" takes its description from the search before it.
things as (
    select
        coalesce(named.effect_id, -named.cost_id) as act_id, meant.object_id, meant.noun, meant.is_all, meant.is_target,
        coalesce(side_of(named.controller), side_of(meant.controller), side_of(meant.owner)) as whose
    from all_objects as named
    join all_objects as meant on meant.object_id = coalesce(named.antecedent_id, named.object_id)
    where (named.role = 'object' or (named.role = 'recipient' and named.noun is not null))
        and (ids is null or named.card_id in (select unnest(ids::varchar[])))
),

described as (
    select
        acts.*,
        case when action = 'enter' then 'self' else noun end as noun,
        (noun = 'self' or action = 'enter') as is_self,
        is_self and not is_granted as is_card,
        is_self or (noun = 'token' and to_zone = 'battlefield') as is_exact,
        case when is_card then faces.subtypes when is_self and via is not null then [via::varchar] else option.subtypes end as subtypes_,
        case
            when is_card then string_split(lower(array_to_string(faces.types, ' ')), ' ')
            when action = 'play_additional_land' then ['land']
            when is_self then case when via similar to '[A-Z].*' then with_implied_types([], [via::varchar]) else ['creature'] end
            else with_implied_types(option.types, option.subtypes)
        end as types_,
        case when is_card then faces.colors else option.colors end as colors_,
        case when is_card then faces.power_value else option.base_power end as power_,
        option.keywords, option.excluded,
        coalesce(noun = 'token' or (is_self and is_granted and via similar to '[A-Z].*'), false) as is_token,
        -- Left to choose, a player aims harm at an opponent and keeps the rest.
        coalesce(
            case when action in ('sacrifice', 'create_token') or from_zone in ('hand', 'library') or noun is null then side_of(actor) end,
            case when is_self then 1 end,
            whose,
            case when is_all and to_zone is distinct from 'battlefield' then 3 end,
            case
                when noun in ('opponent', 'opponent_or_permanent') then 2
                when action in ('destroy', 'sacrifice', 'discard', 'lose_life', 'deal_damage', 'tap') then 2
                when counter in ('-1/-1', 'stun') or (from_zone in ('battlefield', 'graveyard') and action = 'exile') then 2
                when from_zone = 'battlefield' then 2
                when action = 'mill' then 3
                else 1
            end
        ) as side_
    from acts
    join faces using (face_id)
    left join things on act_id = coalesce(effect_id, -cost_id)
    left join all_object_options as option using (object_id)
)

select
    card_id, coalesce(via::varchar, '“' || text || '”') as cause, side_ as side, from_zone as origin, counter,
    coalesce(is_self, false) as is_self, coalesce(is_exact, false) as is_exact, is_token,
    coalesce(types_, []) as types, coalesce(subtypes_, []) as subtypes, coalesce(colors_, []) as colors,
    coalesce(keywords, []) as keywords, coalesce(excluded, []) as excluded, power_ as power,
    unnest(list_filter([
        case action
            when 'tap' then 'becomes_tapped'
            when 'untap' then 'becomes_untapped'
            when 'pay_life' then 'lose_life'
            when 'flip_coin' then 'win'
            when 'enter' then 'put_counter'
            when 'play_additional_land' then 'enters'
            when 'deal_damage' then case when noun in ('permanent', 'any', 'self') then 'is_dealt_damage' end
            else action
        end,
        case
            when action = 'deal_damage' and noun similar to '.*(player|opponent|any).*' then 'lose_life'
            when action = 'discard' and is_self and via like '%cycling' then 'cycle'
            when action = 'proliferate' then 'put_counter'
        end,
        case when to_zone = 'battlefield' and action != 'enter' then 'enters' else 'put_into_' || to_zone end,
        case from_zone when 'battlefield' then 'leaves' else 'leaves_' || from_zone end,
        case when from_zone = 'battlefield' and to_zone = 'graveyard' then 'dies' end
    ], lambda event: event is not null)) as event
from described;

-- One row per event that a card's triggers wait for, with the thing that it must happen to.
-- A trigger that asks more of that thing than the columns can say is left out.
create macro events_awaited(ids) as table
with waits as (
    from all_triggers
    where not is_delayed and (via is null or not is_self)
        and not list_has_any(coalesce(qualifiers, []), ['combat', 'amount:2', 'amount:3'])
        and not regexp_matches(concat(qualifiers::varchar), 'this_way|by:|for:|without|except')
        and (ids is null or card_id in (select unnest(ids::varchar[])))
),

things as (
    select trigger_id, object_id, noun, reference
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
    waits.card_id, event, waits.text, origin, counter_kind as counter,
    coalesce(noun = 'self', false) as is_self, coalesce(noun = 'token', false) as is_token,
    case
        when noun = 'self' then 1
        else coalesce(
            side_of(option.controller), side_of(option.owner), side_of(nullif(player, 'each_player')),
            side_of(regexp_extract(array_to_string(waits.qualifiers, ' '), 'owner:(\w+)', 1)), 3
        )
    end as side,
    coalesce(case
        when noun = 'self' then string_split(lower(array_to_string(faces.types, ' ')), ' ')
        else with_implied_types(option.types, option.subtypes)
    end, []) as types,
    coalesce(case when noun = 'self' then faces.subtypes else option.subtypes end, []) as subtypes,
    coalesce(case when noun = 'self' then faces.colors else option.colors end, []) as colors,
    coalesce(option.keywords, []) as keywords, coalesce(option.excluded, []) as excluded, least_power, most_power
from waits
join faces using (face_id)
left join things using (trigger_id)
left join all_object_options as option using (object_id)
left join powers using (object_id)
where coalesce(reference, '') not in ('enchanted', 'equipped')
    and not (noun is not distinct from 'self' and is_granted)
    and coalesce(noun, 'card') in ('self', 'permanent', 'card', 'token', 'spell', 'permanent_or_card', 'permanent_or_token')
    and coalesce(len(option.states) + len(option.supertypes), 0) = 0 and option.named is null
    and coalesce(len(list_filter(option.qualifiers, lambda word:
        not (starts_with(word, 'compare:') and coalesce(least_power, most_power) is not null)
        and not (starts_with(word, 'has:') and len(option.keywords) > 0)
        and not starts_with(word, 'zone:') and not starts_with(word, 'ordinal:') and word not in ('other', 'permanent')
    )), 0) = 0;

-- One row per pair of a card and another whose trigger it sets off. NULL for either list means every card.
create macro sets_off(ids, other_ids) as table
with fitting as (
    select caused.card_id, awaited.card_id as other_id, min((awaited.is_self, length(cause), cause, awaited.text)) as best
    from events_caused(ids) as caused
    join events_awaited(other_ids) as awaited using (event)
    where caused.card_id != awaited.card_id
        and caused.side & awaited.side != 0
        and (awaited.origin is null or awaited.origin = 'anywhere' or contains(awaited.origin, caused.origin))
        and (awaited.counter is null or caused.counter is null or awaited.counter = caused.counter)
        and case
            -- The waiting card must be something that the other may pick.
            when awaited.is_self then
                not caused.is_exact and not caused.is_token and caused.side = 1
                and list_has_all(awaited.types, caused.types) and list_has_all(awaited.subtypes, caused.subtypes)
                and list_has_all(awaited.colors, caused.colors) and len(caused.keywords) = 0
                and not list_has_any(caused.excluded, list_concat(awaited.types, awaited.subtypes, awaited.colors))
            -- The thing must be what is asked for. Only its card type may be left open, as in "discard a card".
            else
                (len(caused.types) = 0 or list_has_all(caused.types, awaited.types))
                and (len(awaited.subtypes) = 0 or list_has_any(caused.subtypes, awaited.subtypes))
                and (len(awaited.colors) = 0 or list_has_any(caused.colors, awaited.colors))
                and list_has_all(caused.keywords, awaited.keywords)
                and not list_has_any(caused.excluded, awaited.types)
                and not list_has_any(awaited.excluded, list_concat(caused.types, caused.subtypes, caused.colors))
                and case when caused.is_token then not list_contains(awaited.excluded, 'token') else not awaited.is_token or (not caused.is_exact and caused.origin = 'battlefield') end
                and (least_power is null or caused.power >= least_power)
                and (most_power is null or caused.power <= most_power)
        end
    group by all
)

select
    own.card_id, own.name as card_name, other_id, other.name as other_name,
    concat(struct_extract(best, 3), ' on ', own.name, ' triggers “', struct_extract(best, 4), '” on ', other.name) as why
from fitting
join cards as own on own.card_id = fitting.card_id
join cards as other on other.card_id = other_id;

create macro work_together(ids) as table from sets_off(coalesce(ids, []), coalesce(ids, []));

create macro works_with(ids) as table
select card_id, card_name, other_id, other_name, string_agg(why, '; ' order by why) as why
from (
    from sets_off(coalesce(ids, []), null)
    union all
    select other_id, other_name, card_id, card_name, why from sets_off(null, coalesce(ids, []))
)
group by all;
