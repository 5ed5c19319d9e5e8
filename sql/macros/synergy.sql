-- Cards that work together: one makes happen what a trigger of the other waits for. See docs/comparing.md.

-- One row per pair of a card and another whose trigger it sets off. NULL for either list means every card.
create macro sets_off(ids, other_ids) as table
-- Each side is worked out only for the events that the other has.
with caused as materialized (
    from events_caused(ids, (
        select list(distinct event) from all_triggers
        where other_ids is null or card_id in (select unnest(other_ids::varchar[]))
    ))
),

awaited as (from events_awaited(other_ids, wanted := (select list(distinct event) from caused))),

fitting as (
    select
        caused.card_id,
        awaited.card_id as other_id,
        min({'is_self': awaited.is_self, 'size': length(cause), 'cause': cause, 'trigger': awaited.text}) as plainest
    from caused
    join awaited using (event)
    where caused.card_id != awaited.card_id
        and (caused.side & awaited.side) != 0
        and (awaited.origin is null or awaited.origin = 'anywhere' or contains(awaited.origin, caused.origin))
        and (awaited.counter = caused.counter) is not false
        and case
            -- The waiting card is on the battlefield, and must be something that the other may pick.
            when awaited.is_self then
                is_free_choice and caused.side = 1
                and list_has_all(awaited.types, caused.types)
                and list_has_all(awaited.subtypes, caused.subtypes)
                and list_has_all(awaited.colors, caused.colors)
                and not list_has_any(caused.excluded, awaited.types || awaited.subtypes || awaited.colors)
            -- The thing must be what is asked for. Only its type may be left open, as in "discard a card".
            else
                (
                    list_has_all(caused.types, awaited.types)
                    or (len(caused.types) = 0 and (event != 'enters' or is_free_choice))
                )
                and (len(awaited.subtypes) = 0 or list_has_any(caused.subtypes, awaited.subtypes))
                and (len(awaited.colors) = 0 or list_has_any(caused.colors, awaited.colors))
                and list_has_all(caused.keywords, awaited.keywords)
                and not list_has_any(caused.excluded, awaited.types)
                and not list_has_any(awaited.excluded, caused.types || caused.subtypes || caused.colors)
                and case
                    when caused.is_token then not list_contains(awaited.excluded, 'token')
                    else not awaited.is_token or (is_free_choice and event != 'enters')
                end
                and (least_power is null or caused.power >= least_power)
                and (most_power is null or caused.power <= most_power)
        end
    group by all
)

select
    own.card_id,
    own.name as card_name,
    other_id,
    other.name as other_name,
    concat(plainest['cause'], ' on ', own.name, ' triggers “', plainest['trigger'], '” on ', other.name) as why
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
