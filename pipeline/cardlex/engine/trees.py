"""Trees, and how the winning match becomes one."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from typing import Any, NamedTuple, Union

from msgspec import Struct

from cardlex.engine.codegen import handed_on, has_part
from cardlex.engine.linking import Production, Symbol
from cardlex.engine.notation import Atom, Place

Value = Union["Node", Atom]
Match = tuple[Any, ...]  # see codegen.py
_Fields = list[tuple[str, Value]]


class Token(NamedTuple):
    spellings: tuple[str, ...]  # the words of the grammar that it may be, its plainest first
    start: int
    end: int


class Node(Struct, eq=False):
    """A typed part of a tree. `start` and `end` are character offsets, equal where no word says it."""

    type: str
    rule: str = ""
    start: int = 0
    end: int = 0
    fields: dict[str, list[Value]] = {}  # change it only through add and remove
    parts: list[tuple[str, "Node"]] = []  # the fields' values that are nodes, with their labels

    def add(self, label: str, value: Value) -> None:
        if label in self.fields:
            self.fields[label].append(value)
        else:
            self.fields[label] = [value]
        if type(value) is Node:
            self.parts.append((label, value))

    def remove(self, label: str) -> list[Value]:
        self.parts = [part for part in self.parts if part[0] != label]
        return self.fields.pop(label, [])

    def with_fields(self, **fields: Sequence[Value]) -> "Node":
        """A copy in which these fields have other values."""
        copy = Node(self.type, self.rule, self.start, self.end)
        for label, values in {**self.fields, **fields}.items():
            for value in values:
                copy.add(label, value)
        return copy

    def get(self, label: str) -> Value | None:
        """The first value of a field."""
        return self.fields[label][0] if label in self.fields else None

    def child(self, label: str) -> "Node | None":
        if label in self.fields and type(value := self.fields[label][0]) is Node:
            return value
        return None

    def children(self, *labels: str) -> list["Node"]:
        """The nodes in these fields."""
        found = []
        for label, node in self.parts:
            if label in labels:
                found.append(node)
        return found

    def walk(self) -> list["Node"]:
        """This node and all below it, level by level."""
        nodes = [self]
        for node in nodes:
            for _, child in node.parts:
                nodes.append(child)
        return nodes


class Use(NamedTuple):
    """An alternative or word list that a parse went through, and the characters that it covered."""

    rule: str
    place: Place
    start: int
    end: int


class _RuleNames(dict[int | None, tuple[str, ...]]):
    """For one symbol: the rules that a match went through, by its production."""

    def __init__(self, builder: "TreeBuilder", symbol: int) -> None:
        self.builder, self.symbol = builder, symbol

    def __missing__(self, production: int | None) -> tuple[str, ...]:
        self[production] = tuple(rule for rule, _ in self.builder.sources(self.symbol, production))
        return self[production]


class TreeBuilder:
    def __init__(self, symbols: list[Symbol], productions: list[Production]) -> None:
        self._symbols = symbols
        self.sources = cache(self._sources)
        self.rule_names = [_RuleNames(self, number) for number in range(len(symbols))]
        self._plans = [
            (self._steps(each), each.rule, each.source.node, each.source.atom) for each in productions
        ]

    def _steps(self, production: Production) -> list[tuple[int, Any, Any]]:
        """(index in the match, label, rule names) for each part, and (0, label, value) for each constant."""
        parts = count(4)
        return [
            (0, step.label, step.constant)
            if step.symbol is None
            else (next(parts), step.label, self.rule_names[step.symbol])
            for step in production.steps
            if step.symbol is None or has_part(step, self._symbols)
        ]

    def build(self, match: Match, tokens: Sequence[Token], fields: _Fields, rules: list[str]) -> list[Value]:
        """A match's values. Fields that find no node here are added to `fields`, for the rule above."""
        steps, rule, node_type, atom = self._plans[match[2]]
        values: list[Value] = []
        own = len(fields)
        for index, label, known in steps:
            if not index:
                fields.append((label, known))
                continue
            part = match[index]
            if len(part) == 2:  # an option that is absent
                continue
            rules += known[part[2]]
            if part[2] is not None:
                found = self.build(part, tokens, fields, rules)
            elif type(part[-1]) is dict:
                fields += part[4].items()
                found = []
            else:
                found = list(part[4:])
            if label is None:
                values += found
            elif label != "_":  # "_" says that the value makes no difference
                for value in found:
                    fields.append((label, value))
                if not found and (words := tokens[part[3] : part[0]]):
                    fields.append((label, "_".join([token.spellings[0] for token in words])))

        if node_type is not None:
            node = Node(node_type, rule)
        elif atom is not None:
            return [atom]
        elif len(fields) > own and len(values) == 1 and type(values[0]) is Node:
            node = values[0]
        else:
            return values
        for label, value in fields[own:]:
            node.add(label, value)
        del fields[own:]
        node.start, node.end = _span(match, tokens)
        return [node]

    def visits(self, symbol: int, match: Match) -> Iterator[tuple[int, Match]]:
        """Each symbol that a match asked for, with what it matched."""
        yield symbol, match
        for index, _, known in self._plans[match[2]][0] if match[2] is not None else ():
            if index and len(match[index]) > 2:
                yield from self.visits(known.symbol, match[index])

    def _sources(self, symbol: int, production: int | None) -> list[tuple[str, Place]]:
        """The named alternatives from a symbol down to the production that matched, or its word list."""
        return self._path(symbol, production) or []

    def _path(self, number: int, wanted: int | None) -> list[tuple[str, Place]] | None:
        symbol = self._symbols[number]
        if symbol.kind == "list":
            return [(symbol.name, symbol.place)]
        for production in symbol.productions:
            inner = handed_on(production, self._symbols)
            below = (
                [] if production.number == wanted else None if inner is None else self._path(inner, wanted)
            )
            if below is not None:
                return below if production.is_group else [(production.rule, production.source.place), *below]
        return None


def _span(match: Match, tokens: Sequence[Token]) -> tuple[int, int]:
    after, first = match[0], match[3]
    if after > first:
        return tokens[first].start, tokens[after - 1].end
    edge = tokens[first].start if first < len(tokens) else tokens[-1].end if first else 0
    return edge, edge


class Parse:
    """A whole reading of the tokens."""

    def __init__(self, builder: TreeBuilder, symbol: int, match: Match, tokens: Sequence[Token]) -> None:
        self._builder, self._symbol, self._match, self._tokens = builder, symbol, match, tokens
        self._rules = list(builder.rule_names[symbol][match[2]])
        self.values = builder.build(match, tokens, [], self._rules)

    def rules(self) -> set[str]:
        return set(self._rules)

    def uses(self) -> list[Use]:
        return [
            Use(rule, place, *_span(match, self._tokens))
            for symbol, match in self._builder.visits(self._symbol, self._match)
            for rule, place in self._builder.sources(symbol, match[2])
        ]
