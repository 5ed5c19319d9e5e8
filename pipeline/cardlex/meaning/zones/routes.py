"""What a clause moves, from where and to where."""

from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.sorts import members
from cardlex.meaning.zones import history

Zones = tuple[str, ...]


def route(draft: Draft, clause: Mention) -> tuple[str, str]:
    """The zones that the verb itself fixes; empty where it is for the text to say."""
    facts = clause.verb.facts
    start, _, end = (facts.get("moves") or facts.get("goes") or "").partition(">")
    return start, end


def moved(draft: Draft, clause: Mention) -> Mention | None:
    """What a clause takes from one zone to another. In a relative clause it may be the thing described."""
    is_subject = "goes" in clause.verb.facts or clause.term.is_passive
    term = clause.term.subject if is_subject else clause.term.object
    return described_by(clause) if type(term) is m.Gap else draft.mention_of(term)


def described_by(clause: Mention) -> Mention | None:
    return next((each for each in clause.ancestors() if not each.is_clause), None)


def names(draft: Draft, term: Any) -> Zones:
    """The zones that a phrase names."""
    mention = draft.mention_of(term)
    found: list[str] = []
    for each in members(mention.entity, draft) if mention else ():
        entity = each.entity
        if type(entity.term) is m.Zone and entity.term.names != ("pile",):
            found += entity.term.names
        elif entity is not mention:
            found += history.zone_of(draft, entity, each)
    return tuple(dict.fromkeys(found))


def named_in(draft: Draft, clause: Mention, role: str) -> Zones:
    return next((names(draft, each.value) for each in clause.term.roles if each.name == role), ())


def destination(draft: Draft, clause: Mention) -> Zones:
    end = route(draft, clause)[1]
    stated = names(draft, clause.term.to) if clause.term.to is not None else ()
    if clause.term.verb == "shuffle" and not stated:
        return ()
    return stated or ((end,) if end else ())


def origin(draft: Draft, clause: Mention) -> Zones:
    term, start = clause.term, route(draft, clause)[0]
    if stated := named_in(draft, clause, "from"):
        return stated
    if (group := clause.parts.get("among")) and (found := history.zone_of(draft, group, clause)):
        return found  # "play lands and cast spells from among those cards"
    if start and term.verb not in ("search", "counter_spell"):
        return (start,)
    thing = moved(draft, clause)
    if term.verb in ("create_token", "conjure") or (term.verb == "shuffle" and term.to is None):
        return ()
    if thing is None or thing is described_by(clause):
        return ()
    # In "whenever a creature enters" and "you may cast spells", the noun says what it will be.
    is_named_for_its_end = type(term) is m.Happens or term.verb in ("cast", "play", "enter", "escape")
    if is_named_for_its_end and clause.term.to_zones in (("battlefield",), ("stack",), ()):
        unlike: Zones = ("battlefield", "stack") if term.verb != "leave" else ()
    else:
        unlike = term.to_zones if term.to_zones != ("library",) else ()
    if (avoided := clause.node.child("instead_of")) and (zone := avoided.child("to")):
        unlike += (str(zone.get("name")),)  # "instead of putting it into its owner's graveyard"
    zones = [zone for each in members(thing, draft) for zone in history.zone_of(draft, each, clause, unlike)]
    return tuple(dict.fromkeys(zones)) or fixed_start(draft, clause)


def fixed_start(draft: Draft, clause: Mention) -> Zones:
    return tuple(filter(None, route(draft, clause)[:1]))
