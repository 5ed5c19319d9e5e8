"""Generates the wordings of a sketch, node by node, and keeps what one text can pass on to the next."""

import math
from collections.abc import Sequence
from typing import Protocol

from cardlex.engine.backwards.chart import Chart, Table
from cardlex.engine.backwards.derivations import Word, Wordings
from cardlex.engine.backwards.reversal import ATOM, Reversal
from cardlex.engine.backwards.sketches import Field, Option, Sketch
from cardlex.engine.backwards.weights import Branch, Situation, Weights
from cardlex.engine.notation import Atom

TYPE_OF_NODE = "the type under "  # with a label, a decision beside those of the grammar
_MOST_SETTINGS = 10_000


class Style(Protocol):
    """What the generator must be told about the text that it writes."""

    weights: Weights

    def place(self, above: Sketch, facts: Situation, label: str) -> Situation: ...

    def situation(self, sketch: Sketch, where: Situation, above: Sketch | None) -> Situation: ...

    def sort(self, sketch: Sketch, label: str) -> str: ...

    def slot(self, name: str, values: Sequence[Atom]) -> str | None: ...

    def entry(self, word_list: str, value: Atom, form: str = "") -> str | None: ...

    def order_cost(self, first: Field, second: Field) -> float: ...


class Generator:
    def __init__(self, rules: Reversal, style: Style, stand_ins: Sequence[Option], max_work: int) -> None:
        """`stand_ins` are values for a `_:x` of which a sketch says nothing."""
        self.rules, self.style, self.stand_ins, self._max_work = rules, style, stand_ins, max_work
        self.work, self.margin = 0, math.inf
        self.unsayable: set[tuple[int, Atom, type]] = set()
        self._charts: dict[tuple[Sketch, str, str], tuple[float, Chart]] = {}
        self._settings: dict[tuple[Situation, float], Setting] = {}

    def begin(self, margin: float = math.inf) -> None:
        """Starts on another text. Once a value can be said, one that costs `margin` more is passed over."""
        if self.work < 0 or len(self._settings) > _MOST_SETTINGS:  # work that was broken off left gaps
            self._settings, self.unsayable = {}, set()
        self._charts, self.work, self.margin = {}, self._max_work, margin

    def wordings(self, start: str, sketch: Sketch) -> Wordings | None:
        """Raises WorkLimitError if the sketches since `begin` have taken too much work."""
        setting = self.setting(self.style.situation(sketch, frozenset(), None))
        return Chart(self, setting, sketch).whole(self.rules.starts[start])

    def chart(self, sketch: Sketch, above: Chart, label: str) -> tuple[float, Chart]:
        """With what it costs to have such a node there.

        The sketches above that share a node differ little, so it is weighted as the first of them has it.
        """
        key = (sketch, above.sketch.type, label)
        if key not in self._charts or label == "_":
            where = above.place(label)
            cost = self.setting(where).cost(TYPE_OF_NODE + label, self.style.sort(sketch, label))
            setting = self.setting(self.style.situation(sketch, where, above.sketch), sketch.weight)
            self._charts[key] = cost, Chart(self, setting, sketch)
        return self._charts[key]

    def setting(self, situation: Situation, weight: float = 1.0) -> "Setting":
        if (situation, weight) not in self._settings:
            self._settings[situation, weight] = Setting(self, situation, weight)
        return self._settings[situation, weight]


class Setting:
    """What depends on a node's situation alone, and so is kept from one sketch to the next."""

    def __init__(self, generator: Generator, situation: Situation, weight: float) -> None:
        self.generator, self.situation, self._weight = generator, situation, weight
        self._branches: dict[str, Branch] = {}
        self._plain: dict[int, Table] = {}
        self._atoms: dict[tuple[int, Atom, type], Wordings | None] = {}
        self._empty: Chart | None = None

    def cost(self, decision: str, way: str) -> float:
        if decision not in self._branches:
            self._branches[decision] = self.generator.style.weights.branch(decision, self.situation)
        return self._branches[decision].cost(way) * self._weight

    def plain(self, symbol: int) -> Table:
        """The best words for a symbol that say nothing."""
        if symbol not in self._plain:
            self._plain[symbol] = {}
            self._empty = self._empty or Chart(self.generator, self, Sketch(""))
            self._plain[symbol] = {
                said: each.only_best() for said, each in self._empty.fill(symbol, 0, 0).items()
            }
        return self._plain[symbol]

    def atom(self, symbol: int, value: Atom) -> Wordings | None:
        key = (symbol, value, type(value))  # since True == 1
        if key in self.generator.unsayable:
            return None
        if key not in self._atoms:
            rules = self.generator.rules
            found = None
            if type(value) is str and (words := rules.spelled(symbol).get(value)):
                found = Wordings(0.0, words=words)
            elif (
                rules.symbols[symbol].kind == "list"
                and len(phrases := rules.entries(symbol).get(value, [])) == 1
            ):
                found = Wordings(0.0, words=(Word(phrases[0], rules.symbols[symbol].name),))
            elif rules.values[symbol] & rules.feature(ATOM):
                found = Chart(self.generator, self, Sketch(""), value).whole(symbol)
            if not found:
                self.generator.unsayable.add(key)
            self._atoms[key] = found and found.only_best()
        return self._atoms[key]
