"""Goes down the rules from the top, and asks at each decision which way to take.

A decision is among a rule's productions, a word list's values or a slot's fillings, or whether to leave a
step out. Given the ways that a parse took, the same walk meets the same decisions, and so they are counted.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from cardlex.engine.backwards.derivations import Word
from cardlex.engine.backwards.reversal import Reversal
from cardlex.engine.building import Parse
from cardlex.engine.codegen import has_part
from cardlex.engine.linking import Production, Step, Symbol
from cardlex.engine.trees import Match, Token

SAID, LEFT_OUT = "said", "left out"


class Ways:
    """The names of the decisions and of their ways."""

    def __init__(self, rules: Reversal) -> None:
        self.rules = rules
        self.productions = cache(self._productions)
        self.entries = cache(self._entries)
        self.decision = cache(self._decision)
        self.option = cache(lambda number, at: rules.option_name(rules.productions[number], at))
        self._way_down = cache(self._name_way_down)

    def _productions(self, number: int) -> dict[str, Production]:
        named, seen = {}, Counter[str]()
        for production in self.rules.symbols[number].productions:
            name = self.rules.name(production)
            named[name + "'" * seen[name]] = production
            seen[name] += 1
        return named

    def _entries(self, number: int) -> dict[str, str]:
        return {str(value): phrases[0] for value, phrases in self.rules.entries(number).items()}

    def _decision(self, number: int) -> str:
        mark = {"list": "[", "slot": "@"}.get(self.rules.symbols[number].kind, "")
        return mark + self.rules.decision_name(number)

    def taken_by(self, parse: Parse) -> Iterator[str]:
        return self._taken(parse._symbol, parse.match, parse._tokens)

    def _taken(self, number: int, match: Match, tokens: Sequence[Token]) -> Iterator[str]:
        kind = self.rules.symbols[number].kind
        if kind == "list":
            yield str(match[4])
        elif kind == "slot":
            yield "".join(token.spellings[0] for token in tokens[match[3] : match[0]])
        elif kind == "rule":
            yield from self._way_down(number, match[2])
            parts = iter(match[4:])
            for step in self.rules.productions[match[2]].steps:
                if step.symbol is not None and has_part(step, self.rules.symbols):
                    part = next(parts)
                    if step.mark:
                        yield SAID if part[2:] else LEFT_OUT
                    if part[2:]:
                        yield from self._taken(step.symbol, part, tokens)

    def _name_way_down(self, number: int, wanted: int) -> list[str]:
        """A rule with one production has nothing to decide."""
        return [
            name
            for rule, taken in self.rules.way_down(number, wanted)
            for name, production in self.productions(rule).items()
            if production is taken and len(self.productions(rule)) > 1
        ]


@dataclass(slots=True)
class Phrase:
    """The words under one label."""

    label: str
    start: int  # its first word's place in the walk
    end: int = 0
    node: str = ""  # its type, once a production has said it
    parts: list["Phrase"] = field(default_factory=list)  # those that are finished


# It is given the walk so far, the decision, and the ways that there are; for a slot, any way will do.
Chooser = Callable[["Walk", str, Collection[str] | None], str]


class Walk:
    def __init__(self, ways: Ways, choose: Chooser) -> None:
        self._ways, self._choose, self._symbols = ways, choose, ways.rules.symbols
        self.words: list[Word] = []
        self.sources: list[str] = []  # for each word, the name of its word list or slot, if it has one
        self.open = [Phrase("", 0)]  # from the outermost
        self.closed: list[Phrase] = []
        self.rules: list[Symbol] = []  # the named ones, from the outermost
        self.symbol = 0  # that which is being decided

    def expand(self, number: int, rule: str = "") -> None:
        symbol, self.symbol = self._symbols[number], number
        if symbol.kind == "word":
            self._say(symbol.name, rule, "")
        elif symbol.kind == "slot":
            self._say(self._choose(self, self._ways.decision(number), None), rule, symbol.name)
        elif symbol.kind == "list":
            entries = self._ways.entries(number)
            value = self.open[-1].node = self._choose(self, self._ways.decision(number), entries)
            self._say(entries[value], rule, symbol.name)
        else:
            self.rules += [symbol] * bool(symbol.name)
            productions = self._ways.productions(number)
            is_choice = len(productions) != 1
            way = (
                self._choose(self, self._ways.decision(number), productions)
                if is_choice
                else min(productions)
            )
            self._follow(productions[way])
            del self.rules[len(self.rules) - bool(symbol.name) :]

    def _follow(self, production: Production) -> None:
        if production.source.node:
            self.open[-1].node = production.source.node
        for at, step in enumerate(production.steps):
            if step.symbol is None or step.mark in ("!", "&"):  # reading the words tells whether these hold
                continue
            if step.mark:
                self.symbol = step.symbol
                if self._choose(self, self._ways.option(production.number, at), (SAID, LEFT_OUT)) == LEFT_OUT:
                    continue
            self._take(step, step.symbol, production.rule)

    def _take(self, step: Step, number: int, rule: str) -> None:
        if step.label:
            self.open.append(Phrase(step.label, len(self.words)))
        self.expand(number, rule)
        if step.label:
            phrase = self.open.pop()
            phrase.end = len(self.words)
            self.open[-1].parts.append(phrase)
            self.closed.append(phrase)

    def _say(self, words: str, rule: str, source: str) -> None:
        for word in words.split():
            self.words.append(Word(word, rule))
            self.sources.append(source)
