"""Chart generation: which fields of a node each rule can say, and in what words."""

import math
from collections.abc import Hashable, Sequence
from itertools import count
from typing import Protocol

from cardlex.engine import WorkLimitError
from cardlex.engine.backwards.derivations import Word, Wordings
from cardlex.engine.backwards.reversal import ATOM, Move, Plan, Reversal
from cardlex.engine.backwards.sketches import HEAD, WORD, Field, Option, Sketch
from cardlex.engine.backwards.weights import Branch, Situation, Weights
from cardlex.engine.notation import Atom

Table = dict[int, Wordings]  # by the fields that are said, as bits

TYPE_OF_NODE = "the type under "  # with a label, a decision beside those of the grammar
_NOTHING = Wordings(0.0, words=())
_POINTING_AHEAD = 9.0
_AGAINST_A_LOOKAHEAD = 20.0  # not ruled out, since only the best of its wordings was looked at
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
        self._charts: dict[tuple[Sketch, str, str], tuple[float, _Chart]] = {}
        self._settings: dict[tuple[Situation, float], _Setting] = {}

    def begin(self, margin: float = math.inf) -> None:
        """Starts on another text. Once a value can be said, one that costs `margin` more is passed over."""
        if self.work < 0 or len(self._settings) > _MOST_SETTINGS:  # work that was broken off left gaps
            self._settings, self.unsayable = {}, set()
        self._charts, self.work, self.margin = {}, self._max_work, margin

    def wordings(self, start: str, sketch: Sketch) -> Wordings | None:
        """Raises WorkLimitError if the sketches since `begin` have taken too much work."""
        setting = self.setting(self.style.situation(sketch, frozenset(), None))
        return _Chart(self, setting, sketch).whole(self.rules.starts[start])

    def chart(self, sketch: Sketch, above: "_Chart", label: str) -> "tuple[float, _Chart]":
        """With what it costs to have such a node there.

        The sketches above that share a node differ little, so it is weighted as the first of them has it.
        """
        key = (sketch, above.sketch.type, label)
        if key not in self._charts or label == "_":
            where = above.place(label)
            cost = self.setting(where).cost(TYPE_OF_NODE + label, self.style.sort(sketch, label))
            setting = self.setting(self.style.situation(sketch, where, above.sketch), sketch.weight)
            self._charts[key] = cost, _Chart(self, setting, sketch)
        return self._charts[key]

    def setting(self, situation: Situation, weight: float = 1.0) -> "_Setting":
        if (situation, weight) not in self._settings:
            self._settings[situation, weight] = _Setting(self, situation, weight)
        return self._settings[situation, weight]


class _Setting:
    """What depends on a node's situation alone, and so is kept from one sketch to the next."""

    def __init__(self, generator: Generator, situation: Situation, weight: float) -> None:
        self.generator, self.situation, self._weight = generator, situation, weight
        self._branches: dict[str, Branch] = {}
        self._plain: dict[int, Table] = {}
        self._atoms: dict[tuple[int, Atom, type], Wordings | None] = {}
        self._empty: _Chart | None = None

    def cost(self, decision: str, way: str) -> float:
        if decision not in self._branches:
            self._branches[decision] = self.generator.style.weights.branch(decision, self.situation)
        return self._branches[decision].cost(way) * self._weight

    def plain(self, symbol: int) -> Table:
        """The best words for a symbol that say nothing."""
        if symbol not in self._plain:
            self._plain[symbol] = {}
            self._empty = self._empty or _Chart(self.generator, self, Sketch(""))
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
            elif rules.symbols[symbol].kind == "list" and len(phrases := rules.entries(symbol).get(value, ())) == 1:
                found = Wordings(0.0, words=(Word(phrases[0], rules.symbols[symbol].name),))
            elif rules.values[symbol] & rules.feature(ATOM):
                found = _Chart(self.generator, self, Sketch(""), value).whole(symbol)
            if not found:
                self.generator.unsayable.add(key)
            self._atoms[key] = found and found.only_best()
        return self._atoms[key]


class _Chart:
    """For one node or one plain value. Sets of its fields, and of the cells that they cover, are bits."""

    def __init__(self, generator: Generator, setting: _Setting, sketch: Sketch, atom: Atom | None = None):
        self.generator, self.rules, self.setting = generator, generator.rules, setting
        self.sketch, self.atom = sketch, atom
        self.fields: list[Field] = []
        self._features: list[int] = []
        self._cells_of: list[int] = []
        self._earlier: list[int] = []  # the cells to be said before it
        self._by_label: dict[str, list[int]] = {}
        self.required, self._optional = 0, []
        self.have = 0
        if atom is not None:
            self._add(Field(ATOM, (atom,)), 1, 0)
        elif sketch.type and sketch.first(HEAD) is None:
            self._add(Field(HEAD, (sketch.type,)), 1, 0)
        self.required = len(self.fields)
        shift = 1
        for part in sketch.parts:
            cells = (1 << part.cells) - 1 << shift
            for own, field in part.fields:
                self._add(field, own << shift, (own & -own) - 1 << shift if part.is_ordered else 0)
            if part.is_optional:
                self._optional.append(cells)
            else:
                self.required |= cells
            shift += part.cells
        self._reaches: dict[int, int] = {}
        self._covers: dict[int, int] = {0: 0}
        self._clashes: dict[int, int] = {0: 0}
        self._orders: dict[tuple[int, int, int], float] = {}
        self._tables: dict[tuple[int, int, int, str | None], Table] = {}
        self._values: dict[tuple[int, int], Wordings | None] = {}
        self._places: dict[str, Situation] = {}
        self._wholes: dict[int, Wordings | None] = {}

    def _add(self, field: Field, cells: int, earlier: int) -> None:
        known = self.rules.features
        features = known.get(field.label, 0)
        for option in field.options:
            if not isinstance(option, Sketch):
                features |= known.get((field.label, option), 0)
        if features and field.options:
            self._by_label.setdefault(field.label, []).append(len(self.fields))
            self.fields.append(field)
            self._features.append(features)
            self._cells_of.append(cells)
            self._earlier.append(earlier)
            self.have |= features

    def _reach(self, features: int) -> int:
        """The fields that have any of these features."""
        features &= self.have
        if features not in self._reaches:
            self._reaches[features] = sum(1 << at for at, own in enumerate(self._features) if own & features)
        return self._reaches[features]

    def _cover(self, fields: int) -> int:
        if fields not in self._covers:
            lowest = fields & -fields
            self._covers[fields] = self._cells_of[lowest.bit_length() - 1] | self._cover(fields ^ lowest)
        return self._covers[fields]

    def _clash(self, fields: int) -> int:
        """The fields that cannot be said once these have been."""
        if fields not in self._clashes:
            cells = self._cover(fields)
            self._clashes[fields] = sum(1 << at for at, own in enumerate(self._cells_of) if own & cells)
        return self._clashes[fields]

    def whole(self, symbol: int) -> Wordings | None:
        """The symbol as all of the node."""
        if symbol not in self._wholes:
            table: Table = {}
            if self.rules.values[symbol] & self.have:
                for said, each in self._table(symbol, (1 << len(self.fields)) - 1, self.required).items():
                    cells = self._cover(said)
                    if all(cells & part in (0, part) for part in self._optional):
                        _keep(table, 0, each.cost + self.sketch.cost, (each,))
            self._wholes[symbol] = table.get(0)
        return self._wholes[symbol]

    def _table(self, symbol: int, free: int, due: int) -> Table:
        """The symbol as some of the `free` fields, among them all that cover the cells that are `due`."""
        free &= self._reach(self.rules.gives[symbol])
        if not free:
            return {} if due else self.setting.plain(symbol)
        key = (symbol, free, due, None)
        if key not in self._tables:
            self._tables[key] = {}  # a rule that reaches itself and has said nothing gets nowhere
            if not due & ~self._cover(free):
                self._tables[key] = self.fill(symbol, free, due)
        return self._tables[key]

    def fill(self, symbol: int, free: int, due: int) -> Table:
        if self.rules.symbols[symbol].kind != "rule":
            leaves = self._leaf(symbol, free)
            return {said: each for said, each in leaves.items() if not due & ~self._cover(said)}
        table: Table = {}
        if self.sketch.avoids in self.rules.symbols[symbol].arguments and self.rules.values[symbol]:
            return table
        for plan in self.rules.usable(symbol, self.have):
            if not due or not due & ~self._cover(free & self._reach(plan.gives)):
                self._follow(plan, free, due, None, table)
        return table

    def _leaf(self, number: int, free: int) -> Table:
        symbol = self.rules.symbols[number]
        if symbol.kind == "word":
            return {0: Wordings(0.0, words=(Word(symbol.name, ""),))}
        text, said = None, free
        if (labels := self.rules.field_slots.get(symbol.name)) is not None:
            found = [at for label in labels for at in self._by_label.get(label, ()) if free >> at & 1]
            values = [
                each for at in found for each in self.fields[at].options[:1] if not isinstance(each, Sketch)
            ]
            if len(values) == len(found) == len(labels):
                text, said = self.generator.style.slot(symbol.name, values), sum(1 << at for at in found)
        elif self.atom is not None and free and symbol.kind == "slot":
            text = self.generator.style.slot(symbol.name, (self.atom,))
        elif self.atom is not None and free and (phrases := self.rules.entries(number).get(self.atom)):
            text = min(phrases, key=lambda each: self.setting.cost(f"[{symbol.name}]", each))
        elif self.atom is not None and free:  # a word that was learnt
            text = self.generator.style.entry(symbol.name, self.atom, *map(str, symbol.arguments))
        return {} if text is None else {said: Wordings(0.0, words=(Word(text, symbol.name),))}

    def _follow(self, plan: Plan, free: int, due: int, label: str | None, table: Table) -> None:
        """Adds to a table what one production says. Under a label, each of its values is a field."""
        self.generator.work -= 1
        if self.generator.work < 0:
            raise WorkLimitError
        start = 0
        if (atom := plan.source.atom) is not None:
            if atom != self.atom or not free:
                return
            start = free
        states: list[tuple[int, float, tuple[Wordings, ...]]] = [(start, 0.0, ())]
        before = 0
        lookaheads: list[tuple[int, Move]] = []
        for move in plan.moves:
            if move.words:
                states = [(said, cost, (*parts, move.words)) for said, cost, parts in states]
                continue
            if move.ahead:
                lookaheads.append((len(states[0][2]), move))
                continue
            is_value = label is not None and not move.label and self.rules.values[move.symbol or 0] != 0
            reach = self._reach(move.gives) if not is_value else free
            later = self._reach(move.later) if due else 0
            following = []
            for said, cost, parts in states:
                left = free & ~self._clash(said)
                now = due & ~self._cover(said) & ~self._cover(left & later) if due else 0
                taken = cost
                if move.option:
                    taken += self.setting.cost(move.option, "said")
                    if not now:
                        following.append(
                            (said, cost + self.setting.cost(move.option, "left out"), (*parts, _NOTHING))
                        )
                for more, each in self._move(move, left, now, label if is_value else None).items():
                    order = self._order(said, more, reach & said | before & more) if said and more else 0.0
                    following.append((said | more, taken + each.cost + order, (*parts, each)))
            if not following:
                return
            states, before = following, before | reach
            self.generator.work -= len(states) // 4
        own = self.setting.cost(plan.decision, plan.name)
        for said, cost, parts in states:
            if not due & ~self._cover(said):
                for at, move in lookaheads:
                    words = " ".join(word.text for part in parts[at:] for word in part.best()).split()
                    if words and bool(self.rules.ends(move.symbol or 0, words)) != (move.ahead == "&"):
                        cost += _AGAINST_A_LOOKAHEAD
                _keep(table, said, cost + own, parts)

    def _move(self, move: Move, free: int, due: int, label: str | None) -> Table:
        if move.symbol is None:
            found = self._constant(move.label or "", move.constant, free)
            found += [(0, 0.0)] * (move.label == WORD)  # it is said whether or not it was asked for
            return {said: Wordings(cost, words=()) if cost else _NOTHING for said, cost in found}
        if label := label or move.label:
            return self._labelled(move.symbol, label, free)
        return self._table(move.symbol, free, due)

    def _constant(self, label: str, value: Atom | None, free: int) -> list[tuple[int, float]]:
        return [
            (1 << at, self.fields[at].cost)
            for at in self._by_label.get(label, ())
            if free >> at & 1 and value in self.fields[at].options
        ]

    def _labelled(self, symbol: int, label: str, free: int) -> Table:
        """The symbol as the value of a field, or as those of several."""
        fields = [at for at in self._by_label.get(label, ()) if free >> at & 1]
        own = sum(1 << at for at in fields)
        free = own | free & self._reach(self.rules.raises[symbol])
        key = (symbol, free, 0, label)
        if key in self._tables:
            return self._tables[key]
        table = self._tables[key] = {}
        unsaid = self._cover(own)
        for at in fields:
            if not self._earlier[at] & unsaid:
                if (symbol, at) not in self._values:
                    self._values[symbol, at] = self._value(symbol, self.fields[at])
                if value := self._values[symbol, at]:
                    table[1 << at] = value
        if len(fields) > 1 and self.rules.is_list[symbol]:
            lists: Table = {}
            for plan in self.rules.plans(symbol):
                if plan.source.node is None and plan.source.atom is None and self._has_several(plan):
                    self._follow(plan, free, 0, label, lists)
            table.update((said, each) for said, each in lists.items() if (said & own).bit_count() > 1)
        if label == "_" and not table and (value := self._value(symbol, Field("_", self.generator.stand_ins))):
            table[0] = value.only_best()
        return table

    def _has_several(self, plan: Plan) -> bool:
        rules = self.rules
        valued = [
            m.symbol
            for m in plan.moves
            if m.symbol is not None and not (m.label or m.ahead) and rules.values[m.symbol]
        ]
        return len(valued) > 1 or any(rules.is_list[each] for each in valued)

    def place(self, label: str) -> Situation:
        if label not in self._places:
            self._places[label] = self.generator.style.place(self.sketch, self.setting.situation, label)
        return self._places[label]

    def _value(self, symbol: int, field: Field) -> Wordings | None:
        table, limit = Table(), math.inf
        values, known = self.rules.values[symbol], self.rules.features
        for option in sorted(field.options, key=_cost) if len(field.options) > 1 else field.options:
            cost = 0.0
            if not isinstance(option, Sketch):
                found = self.setting.atom(symbol, option)
            elif option.cost > limit:
                break
            elif values & known.get((HEAD, option.type), 0) or (values and option.first(HEAD)):
                cost, chart = self.generator.chart(option, self, field.label)
                found = chart.whole(symbol)
            else:
                continue
            if found:
                _keep(table, 0, field.cost + cost + found.cost, (found,))
                limit = min(limit, _cost(option) + self.generator.margin)
        return table.get(0)

    def _order(self, first: int, second: int, movable: int) -> float:
        """What it costs to say some fields before others. Only `movable` ones could have changed places."""
        key = (first, second, movable)
        if key not in self._orders:
            cost = 0.0
            for one in _members(first):
                for other in _members(second):
                    a, b = self.fields[one], self.fields[other]
                    if self._earlier[one] & self._cells_of[other]:
                        cost += 100 * _POINTING_AHEAD
                    elif not self._earlier[other] & self._cells_of[one]:
                        if movable >> one & movable >> other & 1:
                            cost += self.generator.style.order_cost(a, b)
                        x, y = a.options[0], b.options[0]
                        if isinstance(x, Sketch) and isinstance(y, Sketch) and x.points_to & y.introduces:
                            cost += _POINTING_AHEAD
            self._orders[key] = cost
        return self._orders[key]


def _cost(option: Option) -> float:
    return option.cost if isinstance(option, Sketch) else 0.0


def _members(bits: int) -> list[int]:
    return [at for at in range(bits.bit_length()) if bits >> at & 1]


def _keep(table: Table, said: int, cost: float, parts: Sequence[Wordings]) -> None:
    if said in table:
        table[said].add(cost, parts)
    else:
        table[said] = Wordings(cost, parts)
