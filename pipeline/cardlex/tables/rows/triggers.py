"""The rows of `triggers`."""

from collections.abc import Iterator
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft
from cardlex.meaning.sorts import PLAYER, sorts_of
from cardlex.tables.rows import amounts
from cardlex.tables.rows.conditions import add_condition
from cardlex.tables.rows.names import is_self, listed, qualifiers, role, short_name, zone_name
from cardlex.tables.rows.objects import add_objects, add_participants
from cardlex.tables.rows.place import Place, Row, integer

_STATES = ("be", "have", "control", "there_is")


def events(term: Any) -> Iterator[Any]:
    """Each event that is waited for: two in "it enters or attacks"."""
    if type(term) in (m.Or, m.And):
        yield from (event for each in m.parts(term) for event in events(each))
    elif type(term) is m.Moment and len(steps := listed(term.step)) > 1:
        yield from map(m.Moment, steps)
    elif type(term) is not m.Unlowered:
        yield term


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
    draft, condition = place.draft, trigger.condition
    for whole in (
        m.parts(trigger.event)
        if type(trigger.event) is m.Or and not draft.origin(trigger.event)
        else [trigger.event]
    ):
        for event in events(whole):
            statement = event.item if type(event) is m.Not else event
            row: Row = {
                "event": event_name(draft, event),
                "is_self": False,
                "is_combat": False,
                "is_delayed": type(trigger) is m.Delayed,
                "condition": None if condition is None else place.wording(condition),
                "text": place.wording(whole),
                "qualifiers": [],
            }
            row |= (
                _of_a_clause(draft, statement)
                if type(statement) is m.Happens
                else _of_a_moment(draft, statement)
            )
            marks = ["jointly"] * (type(whole) is m.And) + ["negated"] * (statement is not event)
            row["qualifiers"] = sorted(row["qualifiers"] + marks)  # both, in "attacks and isn't blocked"
            owner = {"trigger_id": place.add("triggers", "trigger_id", row)}
            if type(statement) is m.Happens:
                add_participants(place, statement, owner)
                amounts.add_amount(place, statement.amount, "amount", owner)
                for thing in amounts.counted_in(statement):
                    # "One or more creatures aren't blocked" denies the verb, not how many they are.
                    is_negated = statement is not event and thing is not statement.subject
                    amounts.add_bound_on(place, thing, is_negated, owner, place.wording(whole))
            else:
                add_objects(place, getattr(statement, "subject", None), owner, "actor", "subject")
                add_objects(place, statement, owner)
            if type(statement) is m.Compare:
                amounts.add_comparison(place, statement, statement is not event, owner)
            if condition is not None:
                add_condition(place, condition, "intervening", owner)


def _of_a_clause(draft: Draft, event: m.Happens) -> dict[str, Any]:
    subject = draft.mention_of(event.subject)
    is_players = subject is not None and sorts_of(draft, subject) == PLAYER
    is_of_counters = type(event.subject) is m.Counters
    concerned = event.object if (is_players and not event.is_passive) or is_of_counters else event.subject
    things = (event.subject, event.object)
    stuff = [each for each in things if type(each) in (m.Stuff, m.Counters, m.Mana)]
    counters = next((each for each in (*things, role(event, "counters")) if type(each) is m.Counters), None)
    ordinals = (role(each, name) for name in ("ordinal", "nth_time") for each in (event, *things))
    own = [m.Role("to", event.to)] if type(event.to) is m.Zone else []
    own += [] if event.amount is None else [m.Role("amount", event.amount)]
    return {
        "is_self": event.verb == "chapter" or is_self(draft, concerned),
        "player": short_name(draft, event.subject) if is_players else None,
        "is_combat": "combat" in event.traits or any(m.Trait("combat") in each.filters for each in stuff),  # type: ignore[union-attr]
        "ordinal": next(filter(None, map(integer, ordinals)), None),
        "origin": zone_name(event.from_zones),
        "destination": zone_name(event.to_zones),
        "counter_kind": counters.kinds[0] if counters and counters.kinds else None,
        "qualifiers": qualifiers(
            draft, (*own, *stuff, *event.roles, *event.traits, *["passive"] * event.is_passive)
        ),
    }


def _of_a_moment(draft: Draft, event: Any) -> dict[str, Any]:
    """Whose step it is: "your upkeep", "combat on your turn", "each end step"."""
    if type(event) is m.Did:
        is_players = (subject := draft.mention_of(event.subject)) and sorts_of(draft, subject) == PLAYER
        return {"player": short_name(draft, event.subject) if is_players else None}
    step = getattr(event, "step", None)
    if type(step) is not m.Step:
        return {"qualifiers": qualifiers(draft, m.parts(event))}
    steps = [each for each in (step, role(step, "during")) if type(each) is m.Step]
    whose = next((player for each in steps if (player := role(each, "of")) is not None), None)
    is_each = any(type(each.count) is m.Every for each in steps)
    if whose is not None and not draft.wording(whose) and not draft.wording(step).startswith("each"):
        whose = None  # "the end step"
    return {
        "player": short_name(draft, whose) if whose is not None else "each_player" if is_each else None,
        "qualifiers": qualifiers(draft, (each for each in step.filters if getattr(each, "name", "") != "of")),
    }
