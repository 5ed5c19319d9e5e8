"""Trees, and how the winning match becomes one."""

from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Any, NamedTuple, Union

from cardlex.parser.codegen import handed_on, has_part
from cardlex.parser.linking import Production, Symbol
from cardlex.parser.notation import Atom, Place

Value = Union["Node", Atom]
Match = tuple[Any, ...]  # see codegen.py
Visit = tuple[int, Match]  # a symbol that was asked for, and what it matched
_Fields = list[tuple[str, Value]]


class Token(NamedTuple):
    spellings: tuple[str, ...]  # the words of the grammar that it may be, its plainest first
    start: int
    end: int


class Node:
    """A typed part of a tree. `start` and `end` are character offsets, equal where no word says it."""

    __slots__ = ("end", "fields", "parts", "rule", "start", "type")

    def __init__(self, type: str, rule: str = "", start: int = 0, end: int = 0) -> None:
        self.type, self.rule, self.start, self.end = type, rule, start, end
        self.fields: dict[str, list[Value]] = {}  # change it only through add and remove
        self.parts: list[tuple[str, Node]] = []  # the fields' values that are nodes, with their labels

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


class _Plan(NamedTuple):
    """A production, worked out once for building."""

    steps: list[
        tuple[int, str | None, Any]
    ]  # (part's index, label, symbol); (0, label, constant); (-1, ..) a word
    rule: str
    node: str | None
    atom: Atom | None


class TreeBuilder:
    def __init__(self, symbols: list[Symbol], productions: list[Production]) -> None:
        self._symbols = symbols
        self._plans = [self._plan(production) for production in productions]
        self.sources = cache(self._sources)
        self._rules: list[dict[int | None, tuple[str, ...]]] = [{} for _ in symbols]

    def _plan(self, production: Production) -> _Plan:
        steps: list[tuple[int, str | None, Any]] = []
        parts = count(4)
        for step in production.steps:
            if step.symbol is None:
                steps.append((0, step.label, step.constant))
            elif has_part(step, self._symbols):
                steps.append((next(parts), step.label, step.symbol))
            elif not step.mark:
                steps.append((-1, None, None))
        return _Plan(steps, production.rule, production.source.node, production.source.atom)

    def build(
        self, match: Match, tokens: Sequence[Token], fields: _Fields, visits: list[Visit]
    ) -> list[Value]:
        """A match's values. Fields that find no node here are added to `fields`, for the rule above."""
        steps, rule, node_type, atom = self._plans[match[2]]
        values: list[Value] = []
        own = len(fields)
        at = match[3]
        for index, label, symbol in steps:
            if index < 0:
                at += 1
                continue
            if index == 0:
                fields.append((label, symbol))  # type: ignore[arg-type]
                continue
            part = match[index]
            found: Sequence[Value] = ()
            if len(part) > 2:
                visits.append((symbol, part))
                if part[2] is not None:
                    found = self.build(part, tokens, fields, visits)
                elif type(part[4]) is dict:
                    fields += part[4].items()
                else:
                    found = part[4:]
            elif part[0] == at:  # an option that is absent
                continue
            if label is None:
                values += found
            elif label != "_":  # "_" says that the value makes no difference
                for value in found:
                    fields.append((label, value))
                if not found and part[0] > at:
                    fields.append((label, "_".join([token.spellings[0] for token in tokens[at : part[0]]])))
            at = part[0]

        if atom is not None:
            return [atom]
        if node_type is not None:
            node = Node(node_type, rule)
        elif len(fields) > own and len(values) == 1 and isinstance(values[0], Node):
            node = values[0]
        else:
            return values
        for label, value in fields[own:]:
            node.add(label, value)
        del fields[own:]
        node.start, node.end = _span(match, tokens)
        return [node]

    def rules(self, visits: list[Visit]) -> set[str]:
        names: list[str] = []
        for symbol, match in visits:
            known = self._rules[symbol]
            if match[2] not in known:
                known[match[2]] = tuple(rule for rule, _ in self.sources(symbol, match[2]))
            names += known[match[2]]
        return set(names)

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
        self._builder, self._tokens = builder, tokens
        self._visits: list[Visit] = [(symbol, match)]
        self.values = builder.build(match, tokens, [], self._visits)

    def rules(self) -> set[str]:
        return self._builder.rules(self._visits)

    def uses(self) -> list[Use]:
        return [
            Use(rule, place, *_span(match, self._tokens))
            for symbol, match in self._visits
            for rule, place in self._builder.sources(symbol, match[2])
        ]
