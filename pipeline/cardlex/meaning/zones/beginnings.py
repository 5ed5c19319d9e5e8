"""Where a thing is before the text moves it: what its description says or implies."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.draft import LISTS, Draft, Mention
from cardlex.meaning.sorts import described_sorts, members
from cardlex.meaning.zones import history, routes

_ZONE_OF_SORT = {"permanent": "battlefield", "spell": "stack", "ability": "stack"}
_MAY_STATE_A_ZONE = frozenset({m.Role, m.State, m.Trait, m.And})
_PILE = m.Noun("pile")
_IN_EXILE = (m.State("exiled"), m.State("suspended"), m.Trait("reference_exiled"))
_IN_A_GRAVEYARD = (m.Trait("reference_discarded"), m.Trait("reference_sacrificed"))


def stated_zone(draft: Draft, filters: Iterable[Any]) -> routes.Zones:
    for each in filters:
        kind = type(each)
        if kind not in _MAY_STATE_A_ZONE:
            continue
        if kind is m.Role:
            if each.name == "zone":
                zones = routes.names(draft, each.value)
                return ("battlefield",) if zones == ("party",) else zones
        elif each in _IN_EXILE:
            return ("exile",)
        elif kind is m.And and (found := stated_zone(draft, each.items)):
            return found
    return ()


def first_zone(draft: Draft, entity: Mention, at: Mention) -> routes.Zones:
    term = entity.term
    kind = type(term)
    if kind is m.Objects or kind is m.Host:
        return _described_zone(draft, term.filters, entity, at)
    if kind is m.This:
        return _own_zone(draft, entity, at)
    if kind is m.Zone:
        return term.names if term.names != ("pile",) else _zone_of_piles(draft, at)
    if kind is m.Do or kind is m.Happens:
        facts = entity.verb.facts
        zone = facts.get("yields_in") or _ZONE_OF_SORT.get(facts.get("yields", ""))
        if term.verb == "copy" and (original := entity.parts.get("object")):
            return history.zone_of(draft, original, entity)
        return (zone,) if zone else ()
    if kind is m.Keyword:
        return ("exile",) if "exile" in draft.done_by_keyword(term) else ("graveyard",)
    if kind in LISTS:
        inner = [each for each in members(entity, draft) if each is not entity]
        return tuple(dict.fromkeys(zone for each in inner for zone in history.zone_of(draft, each, at)))
    if kind is m.Rest:
        whole = draft.mention_of(term.of)
        return history.zone_of(draft, whole, at) if whole else ()
    return ()


def _described_zone(draft: Draft, filters: tuple[Any, ...], entity: Mention, at: Mention) -> routes.Zones:
    if stated := stated_zone(draft, filters):
        return stated
    options = ()
    for each in filters:
        kind = type(each)
        if kind is m.Role:
            if each.name == "among" and (whole := draft.mention_of(each.value)):
                if found := history.zone_of(draft, whole, at):
                    return found
            elif each.name == "position":
                return ("library",)
            elif each.name == "except" and len(filters) == 1:  # "all but the top card of ..."
                return stated_zone(draft, getattr(each.value, "filters", ()))
        elif kind is m.That and (found := _after(draft, each.clause)):
            # "A creature destroyed this way can't be regenerated" is about the destruction itself.
            return ("battlefield",) if at.node.type == "regenerate" else found
        elif kind is m.Trait and each in _IN_A_GRAVEYARD:
            return ("graveyard",)
        elif kind is m.Or:
            options = options or each.options
    if options and any(stated_zone(draft, [each]) for each in options):
        own = tuple(each for each in filters if type(each) is not m.Or)
        return tuple(
            dict.fromkeys(z for each in options for z in _described_zone(draft, (each, *own), entity, at))
        )
    if _PILE in filters:
        return _zone_of_piles(draft, at)
    sorts = described_sorts(draft, filters)
    if "card" in sorts:
        return _implied_for_a_card(draft, entity, at) if len(sorts) == 1 else ()
    zones = ("battlefield",) if "permanent" in sorts else ()
    return (*zones, "stack") if "spell" in sorts or "ability" in sorts else zones


def _after(draft: Draft, statement: Any) -> routes.Zones:
    """Where "cards milled this way" or "cards revealed this way" are."""
    clause = draft.mention_of(statement)
    if not clause or not clause.is_clause or not (statement.is_past or statement.is_passive):
        return ()
    if statement.verb in ("cast", "enter", "play") or m.Gap() not in (statement.subject, statement.object):
        return ()
    if statement.verb in ("draw", "discard") and "this_way" not in clause.parts:
        return ()  # "cards you've drawn this turn" may be anywhere by now
    earlier = clause.parts["this_way"].antecedent if "this_way" in clause.parts else None
    if clause in draft.moves and statement.verb != "search":
        if routes.moved(draft, clause) is not routes.described_by(clause):
            return ()
        # "Returned this way" does not say where to.
        return routes.destination(draft, clause) or (routes.destination(draft, earlier) if earlier else ())
    thing = earlier.parts.get("object") if earlier else None
    return history.zone_of(draft, thing, earlier) if thing and earlier else ()


def _implied_for_a_card(draft: Draft, card: Mention, at: Mention) -> routes.Zones:
    """A card that is revealed or chosen with no zone named is among those that were last looked at."""
    if type(card.term) is m.Host:
        return ("graveyard",)
    clause = card.above_lists()
    is_a_stop = card.scope.setting == "duration"  # "until a land card is revealed"
    if not clause or not clause.is_clause or not (card.role == "object" or is_a_stop):
        return ()
    if is_a_stop and at is not clause and clause in draft.moves:
        return routes.destination(draft, clause)  # "until you exile a land card" has exiled it
    if stated := routes.named_in(draft, clause, "from"):
        return stated
    if group := clause.parts.get("among"):
        return history.zone_of(draft, group, clause)
    is_revealed = m.State("revealed") in card.term.filters
    if not is_a_stop and not is_revealed and clause.term.verb not in ("reveal", "choose", "put"):
        return ()
    for earlier in reversed(draft.mentions[: card.id]):
        if earlier.is_clause and earlier is not clause and earlier.scope.ability == card.scope.ability:
            thing = earlier.parts.get("object")
            is_shown = earlier.term.verb in ("reveal", "look_at", "exile")
            if thing and is_shown and earlier.scope.setting != "duration":
                return history.zone_of(draft, thing, card)
    return ()


def _zone_of_piles(draft: Draft, at: Mention) -> routes.Zones:
    for earlier in reversed(draft.mentions[: at.id - 1]):
        if earlier.is_clause and earlier.term.verb in ("separate", "exile") and "object" in earlier.parts:
            return routes.destination(draft, earlier) or history.zone_of(
                draft, earlier.parts["object"], earlier
            )
    return ()


def _own_zone(draft: Draft, this: Mention, at: Mention) -> routes.Zones:
    """An ability works from the zone that it says the card is in or leaves (Comprehensive Rules 113.6)."""
    for clause in draft.clauses:
        if (
            (clause.term.roles or clause.term.verb in ("be", "die"))  # no other can name a zone
            and clause.scope.ability == at.scope.ability
            and clause.scope.quote is at.scope.quote
            and (clause.role == "condition" or not clause.is_after(at))
            and (found := _said_of_this(draft, clause))
        ):
            return found
    if draft.is_spell and not this.scope.quote:
        return ("stack",)
    if (
        this.role == "object"
        and this.scope.setting == "rule"
        and this.parent
        and this.parent.node.type == "cast"
    ):
        return ("stack",)  # in "you can't cast ...", the card's name is that of a spell
    words = draft.words(this).lower()
    return () if words == "this card" else ("stack",) if words == "this spell" else ("battlefield",)


def _said_of_this(draft: Draft, clause: Mention) -> routes.Zones:
    term = clause.term
    if term.verb == "die" and type(term.subject) is m.Host and term.subject.how == "enchanted":
        is_over = clause.scope.setting == "event" and term.mood is None
        return ("graveyard",) if is_over else ()  # an Aura follows what it enchanted
    thing = clause.parts.get("subject" if term.verb == "be" else "object")
    if not thing or type(thing.entity.term) is not m.This:
        return ()
    if term.verb != "be":
        return routes.named_in(draft, clause, "from") if type(term) is m.Do else ()
    kind = clause.parts.get("is")
    return routes.named_in(draft, clause, "zone") or stated_zone(
        draft, getattr(kind and kind.term, "filters", ())
    )
