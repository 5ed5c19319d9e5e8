"""The third pass: where each thing is when a clause speaks of it, branch by branch."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import force_setattr

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.sorts import described_sorts, members

Zones = tuple[str, ...]

_ZONE_OF_SORT = {"permanent": "battlefield", "spell": "stack", "ability": "stack"}
_IN_EXILE = (m.State("exiled"), m.State("suspended"), m.Trait("reference_exiled"))
_IN_A_GRAVEYARD = (m.Trait("reference_discarded"), m.Trait("reference_sacrificed"))


def find_zones(draft: Draft) -> None:
    for clause in draft.moves:
        force_setattr(clause.term, "to_zones", destination(draft, clause))
        force_setattr(clause.term, "from_zones", origin(draft, clause))


def _route(draft: Draft, clause: Mention) -> tuple[str, str]:
    facts = draft.verb(clause).facts
    start, _, end = (facts.get("moves") or facts.get("goes") or "").partition(">")
    return start, end


def moved(draft: Draft, clause: Mention) -> Mention | None:
    """What a clause takes from one zone to another. In a relative clause it may be the thing described."""
    is_subject = "goes" in draft.verb(clause).facts or clause.term.is_passive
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
            found += zone_of(draft, entity, each)
    return tuple(dict.fromkeys(found))


def destination(draft: Draft, clause: Mention) -> Zones:
    end = _route(draft, clause)[1]
    stated = names(draft, clause.term.to) if clause.term.to is not None else ()
    if clause.term.verb == "shuffle" and not stated:
        return ()
    return stated or ((end,) if end else ())


def origin(draft: Draft, clause: Mention) -> Zones:
    term, start = clause.term, _route(draft, clause)[0]
    if stated := next((names(draft, role.value) for role in term.roles if role.name == "from"), ()):
        return stated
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
    found = [zone for each in members(thing, draft) for zone in zone_of(draft, each, clause, unlike)]
    return tuple(dict.fromkeys(found)) or ((start,) if start else ())


def zone_of(draft: Draft, mention: Mention, at: Mention, unlike: Zones = ()) -> Zones:
    """Where a thing is when `at` is reached. It cannot be in `unlike`, since that is where it is going."""
    key = (mention.id, at.id)
    if key in draft.seeking:
        return ()
    draft.seeking.add(key)
    found = next(
        (each for each in _history(draft, mention, at) if each is None or (each and each[0] not in unlike)),
        (),
    )
    draft.seeking.remove(key)
    return found or ()


def _history(draft: Draft, mention: Mention, at: Mention) -> Iterator[Zones | None]:
    """The places that it has been in, latest first. None is somewhere that the text does not say."""
    entity = mention.entity
    yield _stated(draft, getattr(mention.term, "filters", ()), mention)
    passed_over = []
    for clause in reversed(draft.moves):
        if not _has_happened(clause, at) or not _moves(draft, clause, entity):
            continue
        if _is_ruled_out(draft, clause, at):
            continue
        if _is_uncertain(clause, at):
            passed_over.append(clause)
        elif clause.term.verb == "leave":
            yield None
        elif clause.term.verb == "search":
            yield origin(draft, clause)
        else:
            yield destination(draft, clause)
    yield _at_first(draft, entity, at)
    for clause in passed_over:
        yield destination(draft, clause)


def _has_happened(clause: Mention, at: Mention) -> bool:
    term, scope = clause.term, clause.scope
    if clause is at or scope.setting in ("rule", "relative", "duration") or getattr(term, "mood", None):
        return False
    if scope.quote is not at.scope.quote or (scope.setting == "condition" and term.verb in ("enter", "cast")):
        return False
    if scope.ability != at.scope.ability:
        thing = clause.parts.get("object")
        return scope.setting != "event" and bool(thing and type(thing.entity.term) is not m.This)
    if scope.setting == "event" and at.scope.setting != "event" and scope.branch[-1:] == at.scope.branch[-1:]:
        return not (scope.branch and scope.branch[-1][0].type == "as_it_happens" and term.verb != "enter")
    if clause.parts.get("object") and scope.line == at.scope.line and at.is_clause:
        # A fronted clause widens a verb's span, so go by what it acts on.
        mine, theirs = clause.parts["object"].node, at.parts.get("object", at).node
        return mine.end <= theirs.start and clause not in at.ancestors()
    return clause.is_before(at)


def _moves(draft: Draft, clause: Mention, entity: Mention) -> bool:
    if clause is entity:
        return True
    thing = moved(draft, clause)
    if thing is None:
        return False
    things = [thing.entity, *(each.entity for each in members(thing.entity, draft))]
    if type(entity.term) in (m.This, m.Host):
        return any(each.term == entity.term for each in things)
    return entity in things


def _is_ruled_out(draft: Draft, clause: Mention, at: Mention) -> bool:
    """It is in another arm, or `at` happens instead of it, or only if it did not."""
    if clause.scope.excludes(at.scope):
        return True
    for node, arm in at.scope.branch:
        pointer = draft.deciders.get(node)
        if pointer and pointer.antecedent is clause:
            is_negated = pointer.wanted == "otherwise" or "negated" in node.fields
            if pointer.wanted == "instead" or is_negated != bool(arm):
                return True
    return False


def _is_uncertain(clause: Mention, at: Mention) -> bool:
    """It hung on a condition that is over, and `at` hangs on another; or it was put off until later."""
    mine = [node for node, _ in clause.scope.branch if (node, _) not in at.scope.branch]
    theirs = [node for node, _ in at.scope.branch if (node, _) not in clause.scope.branch]
    if clause.scope.ability != at.scope.ability or not mine:
        return False
    if any(node.type in ("delayed", "replace") and "event" in node.fields for node in mine):
        return any(each.type != "did" for node in mine for each in node.children("event"))
    return any(node.type not in ("delayed", "did") and "this_way" not in node.fields for node in theirs)


def _stated(draft: Draft, filters: Iterable[Any], mention: Mention) -> Zones:
    for each in filters:
        if type(each) is m.Role and each.name == "zone":
            return names(draft, each.value)
        if each in _IN_EXILE if type(each) in (m.State, m.Trait) else False:
            return ("exile",)
        if type(each) is m.And and (found := _stated(draft, each.items, mention)):
            return found
    return ()


def _at_first(draft: Draft, entity: Mention, at: Mention) -> Zones:
    term = entity.term
    kind = type(term)
    if kind is m.This:
        return _own_zone(draft, entity, at)
    if kind is m.Zone:
        return term.names if term.names != ("pile",) else _zone_of_piles(draft, at)
    if kind is m.Do or kind is m.Happens:
        facts = draft.verb(entity).facts
        zone = facts.get("yields_in") or _ZONE_OF_SORT.get(facts.get("yields", ""))
        if term.verb == "copy" and (original := entity.parts.get("object")):
            return zone_of(draft, original, entity)
        return (zone,) if zone else ()
    if kind is m.Keyword:
        return ("exile",) if "exile" in draft.done_by_keyword(term) else ("graveyard",)
    if kind in (m.Both, m.Either):
        inner = [each for each in members(entity, draft) if each is not entity]
        return tuple(dict.fromkeys(zone for each in inner for zone in zone_of(draft, each, at)))
    if kind is m.Rest:
        whole = draft.mention_of(term.of)
        return zone_of(draft, whole, at) if whole else ()
    return described_zone(draft, term.filters, entity, at) if kind in (m.Objects, m.Host) else ()


def described_zone(draft: Draft, filters: tuple[Any, ...], entity: Mention, at: Mention) -> Zones:
    if stated := _stated(draft, filters, entity):
        return stated
    for each in filters:
        if type(each) is m.Role and each.name == "among" and (whole := draft.mention_of(each.value)):
            if found := zone_of(draft, whole, at):
                return found
        elif type(each) is m.Role and each.name == "position":
            return ("library",)
        elif type(each) is m.That and (found := _after(draft, each.clause)):
            return found
        elif type(each) is m.Trait and each in _IN_A_GRAVEYARD:
            return ("graveyard",)
    options = next((each.options for each in filters if type(each) is m.Or), ())
    if any(_stated(draft, [each], entity) for each in options):
        own = tuple(each for each in filters if type(each) is not m.Or)
        return tuple(
            dict.fromkeys(z for each in options for z in described_zone(draft, (each, *own), entity, at))
        )
    sorts = described_sorts(draft, filters)
    if "card" in sorts:
        return _implied_for_a_card(draft, entity) if len(sorts) == 1 else ()
    return tuple(dict.fromkeys(zone for sort, zone in _ZONE_OF_SORT.items() if sort in sorts))


def _after(draft: Draft, statement: Any) -> Zones:
    """Where "cards milled this way" or "cards revealed this way" are."""
    clause = draft.mention_of(statement)
    if not clause or not clause.is_clause or not (statement.is_past or statement.is_passive):
        return ()
    if statement.verb in ("cast", "enter", "play") or m.Gap() not in (statement.subject, statement.object):
        return ()
    if clause in draft.moves and statement.verb != "search":
        return destination(draft, clause) if moved(draft, clause) is described_by(clause) else ()
    earlier = clause.parts["this_way"].antecedent if "this_way" in clause.parts else None
    thing = earlier.parts.get("object") if earlier else None
    return zone_of(draft, thing, earlier) if thing and earlier else ()


def _implied_for_a_card(draft: Draft, card: Mention) -> Zones:
    """A card that is revealed or chosen with no zone named is among those that were last looked at."""
    clause = card.parent
    if type(card.term) is m.Host:
        return ("graveyard",)
    if not clause or not clause.is_clause or card.role != "object":
        return ()
    if stated := next((names(draft, role.value) for role in clause.term.roles if role.name == "from"), ()):
        return stated
    if clause.term.verb not in ("reveal", "choose", "put", "exile", "find", "cast", "play"):
        return ()
    if clause.scope.setting == "duration" or clause.term.verb in ("reveal", "choose", "put"):
        for earlier in reversed(draft.mentions[: card.id]):
            thing = earlier.parts.get("object") if earlier.is_clause and earlier is not clause else None
            if (
                thing
                and earlier.term.verb in ("reveal", "look_at", "exile")
                and earlier.scope.ability == card.scope.ability
            ):
                return zone_of(draft, thing, card)
    return ()


def _zone_of_piles(draft: Draft, at: Mention) -> Zones:
    for earlier in reversed(draft.mentions[: at.id - 1]):
        if earlier.is_clause and earlier.term.verb in ("separate", "exile") and "object" in earlier.parts:
            return destination(draft, earlier) or zone_of(draft, earlier.parts["object"], earlier)
    return ()


def _own_zone(draft: Draft, this: Mention, at: Mention) -> Zones:
    """An ability works from the zone that it says the card is in or leaves (Comprehensive Rules 113.6)."""
    for clause in draft.mentions:
        if (
            clause.is_clause
            and clause.scope.ability == at.scope.ability
            and clause.scope.quote is at.scope.quote
        ):
            thing = clause.parts.get("subject" if clause.term.verb == "be" else "object")
            if thing and type(thing.entity.term) is m.This:
                role = "zone" if clause.term.verb == "be" else "from"
                stated = next(
                    (names(draft, each.value) for each in clause.term.roles if each.name == role), ()
                )
                if (
                    stated
                    and (clause.term.verb == "be" or type(clause.term) is m.Do)
                    and not clause.is_after(at)
                ):
                    return stated
    if draft.is_spell and not this.scope.quote:
        return ("stack",)
    words = draft.words(this).lower()
    return () if words == "this card" else ("stack",) if words == "this spell" else ("battlefield",)
