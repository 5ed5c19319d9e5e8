"""What is done to a thing must be possible in the zone that the text has taken it to."""

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.vocabulary import UNDECLARED
from cardlex.meaning.zones import zone_of

# The part that must be on the battlefield. Other verbs make do with what a thing last was.
_NEED_A_PERMANENT = dict.fromkeys(("tap", "untap", "destroy", "sacrifice", "regenerate", "goad"), "object")
_NEED_A_PERMANENT |= dict.fromkeys(("pump", "fight", "phase_out"), "subject")
_NEED_A_PERMANENT |= {"put_counter": "object", "gain_ability": "subject", "create_token": "attached_to"}
_MOVES = ("put", "return", "exile")
WITH_WHEREABOUTS = frozenset({*_NEED_A_PERMANENT, *_MOVES})
_NEVER_OF_A_SPELL = ("tap", "untap", "destroy", "regenerate", "create_token")
_OFF_THE_BATTLEFIELD = frozenset({"hand", "library", "graveyard", "exile"})
NEEDS_A_ZONE = "a card needs the zone that it is in"
_CARD = m.Noun("card")
_DESCRIBE_ONLY = (m.Noun, m.CardType, m.Subtype, m.Supertype, m.Color, m.Or, m.Not, m.Compare)


def check_whereabouts(draft: Draft, clause: Mention) -> None:
    term = clause.term
    if term.verb in _MOVES:
        if not term.from_zones and (reason := _why_it_cannot_move(draft, clause)):
            draft.report(clause.node, reason, clause.scope)
        return
    thing = clause.parts.get(_NEED_A_PERMANENT[term.verb])
    if term.verb == "create_token" and "object" in clause.parts:
        thing = clause.parts["object"].parts.get("attached_to") or thing
    may_have_moved = thing and (thing.antecedent or (draft.moves and type(thing.term) is m.This))
    if thing and may_have_moved and _is_for_a_permanent(draft, clause) and _has_left(draft, thing, clause):
        draft.report(thing.node, "it is not on the battlefield by then", clause.scope)


def _is_for_a_permanent(draft: Draft, clause: Mention) -> bool:
    """Some counters and keywords suit a card in any zone."""
    term = clause.term
    if term.verb == "put_counter":
        kinds = getattr(clause.parts["counters"].term, "kinds", ()) if "counters" in clause.parts else ()
        return any("/" in kind for kind in kinds)
    if term.verb == "gain_ability":
        keywords = draft.vocabulary["keywords_on_cards"]
        names = (each.value.name.replace(" ", "_") for each in term.roles if type(each.value) is m.Keyword)
        return any(
            keywords.get(name, UNDECLARED).facts.get("on") in ("Creature", "Permanent") for name in names
        )
    return True


def _has_left(draft: Draft, thing: Mention, clause: Mention) -> bool:
    if "perpetual" in draft.lines[clause.scope.line]:
        return False
    zones = zone_of(draft, thing, clause)
    if zones == ("stack",):  # a spell may be promised what it will have as a permanent
        return clause.term.verb in _NEVER_OF_A_SPELL
    if not zones and type(thing.term) is m.This:
        event = getattr(draft.abilities[clause.scope.ability][1], "event", None)
        has_left = type(event) is m.Happens and event.verb == "leave" and type(event.subject) is m.This
        zones = tuple(_OFF_THE_BATTLEFIELD) if has_left and not clause.scope.quote else ()
    if not zones or not _OFF_THE_BATTLEFIELD.issuperset(zones):
        return False
    return not any(each.term.to_zones == ("battlefield",) and each.is_before(clause) for each in draft.moves)


def _why_it_cannot_move(draft: Draft, clause: Mention) -> str | None:
    """For a move that no starting zone was found for."""
    thing = clause.parts.get("object")
    if thing is None:
        return None
    if thing.antecedent or type(thing.term) is m.This:
        return "it is put where it already is" if _has_stayed(draft, thing, clause) else None
    return NEEDS_A_ZONE if is_a_card_from_nowhere(draft, thing) else None


def is_a_card_from_nowhere(draft: Draft, thing: Mention) -> bool:
    term = thing.term
    return (
        type(term) is m.Objects
        and bool(term.count)
        and _CARD in term.filters
        and all(type(each) in _DESCRIBE_ONLY or each == m.Trait("random") for each in term.filters)
        and "instead" not in draft.lines[thing.scope.line]
    )


def _has_stayed(draft: Draft, thing: Mention, clause: Mention) -> bool:
    """It was seen where it is going, and nothing in the ability can have taken it away since."""
    entity, there = thing.entity, clause.term.to_zones
    own = [each for each in draft.clauses if each.scope.ability == clause.scope.ability]
    earlier = [each for each in own if each in draft.moves and each.is_before(clause)]
    if there == ("library",) or any(each.term.to_zones != there for each in earlier):
        return False
    if type(entity.term) is not m.This:
        is_placed = entity.scope.setting == "effect" and bool(
            earlier or getattr(entity.term, "is_target", False)
        )
        return is_placed and zone_of(draft, thing, clause) == there
    is_activated = type(draft.abilities[clause.scope.ability][1]) is m.Activated and not clause.scope.branch
    is_called_a_permanent = is_activated and draft.words(thing).startswith("this ")
    if there != ("battlefield",) or "card" in draft.words(thing):
        return False
    return is_called_a_permanent or any(
        each.scope.setting == "event"
        and each.scope.quote is clause.scope.quote
        and each.term.verb in ("enter", "attack", "block")
        and type(each.term.subject) is m.This
        for each in own
    )
