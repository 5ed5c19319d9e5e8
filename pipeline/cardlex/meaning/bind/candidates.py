"""What a reference could stand for, and how the best of those is picked."""

from collections.abc import Iterable, Iterator

from cardlex.meaning import model as m
from cardlex.meaning import zones
from cardlex.meaning.bind.salience import standing, visible
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.sorts import PLAYER, Sorts, members, sorts_of
from cardlex.meaning.vocabulary import THINGS

Scored = Iterable[tuple[float, Mention]]


class AmbiguousError(Exception):
    """Two readings are as good as each other."""


def _ranked(scored: Scored) -> list[tuple[float, Mention]]:
    return sorted(scored, key=lambda pair: (pair[0], pair[1].scope.line, pair[1].node.start), reverse=True)


def best(scored: Scored) -> Mention | None:
    """Of equals, the latest."""
    return next((mention for _, mention in _ranked(scored)), None)


def only_best(scored: Scored) -> Mention | None:
    """As `best`, but in "tap target artifact and target land", neither is "it" more than the other."""
    ranked = _ranked(scored)
    if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
        first, second = ranked[0][1], ranked[1][1]
        is_one_list = first.parent and first.parent is second.parent and type(first.parent.term) is m.Both
        if is_one_list and first.entity is not second.entity:
            raise AmbiguousError
    return ranked[0][1] if ranked else None


def things(draft: Draft, pointer: Mention) -> Iterator[Mention]:
    """What a noun phrase could point to: phrases, and clauses that yield what they do not name."""
    own = set(pointer.ancestors())  # in "the top X cards, where X is its power", not those cards
    for each in visible(draft, pointer):
        if each in own:
            continue
        if each.is_clause:
            if _yields_unnamed(draft, each):
                yield each
        elif each.wanted in ("", "it", "they", "that") or each.wanted in draft.vocabulary["references"]:
            # The card itself is unspoken in {T}, and a player in "each upkeep".
            is_unspoken = each.node.end == each.node.start and type(each.term) is not m.Players
            is_within_reach = not is_unspoken or (type(each.term) is m.This and pointer.wanted == "it")
            if (
                is_within_reach
                and not _is_never_pointed_to(draft, each)
                and not _is_yet_to_be_made(each, pointer)
            ):
                yield each


def _yields_unnamed(draft: Draft, clause: Mention) -> bool:
    """ "Mill three cards" and "copy that spell" bring about things that no phrase describes."""
    if clause.term.verb == "paired":  # "both creatures" are the pair
        return clause.scope.setting == "condition"
    if "yields" not in clause.verb.facts or clause.scope.setting not in ("effect", "cost", "event"):
        return False
    return "object" not in clause.parts or clause.term.verb in ("copy", "amass", "meld")


def _is_never_pointed_to(draft: Draft, mention: Mention) -> bool:
    """The options of a vote are no things, and "you or a creature you control" would be "you"."""
    term = mention.entity.term
    if type(term) is m.Either and type(term.options[0]) in (m.Named, m.Word, int):
        return True
    return any(type(each.term) is m.You for each in members(mention.entity, draft))


def _is_yet_to_be_made(token: Mention, pointer: Mention) -> bool:
    """In "create a token for each counter on it" or "... if it attacked", the token cannot be "it"."""
    maker = token.parent
    if token.role != "object" or not maker or not maker.is_clause or maker.term.verb != "create_token":
        return False
    if pointer.scope.line != maker.scope.line or any(map(is_an_exception, pointer.ancestors())):
        return False
    return token.node.end < pointer.node.end and (
        pointer.node.end <= maker.node.end or maker in pointer.ancestors()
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
    if sorts.isdisjoint(THINGS - {"ability"}) or not draft.moves:
        return sorts
    declared = draft.vocabulary["zones"]
    now = [
        declared[zone].sorts.get("holds")
        for zone in zones.zone_of(draft, mention, pointer)
        if zone in declared
    ]
    return frozenset().union(*filter(None, now)) | (sorts & PLAYER) or sorts


def is_taken_singly(draft: Draft, mention: Mention, pointer: Mention) -> bool:
    """Several are "it", one at a time: "each of those creatures deals damage equal to its power"."""
    if mention.role == "each":
        return True
    if mention.scope.sentence != pointer.scope.sentence:
        return False
    clause = standing(pointer).clause
    start = mention.node.start
    said = draft.lines[mention.scope.line][max(start - len("each of "), 0) : start + len("each of ")]
    is_each = "each of " in said.lower() or draft.words(mention).lower().startswith("each ")
    return is_each or bool(clause and "each" in clause.term.traits)


def is_repeated(mention: Mention) -> bool:
    """ "Each player exiles a card" exiles several."""
    clause = standing(mention).clause
    if clause is None:
        return False
    counts = (getattr(each.term, "count", None) for each in clause.parts.values())
    return any(type(count) is m.Every for count in counts) or clause.scope.is_looped or _is_of_each(mention)


def _is_of_each(mention: Mention) -> bool:
    return any("all" in node.fields and node.type == "player" for node in mention.node.walk())


def takes_part(draft: Draft, entity: Mention, clause: Mention, pointer: Mention) -> bool:
    """It has another main part in the pointer's own clause."""
    for role in ("subject", "object", "to", "by"):
        other = clause.parts.get(role)
        if other is None or other is pointer or other in pointer.ancestors():
            continue
        if other.entity is entity or (
            type(entity.term) in (m.This, m.Host) and other.entity.term == entity.term
        ):
            return True
    return False


def is_an_exception(clause: Mention) -> bool:
    """It follows the "except" of a copy, and so is not done by anyone."""
    exceptions = clause.parent.node.children("exception") if clause.parent else ()
    return any(each.start < clause.node.end <= each.end for each in exceptions)
