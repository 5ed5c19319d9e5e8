"""The rows of `triggers`."""

from typing import Any

from msgspec.structs import replace

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft
from cardlex.meaning.sorts import PLAYER, sorts_of
from cardlex.tables.rows import amounts
from cardlex.tables.rows.conditions import add_condition
from cardlex.tables.rows.names import is_self, listed, role, short_name, zone_name
from cardlex.tables.rows.objects import add_objects, add_participants
from cardlex.tables.rows.place import Place
from cardlex.tables.rows.qualifiers import qualifiers
from cardlex.tables.rows.records import Row, TriggerRow

_STUFF = frozenset({m.Stuff, m.Counters, m.Mana})
_COMBAT = m.Trait("combat")
_STATES = ("be", "have", "control", "there_is")


def events(term: Any) -> list[Any]:
    """Each event that is waited for: two in "it enters or attacks"."""
    kind = type(term)
    if kind is m.Or or kind is m.And:
        return [event for each in m.parts(term) for event in events(each)]
    if kind is m.Moment and len(steps := listed(term.step)) > 1:
        return list(map(m.Moment, steps))
    return [] if kind is m.Unlowered else [term]


def event_name(draft: Draft, event: Any) -> str:
    """What permanents do is named as the cards say it; what players do keeps the name of the action."""
    if type(event) is m.Moment:
        step = mention.entity.term if (mention := draft.mention_of(event.step)) else event.step
        said = mention.node.get("name") if mention else None  # "that combat" may stand for an instruction
        return "end_of" if event.is_end else str(getattr(step, "name", said or "step"))
    if type(event) is m.Did:
        return "able" if event.is_ability else "reflexive"
    if type(event) is not m.Happens or event.verb in _STATES:
        return "state"
    if event.verb == "become" and (state := role(event, "state")):
        return f"becomes_{state.filters[0].name}"
    if event.verb == "tap" and role(event, "for"):
        return "tapped_for_mana"
    if event.verb in ("put", "return") and event.to is not None:
        return f"put_into_{zone_name(event.to_zones)}"
    if event.verb == "leave" and event.from_zones != ("battlefield",):
        return f"leaves_{zone_name(event.from_zones)}"
    facts = draft.verbs[event.verb].facts if event.verb in draft.verbs else {}
    return (event.is_passive and facts.get("passive_event")) or facts.get("event", event.verb)


def add_triggers(place: Place, trigger: m.Triggered | m.Delayed) -> None:
    is_several = type(trigger.event) is m.Or and not place.draft.origin(trigger.event)
    for whole in m.parts(trigger.event) if is_several else [trigger.event]:
        for event in events(whole):
            _add(place, trigger, whole, event)


def _add(place: Place, trigger: m.Triggered | m.Delayed, whole: Any, event: Any) -> None:
    draft, condition = place.draft, trigger.condition
    is_negated = type(event) is m.Not
    statement = event.item if is_negated else event
    row = place.add(TriggerRow)
    row.event, row.text = event_name(draft, event), place.wording(whole)
    row.is_delayed = type(trigger) is m.Delayed
    place = replace(place, trigger_id=row.trigger_id)
    if type(statement) is m.Happens:
        _set_clause(draft, row, statement)
        add_participants(place, statement, statement.roles)
        amounts.add_amount(place, statement.amount, "amount")
        for thing in amounts.counted_in(statement):
            # "One or more creatures aren't blocked" denies the verb, not how many they are.
            amounts.add_bound_on(place, thing, is_negated and thing is not statement.subject, whole)
    else:
        _set_moment(draft, row, statement)
        add_objects(place, getattr(statement, "subject", None), "actor", "subject")
        add_objects(place, statement)
        if type(statement) is m.Compare:
            amounts.add_comparison(place, statement, is_negated)
    if marks := ["jointly"] * (type(whole) is m.And) + ["negated"] * is_negated:
        row.qualifiers = sorted([*row.qualifiers, *marks])  # both, in "attacks and isn't blocked"
    if condition is not None:
        row.condition = place.wording(condition)
        add_condition(place, condition, "intervening")


def _set_clause(draft: Draft, row: Row, event: m.Happens) -> None:
    subject = draft.mention_of(event.subject)
    is_players = subject is not None and sorts_of(draft, subject) == PLAYER
    is_of_counters = type(event.subject) is m.Counters
    concerned = event.object if (is_players and not event.is_passive) or is_of_counters else event.subject
    row.is_self = event.verb == "chapter" or is_self(draft, concerned)
    row.player = short_name(draft, event.subject) if is_players else None
    row.origin, row.destination = zone_name(event.from_zones), zone_name(event.to_zones)
    row.is_combat = "combat" in event.traits
    row.ordinal = _ordinal(event)

    left: list[Any] = [*event.roles, *event.traits]
    things: tuple[Any, ...] = (event.subject, event.object)
    for each in things:
        if type(each) in _STUFF:
            left.append(each)
            row.is_combat |= _COMBAT in each.filters
    for each in (*things, role(event, "counters")):
        if type(each) is m.Counters:
            row.counter_kind = each.kinds[0] if each.kinds else None
            break
    if type(event.to) is m.Zone:
        left.append(m.Role("to", event.to))
    if event.amount is not None:
        left.append(m.Role("amount", event.amount))
    if event.is_passive:
        left.append("passive")
    if left:
        row.qualifiers = qualifiers(draft, left)


def _ordinal(event: m.Happens) -> int | None:
    said = (*event.roles, *getattr(event.subject, "filters", ()), *getattr(event.object, "filters", ()))
    nth_time = None
    for each in said:
        if type(each) is m.Role and type(each.value) is int and each.value:
            if each.name == "ordinal":
                return each.value
            if each.name == "nth_time":
                nth_time = nth_time or each.value
    return nth_time


def _set_moment(draft: Draft, row: Row, event: Any) -> None:
    """Whose step it is: "your upkeep", "combat on your turn", "each end step"."""
    if type(event) is m.Did:
        is_players = (subject := draft.mention_of(event.subject)) and sorts_of(draft, subject) == PLAYER
        row.player = short_name(draft, event.subject) if is_players else None
        return
    step = getattr(event, "step", None)
    if type(step) is not m.Step:
        row.qualifiers = qualifiers(draft, m.parts(event))
        return
    steps = [each for each in (step, role(step, "during")) if type(each) is m.Step]
    whose = next((player for each in steps if (player := role(each, "of")) is not None), None)
    is_each = any(type(each.count) is m.Every for each in steps)
    if whose is not None and not draft.wording(whose) and not draft.wording(step).startswith("each"):
        whose = None  # "the end step"
    row.player = short_name(draft, whose) if whose is not None else "each_player" if is_each else None
    row.qualifiers = qualifiers(draft, [each for each in step.filters if getattr(each, "name", "") != "of"])
