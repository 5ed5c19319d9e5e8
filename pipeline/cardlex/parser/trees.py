"""Trees, and how the winning match becomes one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Union

from cardlex.parser.codegen import has_part
from cardlex.parser.linking import Production, Symbol
from cardlex.parser.notation import Atom, Place

Value = Union["Node", Atom]
Match = tuple[Any, ...]  # see codegen.py
_Fields = list[tuple[str, Value]]


class Token(NamedTuple):
    spellings: tuple[str, ...]  # the words of the grammar that it may be, its plainest first
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Node:
    """A typed part of a tree. `start` and `end` are character offsets, equal where no word says it."""

    type: str
    fields: dict[str, list[Value]]
    rule: str
    start: int
    end: int

    def get(self, label: str) -> Value | None:
        """The first value of a field."""
        values = self.fields.get(label)
        return values[0] if values else None

    def child(self, label: str) -> "Node | None":
        value = self.get(label)
        return value if isinstance(value, Node) else None

    def children(self, *labels: str) -> list["Node"]:
        """The nodes in these fields."""
        return [each for label in labels for each in self.fields.get(label, ()) if isinstance(each, Node)]

    def labelled_children(self) -> list[tuple[str, "Node"]]:
        return [
            (label, each) for label, values in self.fields.items() for each in values if type(each) is Node
        ]

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += [child for _, child in reversed(node.labelled_children())]


class Use(NamedTuple):
    """An alternative or word list that a parse went through, and the characters that it covered."""

    rule: str
    place: Place
    start: int
    end: int


class TreeBuilder:
    def __init__(self, symbols: list[Symbol], tokens: Sequence[Token]) -> None:
        self.symbols, self.tokens = symbols, tokens
        self.uses: list[Use] = []

    def span(self, first: int, after: int) -> tuple[int, int]:
        if after > first:
            return self.tokens[first].start, self.tokens[after - 1].end
        edge = self.tokens[first].start if first < len(self.tokens) else self.tokens[-1].end if first else 0
        return edge, edge

    def build(self, match: Match) -> tuple[list[Value], _Fields]:
        """What a match hands to the rule above: values, and fields that have not yet found their node."""
        production: Production = match[2]
        values, fields = self._collect(match)
        source = production.source
        start, end = self.span(match[3], match[0])
        if not production.is_group:
            self.uses.append(Use(production.rule, source.place, start, end))
        if source.atom is not None:
            return [source.atom], fields
        if source.node is not None:
            values = [Node(source.node, {}, production.rule, start, end)]
        if fields and len(values) == 1 and isinstance(node := values[0], Node):
            for label, value in fields:
                node.fields.setdefault(label, []).append(value)
            node.start, node.end = start, end
            return values, []
        return values, fields

    def _collect(self, match: Match) -> tuple[list[Value], _Fields]:
        values: list[Value] = []
        fields: _Fields = []
        at, index = match[3], 4
        for step in match[2].steps:
            if step.symbol is None:
                fields.append((step.label, step.constant))
            elif has_part(step, self.symbols):
                part = match[index]
                found, loose = self._part(part, self.symbols[step.symbol])
                if step.label is None:
                    values += found
                elif step.label == "_":
                    pass  # the grammar says that this value makes no difference
                elif found:
                    fields += [(step.label, value) for value in found]
                elif part[0] > at:
                    fields.append(
                        (step.label, "_".join(token.spellings[0] for token in self.tokens[at : part[0]]))
                    )
                fields += loose
                at, index = part[0], index + 1
            elif not step.mark:
                at += 1
        return values, fields

    def _part(self, part: Match, symbol: Symbol) -> tuple[list[Value], _Fields]:
        if len(part) == 2:
            return [], []
        if part[2] is not None:
            return self.build(part)
        if symbol.kind == "list":
            self.uses.append(Use(symbol.name, symbol.place, *self.span(part[3], part[0])))
        value = part[4]
        return ([], list(value.items())) if isinstance(value, dict) else ([value], [])
