"""What a clause moves, from where and to where."""

from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.sorts import members
from cardlex.meaning.zones import history

Zones = tuple[str, ...]


def moved(draft: Draft, clause: Mention) -> Mention | None:
    """What a clause takes from one zone to another. In a relative clause it may be the thing described."""
    is_subject = "goes" in clause.verb.facts or clause.term.is_passive
    term = clause.term.subject if is_subject else clause.term.object
    return described_by(clause) if type(term) is m.Gap else draft.mention_of(term)


def described_by(clause: Mention) -> Mention | None:
    above = clause.parent
    while above and above.is_clause:
        above = above.parent
    return above


def names(draft: Draft, term: Any) -> Zones:
    """The zones that a phrase names."""
    if type(term) is m.Zone and len(term.names) == 1:
        return () if term.names == ("pile",) else term.names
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
    zone = m.role_value(clause.term, role)
    return () if zone is None else names(draft, zone)


def destination(draft: Draft, clause: Mention) -> Zones:
    if clause.term.to is not None and (stated := names(draft, clause.term.to)):
        return stated
    return (clause.verb.end,) if clause.verb.end and clause.term.verb != "shuffle" else ()


def origin(draft: Draft, clause: Mention) -> Zones:
    term, start = clause.term, clause.verb.start
    if term.roles and (stated := named_in(draft, clause, "from")):
        return stated
    if (group := clause.parts.get("among")) and (found := history.zone_of(draft, group, clause)):
        return found  # "play lands and cast spells from among those cards"
    if start and term.verb not in ("search", "counter_spell"):
        return (start,)
    if term.verb in ("create_token", "conjure") or (term.verb == "shuffle" and term.to is None):
        return ()
    thing = moved(draft, clause)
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
    zones: Zones = ()
    for each in members(thing, draft):
        zones += history.zone_of(draft, each, clause, unlike)
    return tuple(dict.fromkeys(zones)) or fixed_start(clause)


def fixed_start(clause: Mention) -> Zones:
    return (clause.verb.start,) if clause.verb.start else ()
