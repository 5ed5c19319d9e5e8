"""How the winning match becomes a tree. Each production gets a generated function, on its first use.

`build(match, tokens, fields, rules)` returns the match's values. It adds the fields that find no node to
`fields`, for the rule above, and the names of the rules below it to `rules`.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from cardlex.engine.codegen import has_part
from cardlex.engine.linking import Production, Step, Symbol
from cardlex.engine.notation import Place
from cardlex.engine.shapes import Blanks
from cardlex.engine.trees import Match, Node, Token, Use, Value

_Fields = list[tuple[str, Value]]
_Values = tuple[Value, ...]
_Build = Callable[[Match, Sequence[Token], _Fields, list[str]], _Values]


class _Ways(dict[int | None, tuple[_Build, tuple[str, ...]]]):
    """For one symbol, by a match's production: what builds it, and the rules that it went through."""

    def __init__(self, builder: "TreeBuilder", symbol: int) -> None:
        self._builder, self._symbol = builder, symbol

    def __missing__(self, production: int | None) -> tuple[_Build, tuple[str, ...]]:
        build = _leaf if production is None else self._builder.function(production)
        rules = tuple({rule for rule, _ in self._builder.sources(self._symbol, production)})
        self[production] = build, rules
        return build, rules


class TreeBuilder:
    def __init__(self, symbols: list[Symbol], productions: list[Production]) -> None:
        self._symbols, self._productions = symbols, productions
        self._rule_of = [number for number, symbol in enumerate(symbols) for _ in symbol.productions]
        self._scope: dict[str, Any] = {
            "Node": Node,
            "filled": _filled,
            "passed_on": _passed_on,
            "said": _said,
        }
        self._ways_down = cache(self._find_ways_down)
        self.function = cache(self._function)

    def ways(self, symbol: int) -> _Ways:
        if (name := f"ways_{symbol}") not in self._scope:
            self._scope[name] = _Ways(self, symbol)
        ways: _Ways = self._scope[name]
        return ways

    def visits(self, symbol: int, match: Match) -> Iterator[tuple[int, Match]]:
        """Each symbol that a match asked for, with what it matched."""
        yield symbol, match
        if match[2] is not None:
            for number, part in zip(self._asked_for(match[2]), match[4:], strict=True):
                if part[2:]:
                    yield from self.visits(number, part)

    def with_options(self, symbol: int, match: Match) -> Match:
        """The match with one more around it, and around its parts, wherever absent options left one out."""
        if len(match) <= 2 or match[2] is None:
            return match
        match = (*match[:4], *map(self.with_options, self._asked_for(match[2]), match[4:]))
        for production in reversed(self._way_down(symbol, match[2])):
            if len(production.steps) > 1:
                parts = [() if step.mark else match for step in production.steps]
                match = (match[0], match[1], production.number, match[3], *parts)
        return match

    def sources(self, number: int, production: int | None) -> list[tuple[str, Place]]:
        """The named alternatives from a symbol down to the production that matched, or its word list."""
        if production is None:
            symbol = self._symbols[number]
            return [(symbol.name, symbol.place)] if symbol.kind == "list" else []
        path = (*self._way_down(number, production), self._productions[production])
        return [(each.rule, each.source.place) for each in path if not each.is_group]

    def _asked_for(self, production: int) -> list[int]:
        steps = self._productions[production].steps
        return [step.symbol for step in steps if step.symbol is not None and has_part(step, self._symbols)]

    def _way_down(self, symbol: int, production: int) -> tuple[Production, ...]:
        return self._ways_down(symbol)[self._rule_of[production]]

    def _find_ways_down(self, symbol: int) -> dict[int, tuple[Production, ...]]:
        """For each rule whose matches this one hands on: the productions that do so."""
        ways: dict[int, tuple[Production, ...]] = {symbol: ()}
        for production in reversed(self._symbols[symbol].productions):  # of two ways, the earlier wins
            if production.inner is not None:
                ways |= {rule: (production, *way) for rule, way in self._ways_down(production.inner).items()}
        return ways

    def _function(self, number: int) -> _Build:
        production, blanks = self._productions[number], Blanks()
        source = production.source
        steps = [step for step in production.steps if step.symbol is None or has_part(step, self._symbols)]
        # Lines before and after the steps, and the list that takes their fields.
        if source.node is not None:
            node = f"Node({blanks.constant(source.node)}, {blanks.constant(production.rule)})"
            before, fields, result = ["own = []"], "own", f"filled({node}, own, match, tokens)"
        elif source.atom is not None:
            before, fields, result = [], "fields", blanks.constant((source.atom,))
        elif len(steps) > 1 and any(map(self._gives_values, steps)):
            before, fields = ["own = []"], "own"
            result = "passed_on(values, own, match, tokens, fields) if own else values"
        else:
            before, fields, result = [], "fields", "values"

        body, index = [*before, "values = ()"], 4
        for step in steps:
            if step.symbol is None:
                body.append(f"{fields}.append({blanks.constant((step.label, step.constant))})")
                continue
            lines = self._part(step.symbol, step.label, fields, blanks)
            if step.mark and lines:
                body += [f"if len(part := match[{index}]) > 2:", *(f" {line}" for line in lines)]
            elif lines:
                body += [f"part = match[{index}]", *lines]
            index += 1
        lines = [
            "def build(match, tokens, fields, rules):",
            *(f" {line}" for line in body),
            f" return {result}",
        ]
        return blanks.function(lines, f"build_{number}", f"<{source.place} {production.rule}>", self._scope)

    def _gives_values(self, step: Step) -> bool:
        return step.symbol is not None and not step.label and self._symbols[step.symbol].has_value

    def _part(self, number: int, label: str | None, fields: str, blanks: Blanks) -> list[str]:
        symbol = self._symbols[number]
        if symbol.kind == "word" and label in (None, "_"):
            return []
        if symbol.kind == "list" and label not in (None, "_"):
            return [
                f"rules.append({blanks.constant(symbol.name)})",
                f"{fields}.append(({blanks.constant(label)}, part[4]))",
            ]
        self.ways(number)
        lines = [f"build, names = {blanks.name(f'ways_{number}')}[part[2]]", "rules += names"]
        values = f"build(part, tokens, {fields}, rules)"
        if label is None and self._symbols[number].has_value:
            return [*lines, f"values += {values}"]
        if label in (None, "_"):  # "_" says that the value makes no difference
            return [*lines, values]
        field = f"({blanks.constant(label)}, value)"
        return [*lines, f"for value in {values} or said(part, tokens): {fields}.append({field})"]


def _leaf(match: Match, tokens: Sequence[Token], fields: _Fields, rules: list[str]) -> _Values:
    if type(match[-1]) is dict:
        fields += match[4].items()
        return ()
    return match[4:]


def _said(match: Match, tokens: Sequence[Token]) -> _Values:
    """What a label takes from a match that has no value: its words, if any."""
    words = tokens[match[3] : match[0]]
    return ("_".join([token.spellings[0] for token in words]),) if words else ()


def _filled(node: Node, own: _Fields, match: Match, tokens: Sequence[Token]) -> _Values:
    fields = node.fields
    for label, value in own:  # as Node.add does, without a call for each
        if label in fields:
            fields[label].append(value)
        else:
            fields[label] = [value]
        if type(value) is Node:
            node.parts.append((label, value))
    if match[0] > match[3]:  # as `_span` does, without a call
        node.start, node.end = tokens[match[3]].start, tokens[match[0] - 1].end
    else:
        node.start, node.end = _span(match, tokens)
    return (node,)


def _passed_on(
    values: _Values, own: _Fields, match: Match, tokens: Sequence[Token], fields: _Fields
) -> _Values:
    """Fields join the one node that their production passes on. Failing that, they rise."""
    if len(values) == 1 and type(values[0]) is Node:
        return _filled(values[0], own, match, tokens)
    fields += own
    return values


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
        build, rules = builder.ways(symbol)[match[2]]
        self._rules = list(rules)
        self.values = build(match, tokens, [], self._rules)

    @property
    def match(self) -> Match:
        """With a match for every production that has options, said or not."""
        return self._builder.with_options(self._symbol, self._match)

    def rules(self) -> set[str]:
        return set(self._rules)

    def uses(self) -> list[Use]:
        return [
            Use(rule, place, *_span(match, self._tokens))
            for symbol, match in self._builder.visits(self._symbol, self._match)
            for rule, place in self._builder.sources(symbol, match[2])
        ]
