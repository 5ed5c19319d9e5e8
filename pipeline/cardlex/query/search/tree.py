"""The query tree that both spellings become, and the error that points into a query."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cardlex.common.errors import CardlexError
from cardlex.common.terminal import printable

_CONTEXT = 60  # characters shown on each side of a mistake


@dataclass(frozen=True)
class Term:
    key: str  # the first spelling in keys.KEYS, or one that only a sigil has
    operator: str  # one of : = != < <= > >=
    value: str
    start: int  # where the value stands in the query
    end: int
    is_regex: bool = False
    is_sigil: bool = False
    at_start: bool = False  # ^value
    at_end: bool = False  # value$
    ending: str | None = None  # how the same subtype must end, as in **^go,n$


@dataclass(frozen=True)
class Not:
    part: "Node"


@dataclass(frozen=True)
class InAbility:
    part: "Node"


@dataclass(frozen=True)
class And:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["Node", ...]


Node = Term | Not | InAbility | And | Or


@dataclass(frozen=True)
class Query:
    tree: Node | None  # None where there is no condition, which every card meets
    output: tuple[Term, ...]  # order, direction and columns


def terms_of(node: Node, is_negated: bool = False) -> Iterator[tuple[Term, bool]]:
    """Each term, and whether it stands under an odd number of negations."""
    if isinstance(node, Term):
        yield node, is_negated
    elif isinstance(node, And | Or):
        for part in node.parts:
            yield from terms_of(part, is_negated)
    else:
        yield from terms_of(node.part, is_negated != isinstance(node, Not))


class QueryError(CardlexError):
    """A query that cannot be run. `query[start:end]` is the place."""

    def __init__(self, problem: str, query: str, start: int, end: int) -> None:
        super().__init__(problem, query, start, end)
        self.problem, self.query, self.start, self.end = problem, query, start, end

    def __str__(self) -> str:
        end = min(self.end, self.start + _CONTEXT)
        before = ("…" if self.start > _CONTEXT else "") + self.query[: self.start][-_CONTEXT:]
        after = self.query[end : end + _CONTEXT] + ("…" if len(self.query) > end + _CONTEXT else "")
        before, place, after = map(_on_one_line, (before, self.query[self.start : end], after))
        caret = " " * _width(before) + "^" * max(_width(place), 1)
        return f"{self.problem}\n  {before}{place}{after}\n  {caret}"


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known spelling that a typist most likely meant."""
    from difflib import SequenceMatcher

    from rapidfuzz.distance import OSA

    word = word.lower()
    # Edit distance finds slips; of equally near spellings, the one that starts alike is likelier.
    scores = [
        (OSA.normalized_similarity(word, each.lower()), each[:1].lower() == word[:1], each) for each in known
    ]
    if scores and (best := max(scores))[0] >= 0.6:
        return best[2]
    # A part of a longer name: "damage" for deal_damage, "enter" for enters.
    parts = [(SequenceMatcher(None, word, each.lower()).ratio(), each) for *_, each in scores]
    return max(parts)[1] if parts and max(parts)[0] >= 0.55 else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence to add to an error, with its leading space."""
    suggestion = nearest(word, known)
    return f" Did you mean {suggestion}?" if suggestion else otherwise and f" {otherwise}"


def _on_one_line(text: str) -> str:
    text = "".join(" " if character.isspace() else character for character in text)
    return printable(text).encode(errors="backslashreplace").decode()


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))
