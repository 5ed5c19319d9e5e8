"""Turns a grammar into numbered symbols: fills in parameters, spells out groups, and finds mistakes."""

import graphlib
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from cardlex.engine.notation import Alternative, Atom, Grammar, GrammarError, Item, Place, Term

_MAX_SYMBOLS = 100_000  # a rule that passes ever longer arguments to itself would never finish
_MAX_STEPS = 18  # each step can become a `for`, and Python nests twenty at most


@dataclass(frozen=True)
class Language:
    """What the engine must be told about the text that it will read."""

    starts: Collection[str]
    slots: Collection[str] = ()
    field_slots: Collection[str] = ()  # slots that give fields, not a value
    forms: Collection[str] = ()
    split: Callable[[str], Sequence[str]] = str.split
    inflect: Callable[[str, str], Sequence[str]] = lambda phrase, form: [phrase]
    host_lists: Collection[str] = ()  # word lists that the host reads itself, so that no rule need use them
    landmarks: Sequence[str] = ()  # for speed alone: see landmarks.py


class Step(NamedTuple):
    symbol: int | None  # None for a constant
    label: str | None = None
    mark: str = ""  # ? ! &
    constant: Atom | None = None


class Production(NamedTuple):
    rule: str
    source: Alternative
    steps: tuple[Step, ...]
    is_group: bool = False
    number: int = 0
    inner: int | None = None  # the rule that it is, no more and no less, where its options are absent


@dataclass
class Symbol:
    kind: Literal["word", "list", "slot", "rule"]
    name: str  # empty for a group
    place: Place
    productions: list[Production] = field(default_factory=list)
    phrases: dict[str, list[tuple[tuple[str, ...], Atom]]] = field(default_factory=dict)  # by first word
    arguments: tuple[int | str, ...] = ()  # a rule's, or a word list's form
    nullable: bool = False
    has_value: bool = False  # whether a match may give one
    callers: int = 0  # how many steps name it
    is_asked_once: bool = False  # at any one token: it is a rule that only the first step of one other names


_Scope = dict[str, int | str]  # parameter -> symbol, or the name of a form or of a rule with parameters


class Linker:
    def __init__(self, grammar: Grammar, language: Language) -> None:
        self.grammar, self.language = grammar, language
        self.symbols: list[Symbol] = []
        self._known: dict[Hashable, int] = {}
        self._spelled: dict[tuple[str, str], list[tuple[Step, ...]]] = {}  # by phrase and form
        self._pending: list[tuple[Symbol, _Scope]] = []
        self.starts = {name: self._named(name, (), Place("grammar", 0)) for name in language.starts}
        while self._pending:
            symbol, scope = self._pending.pop()
            alternatives = self.grammar.rules[symbol.name].alternatives
            symbol.productions = self._productions(symbol.name, alternatives, scope)
        self.productions: list[Production] = []
        for symbol in self.symbols:
            symbol.productions = [
                Production(each.rule, each.source, each.steps, not symbol.name, number, self._inner(each))
                for number, each in enumerate(symbol.productions, len(self.productions))
            ]
            self.productions += symbol.productions
        self._count_callers()
        self._check_unused()
        self._find_nullable()
        self.corners = [set(self._left_corners(symbol)) for symbol in self.symbols]
        self._check_left_recursion()
        self._check_dropped_values()

    def _add(self, key: Hashable, make: Callable[[], Symbol]) -> int:
        if key not in self._known:
            symbol = make()
            if len(self.symbols) > _MAX_SYMBOLS:
                raise GrammarError(symbol.place, "a rule's arguments grow without end")
            self._known[key] = len(self.symbols)
            self.symbols.append(symbol)
        return self._known[key]

    def _group(self, productions: list[Production], place: Place) -> int:
        key = [
            (source.place, source.node, source.atom, source.penalty, steps)
            for _, source, steps, *_ in productions
        ]
        return self._add(tuple(key), lambda: Symbol("rule", "", place, productions))

    def _productions(self, rule: str, alternatives: Sequence[Alternative], scope: _Scope) -> list[Production]:
        for each in alternatives:
            if each.only_form and each.only_form not in self.language.forms:
                raise GrammarError(each.place, f"unknown mark '%{each.only_form}'")
        kept = (each for each in alternatives if not each.only_form or each.only_form in scope.values())
        return [self._production(rule, each, scope) for each in kept]

    def _production(self, rule: str, source: Alternative, scope: _Scope) -> Production:
        steps: tuple[Step, ...] = ()
        for item in source.items:
            steps += self._steps(rule, item, scope, source.place)
        if len(steps) > _MAX_STEPS and sum(step.symbol is not None for step in steps) > _MAX_STEPS:
            raise GrammarError(
                source.place, f"an alternative has over {_MAX_STEPS} words and rules; split it"
            )
        return Production(rule, source, steps)

    def _steps(self, rule: str, item: Item, scope: _Scope, place: Place) -> tuple[Step, ...]:
        if item.term is None:
            return (Step(None, item.label, "", item.constant),)
        if item.term.kind == "literal" and not item.label and not item.mark:
            spellings = self._spellings(item.term, scope, place)
            if len(spellings) == 1:
                return spellings[0]
        symbol = self._symbol(rule, item.term, scope, place)
        if item.mark in ("*", "+"):
            return (Step(self._repeat(rule, symbol, place), item.label, "?" if item.mark == "*" else ""),)
        return (Step(symbol, item.label, item.mark),)

    def _repeat(self, rule: str, symbol: int, place: Place) -> int:
        def make() -> Symbol:
            steps = (Step(symbol), Step(len(self.symbols), mark="?"))
            return Symbol("rule", "", place, [Production(rule, _plain(place), steps)])

        return self._add(("repeat", symbol), make)

    def _symbol(self, rule: str, term: Term, scope: _Scope, place: Place) -> int:
        if term.kind == "group":
            return self._group(self._productions(rule, term.alternatives, scope), place)
        if term.kind == "literal":
            spellings = self._spellings(term, scope, place)
            if len(spellings) == 1 and len(spellings[0]) == 1 and spellings[0][0].symbol is not None:
                return spellings[0][0].symbol
            return self._group([Production(rule, _plain(place), steps) for steps in spellings], place)
        if term.kind == "slot":
            form = self._form(term, scope, place)
            name = f"{term.text}<{form}>" if form else term.text
            if name not in self.language.slots and name not in self.language.field_slots:
                raise GrammarError(place, f"unknown slot '@{name}'")
            return self._add(("slot", name), lambda: Symbol("slot", name, place))
        target = scope.get(term.text, term.text)
        if isinstance(target, int):
            if term.arguments:
                raise GrammarError(place, f"'{term.text}' takes no arguments")
            return target
        if target in self.grammar.word_lists:
            form = self._form(term, scope, place)
            return self._add(("list", target, form), lambda: self._word_list(target, form))
        arguments = tuple([self._argument(rule, each, scope, place) for each in term.arguments])
        known = self._known.get(("rule", target, arguments))
        return self._named(target, arguments, place) if known is None else known

    def _argument(self, rule: str, term: Term, scope: _Scope, place: Place) -> int | str:
        if term.kind == "name" and not term.arguments:
            name = scope.get(term.text, term.text)
            template = self.grammar.rules.get(name) if isinstance(name, str) else None
            if name in self.language.forms or (template and template.parameters):
                return name
        return self._symbol(rule, term, scope, place)

    def _named(self, name: str, arguments: tuple[int | str, ...], place: Place) -> int:
        def make() -> Symbol:
            rule = self.grammar.rules.get(name)
            if rule is None:
                raise GrammarError(place, f"unknown rule '{name}'")
            if len(arguments) != len(rule.parameters):
                raise GrammarError(
                    place, f"'{name}' takes {len(rule.parameters)} arguments, not {len(arguments)}"
                )
            symbol = Symbol("rule", name, rule.place, arguments=arguments)
            self._pending.append((symbol, dict(zip(rule.parameters, arguments, strict=True))))
            return symbol

        return self._add(("rule", name, arguments), make)

    def _form(self, term: Term, scope: _Scope, place: Place) -> str:
        if not term.arguments:
            return ""
        form = scope.get(term.arguments[0].text, term.arguments[0].text)
        if len(term.arguments) > 1 or not isinstance(form, str) or form not in self.language.forms:
            raise GrammarError(place, f"'{term.text}' takes one form of: {', '.join(self.language.forms)}")
        return form

    def _inflected(self, phrase: str, form: str) -> list[Sequence[str]]:
        return [
            self.language.split(each) for each in (self.language.inflect(phrase, form) if form else [phrase])
        ]

    def _spellings(self, term: Term, scope: _Scope, place: Place) -> list[tuple[Step, ...]]:
        phrase, form = term.text, self._form(term, scope, place)
        if (phrase, form) not in self._spelled:
            self._spelled[phrase, form] = [
                tuple(Step(self._add(("word", word), partial(Symbol, "word", word, place))) for word in words)
                for words in self._inflected(phrase, form)
            ]
        return self._spelled[phrase, form]

    def _word_list(self, name: str, form: str) -> Symbol:
        word_list = self.grammar.word_lists[name]
        symbol = Symbol("list", name, word_list.place, arguments=(form,) if form else ())
        for phrase, value in word_list.entries.items():
            for first, *rest in self._inflected(phrase, form):
                symbol.phrases.setdefault(first, []).append((tuple(rest), value))
        return symbol

    def _find_nullable(self) -> None:
        waiting = [
            (symbol, [step.symbol for step in production.steps if step.symbol is not None and not step.mark])
            for symbol in self.symbols
            for production in symbol.productions
        ]
        nullable: set[int] = set()
        size = -1
        while size != len(nullable):
            size = len(nullable)
            for symbol, required in waiting:
                if nullable.issuperset(required):
                    symbol.nullable = True
            nullable = {number for number, symbol in enumerate(self.symbols) if symbol.nullable}

    def _left_corners(self, symbol: Symbol) -> Iterator[int]:
        for production in symbol.productions:
            for step in production.steps:
                if step.symbol is not None:
                    yield step.symbol
                    if not step.mark and not self.symbols[step.symbol].nullable:
                        break

    def _inner(self, production: Production) -> int | None:
        source, steps = production.source, production.steps
        if source.node is not None or source.atom is not None or source.penalty:
            return None
        required = [step for step in steps if step.mark != "?"]
        if len(required) != 1 or (len(steps) > 2 and steps[0].mark):
            return None
        symbol, label, mark, _ = required[0]
        is_plain = symbol is not None and self.symbols[symbol].kind == "rule" and not label and not mark
        return symbol if is_plain else None

    def _count_callers(self) -> None:
        for production in self.productions:
            is_first = True
            for step in production.steps:
                if step.symbol is not None:
                    symbol = self.symbols[step.symbol]
                    symbol.callers += 1
                    symbol.is_asked_once = is_first and symbol.callers == 1 and symbol.kind == "rule"
                    is_first = is_first and step.mark in ("!", "&")

    def _check_unused(self) -> None:
        used = {each.name for each in self.symbols if each.kind in ("rule", "list")}
        for definitions in (self.grammar.rules, self.grammar.word_lists):
            for name, definition in definitions.items():
                if name not in used and name not in self.language.host_lists:
                    raise GrammarError(definition.place, f"'{name}' is never used")

    def _check_left_recursion(self) -> None:
        try:
            graphlib.TopologicalSorter(dict(enumerate(self.corners))).prepare()
        except graphlib.CycleError as error:
            cycle = [self.symbols[number] for number in reversed(error.args[1])]
            named = [symbol for symbol in cycle if symbol.name]
            if not named:
                raise GrammarError(cycle[0].place, "this repeats something that can be empty") from None
            path = " -> ".join(symbol.name for symbol in named)
            raise GrammarError(named[0].place, f"left recursion: {path}") from None

    def _gives_value(self, symbol: Symbol) -> bool:
        return symbol.kind == "list" or (symbol.kind == "slot" and symbol.name in self.language.slots)

    def _check_dropped_values(self) -> None:
        """A node keeps only labelled values, so an unlabelled one would be words read and then lost."""
        passed_to: list[list[int]] = [[] for _ in self.symbols]  # the rules that pass its value on
        dropped: list[tuple[Place, Symbol]] = []
        for rule, symbol in enumerate(self.symbols):
            symbol.has_value = self._gives_value(symbol)
            for _, source, steps, *_ in symbol.productions:
                builds = source.node is not None or source.atom is not None
                symbol.has_value |= builds
                for number, label, mark, _ in steps:
                    if number is not None and not label and mark in ("", "?"):
                        passed_to[number].append(rule)
                        if builds:
                            dropped.append((source.place, self.symbols[number]))
        valued = [number for number, symbol in enumerate(self.symbols) if symbol.has_value]
        while valued:
            for rule in passed_to[valued.pop()]:
                if not self.symbols[rule].has_value:
                    self.symbols[rule].has_value = True
                    valued.append(rule)
        for place, symbol in dropped:
            if symbol.has_value:
                raise GrammarError(place, f"the value of {symbol.name or 'a group'} is lost: give it a label")


def _plain(place: Place) -> Alternative:
    return Alternative(place, (), None, None, 0)
