"""What a reference could stand for, and how the best of those is picked."""

from collections.abc import Callable, Iterable, Iterator

from cardlex.meaning import model as m
from cardlex.meaning import zones
from cardlex.meaning.bind.salience import clause_of, visible
from cardlex.meaning.draft import LISTS, Draft, Mention
from cardlex.meaning.sorts import NONE, PLAYER, Sorts, members, sorts_of
from cardlex.meaning.vocabulary import THINGS, UNDECLARED

Scored = Iterable[tuple[float, Mention]]

_OF_THINGS = frozenset({"", "it", "they", "that"})
_MOVABLE = THINGS - {"ability"}


class AmbiguousError(Exception):
    """Two readings are as good as each other."""


def _rank(scored: tuple[float, Mention]) -> tuple[float, int, int]:
    score, mention = scored
    return score, mention.scope.line, mention.node.start


def best(scored: Scored) -> Mention | None:
    """Of equals, the latest."""
    ranked = sorted(scored, key=_rank, reverse=True)
    return ranked[0][1] if ranked else None


def only_best(fitting: list[Mention], score: Callable[[Mention], float]) -> Mention | None:
    """As `best`, but in "tap target artifact and target land", neither is "it" more than the other."""
    if len(fitting) < 2:
        return fitting[0] if fitting else None
    ranked = sorted(zip(map(score, fitting), fitting, strict=True), key=_rank, reverse=True)
    (highest, first), (next_highest, second) = ranked[:2]
    if highest == next_highest and first.entity is not second.entity:
        is_one_list = first.parent and first.parent is second.parent and type(first.parent.term) is m.Both
        if is_one_list:
            raise AmbiguousError
    return first


def things(draft: Draft, pointer: Mention) -> list[Mention]:
    """What a noun phrase could point to: phrases, and clauses that yield what they do not name."""
    found = []
    for each in visible(draft, pointer):
        kind = type(each.entity.term)
        if kind is m.You:
            continue
        if each.is_clause:
            if not _yields_unnamed(each):
                continue
        elif (
            (each.wanted not in _OF_THINGS and each.wanted not in draft.vocabulary["references"])
            or (each.node.end == each.node.start and not _may_be_unspoken(each, pointer))
            or (kind in LISTS and _is_never_pointed_to(draft, each.entity))
            or (each.role == "object" and _is_yet_to_be_made(each, pointer))
        ):
            continue
        if not pointer.is_inside(each):  # in "the top X cards, where X is its power", not those cards
            found.append(each)
    return found


def _may_be_unspoken(mention: Mention, pointer: Mention) -> bool:
    """The card itself is unspoken in {T}, and a player in "each upkeep"."""
    return type(mention.term) is m.Players or (type(mention.term) is m.This and pointer.wanted == "it")


def _yields_unnamed(clause: Mention) -> bool:
    """ "Mill three cards" and "copy that spell" bring about things that no phrase describes."""
    if clause.term.verb == "paired":  # "both creatures" are the pair
        return clause.scope.setting == "condition"
    if "yields" not in clause.verb.facts or clause.scope.setting not in ("effect", "cost", "event"):
        return False
    return "object" not in clause.parts or clause.term.verb in ("copy", "amass", "meld")


def _is_never_pointed_to(draft: Draft, group: Mention) -> bool:
    """The options of a vote are no things, and "you or a creature you control" would be "you"."""
    term = group.term
    if type(term) is m.Either and type(term.options[0]) in (m.Named, m.Word, int):
        return True
    return any(type(each.term) is m.You for each in members(group, draft))


def _is_yet_to_be_made(token: Mention, pointer: Mention) -> bool:
    """In "create a token for each counter on it" or "... if it attacked", the token cannot be "it"."""
    maker = token.parent
    if not maker or not maker.is_clause or maker.term.verb != "create_token":
        return False
    if pointer.scope.line != maker.scope.line or any(map(is_an_exception, pointer.ancestors())):
        return False
    return token.node.end < pointer.node.end and (
        pointer.node.end <= maker.node.end or pointer.is_inside(maker)
    )


def enclosing(pointer: Mention) -> Iterator[Mention]:
    """The described things and players that a reference is part of, innermost first."""
    return (
        each
        for each in pointer.ancestors()
        if type(each.term) in (m.Objects, m.Players)
        and each.node.start < pointer.node.start  # not "its source"
    )


def sorts_now(draft: Draft, mention: Mention, pointer: Mention) -> Sorts:
    """A creature that has died is a card."""
    sorts = sorts_of(draft, mention)
    if not draft.moves or sorts.isdisjoint(_MOVABLE):
        return sorts
    now = sorts & PLAYER
    for zone in zones.zone_of(draft, mention, pointer):
        now |= draft.vocabulary["zones"].get(zone, UNDECLARED).sorts.get("holds", NONE)
    return now or sorts


def is_taken_singly(draft: Draft, mention: Mention, pointer: Mention) -> bool:
    """Several are "it", one at a time: "each of those creatures deals damage equal to its power"."""
    if mention.role == "each":
        return True
    if mention.scope.sentence != pointer.scope.sentence:
        return False
    clause = clause_of(pointer)
    start = mention.node.start
    said = draft.lines[mention.scope.line][max(start - len("each of "), 0) : start + len("each of ")]
    is_each = "each of " in said.lower() or draft.words(mention).lower().startswith("each ")
    return is_each or bool(clause and "each" in clause.term.traits)


def is_repeated(mention: Mention) -> bool:
    """ "Each player exiles a card" exiles several."""
    clause = clause_of(mention)
    if clause is None:
        return False
    counts = (getattr(each.term, "count", None) for each in clause.parts.values())
    return any(type(count) is m.Every for count in counts) or clause.scope.is_looped or _is_of_each(mention)


def _is_of_each(mention: Mention) -> bool:
    return any("all" in node.fields and node.type == "player" for node in mention.node.walk())


def takes_part(draft: Draft, entity: Mention, clause: Mention, pointer: Mention) -> bool:
    """It has another main part in the pointer's own clause."""
    for role, other in clause.parts.items():
        is_other = other is not pointer and role in ("subject", "object", "to", "by")
        if is_other and other.entity.is_the_same(entity) and not pointer.is_inside(other):
            return True
    return False


def is_an_exception(clause: Mention) -> bool:
    """It follows the "except" of a copy, and so is not done by anyone."""
    if not clause.parent or "exception" not in clause.parent.node.fields:
        return False
    return any(each.start < clause.node.end <= each.end for each in clause.parent.node.children("exception"))
