"""The query tree that both spellings become."""

from collections.abc import Iterator
from dataclasses import dataclass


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
    output: tuple[Term, ...]  # the terms of keys.OUTPUT_KEYS, such as order:


def terms_of(node: Node, is_negated: bool = False) -> Iterator[tuple[Term, bool]]:
    """Each term, and whether it stands under an odd number of negations."""
    if isinstance(node, Term):
        yield node, is_negated
    elif isinstance(node, And | Or):
        for part in node.parts:
            yield from terms_of(part, is_negated)
    else:
        yield from terms_of(node.part, is_negated != isinstance(node, Not))
