"""The decisions that a parse took, node by node, as the generator would have had to take them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import Union

from cardlex.engine.backwards.reversal import Reversal
from cardlex.engine.building import Parse
from cardlex.engine.codegen import has_part
from cardlex.engine.notation import Atom
from cardlex.engine.trees import Match, Token

_Value = Union["Built", Atom]
_Fields = list[tuple[int, str, _Value]]  # with their place in the order of saying
Decision = tuple[str, str]  # its name, and the way that was taken


@dataclass
class Built:
    """A node as the grammar built it, with the values that `_:x` drops."""

    type: str
    fields: _Fields = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)


class Retracer:
    def __init__(self, rules: Reversal) -> None:
        self._rules = rules
        self._way_down = cache(self._name_way_down)
        self._option_name = cache(lambda number, at: rules.option_name(rules.productions[number], at))
        self._places: Iterator[int] = count()

    def retrace(self, parse: Parse) -> Built:
        (root,) = self._build(parse._symbol, parse.match, parse._tokens, [], [])
        assert isinstance(root, Built)
        return root

    def _name_way_down(self, symbol: int, wanted: int) -> list[Decision]:
        rules = self._rules
        return [
            (rules.shared_name(rule), rules.name(taken)) for rule, taken in rules.way_down(symbol, wanted)
        ]

    def _build(
        self, symbol: int, match: Match, tokens: Sequence[Token], fields: _Fields, decisions: list[Decision]
    ) -> list[_Value]:
        if match[2] is None:
            return self._leaf(symbol, match, tokens, fields, decisions)
        production = self._rules.productions[match[2]]
        own_fields, own_decisions = len(fields), len(decisions)
        decisions += self._way_down(symbol, match[2])
        values: list[_Value] = []
        parts = iter(match[4:])
        for at, step in enumerate(production.steps):
            if step.symbol is None:
                assert step.label and step.constant is not None
                fields.append((next(self._places), step.label, step.constant))
            elif has_part(step, self._rules.symbols):
                part = next(parts)
                if step.mark:
                    decisions.append((self._option_name(match[2], at), "said" if part[2:] else "left out"))
                if part[2:]:
                    place = next(self._places)
                    found = self._build(step.symbol, part, tokens, fields, decisions)
                    if step.label is None:
                        values += found
                    else:
                        words = "_".join(token.spellings[0] for token in tokens[part[3] : part[0]])
                        fields += [(place, step.label, value) for value in found or [words]]
        if production.source.atom is not None:
            return [production.source.atom]
        if production.source.node is not None:
            values = [Built(production.source.node)]
        if len(values) == 1 and isinstance(node := values[0], Built):
            node.fields = sorted(node.fields + fields[own_fields:], key=lambda each: each[0])
            node.decisions += decisions[own_decisions:]
            del fields[own_fields:], decisions[own_decisions:]
        return values

    def _leaf(
        self, number: int, match: Match, tokens: Sequence[Token], fields: _Fields, decisions: list[Decision]
    ) -> list[_Value]:
        symbol = self._rules.symbols[number]
        if type(match[-1]) is dict:
            fields += [(next(self._places), label, value) for label, value in match[-1].items()]
            return []
        # A learnt word is not among the entries.
        if symbol.kind == "list" and len(self._rules.entries(number).get(match[4], ())) > 1:
            words = " ".join(token.spellings[-1] for token in tokens[match[3] : match[0]])
            decisions.append((f"[{symbol.name}]", words))
        return list(match[4:])
