"""Chart generation: which fields of one node each rule can say, and in what words."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardlex.engine import WorkLimitError
from cardlex.engine.backwards.derivations import Word, Wordings
from cardlex.engine.backwards.reversal import Move, Plan
from cardlex.engine.backwards.sheets import Sheet
from cardlex.engine.backwards.sketches import HEAD, WORD, Field, Option, Sketch
from cardlex.engine.backwards.weights import Situation
from cardlex.engine.notation import Atom

if TYPE_CHECKING:
    from cardlex.engine.backwards.generator import Generator, Setting

Table = dict[int, Wordings]  # by the fields that are said, as bits

_NOTHING = Wordings(0.0, words=())
_POINTING_AHEAD = 9.0
_OUT_OF_ORDER = 900.0
_AGAINST_A_LOOKAHEAD = 20.0  # not ruled out, since only the best of its wordings was looked at


class Chart(Sheet):
    def __init__(self, generator: "Generator", setting: "Setting", sketch: Sketch, atom: Atom | None = None):
        super().__init__(generator.rules, sketch, atom)
        self.generator, self.setting = generator, setting
        self._orders: dict[tuple[int, int, int], float] = {}
        self._tables: dict[tuple[int, int, int, str | None], Table] = {}
        self._values: dict[tuple[int, int], Wordings | None] = {}
        self._places: dict[str, Situation] = {}
        self._wholes: dict[int, Wordings | None] = {}

    def whole(self, symbol: int) -> Wordings | None:
        """The symbol as all of the node."""
        if symbol not in self._wholes:
            table: Table = {}
            if self.rules.values[symbol] & self.have:
                for said, each in self._table(symbol, (1 << len(self.fields)) - 1, self.required).items():
                    cells = self.cover(said)
                    if all(cells & part in (0, part) for part in self.optional):
                        _keep(table, 0, each.cost + self.sketch.cost, (each,))
            self._wholes[symbol] = table.get(0)
        return self._wholes[symbol]

    def _table(self, symbol: int, free: int, due: int) -> Table:
        """The symbol as some of the `free` fields, among them all that cover the cells that are `due`."""
        free &= self.reach(self.rules.gives[symbol])
        if not free:
            return {} if due else self.setting.plain(symbol)
        key = (symbol, free, due, None)
        if key not in self._tables:
            self._tables[key] = {}  # a rule that reaches itself and has said nothing gets nowhere
            if not due & ~self.cover(free):
                self._tables[key] = self.fill(symbol, free, due)
        return self._tables[key]

    def fill(self, symbol: int, free: int, due: int) -> Table:
        if self.rules.symbols[symbol].kind != "rule":
            leaves = self._leaf(symbol, free)
            return {said: each for said, each in leaves.items() if not due & ~self.cover(said)}
        table: Table = {}
        if self.sketch.avoids in self.rules.symbols[symbol].arguments and self.rules.values[symbol]:
            return table
        for plan in self.rules.usable(symbol, self.have):
            if not due or not due & ~self.cover(free & self.reach(plan.gives)):
                self._follow(plan, free, due, None, table)
        return table

    def _leaf(self, number: int, free: int) -> Table:
        symbol = self.rules.symbols[number]
        if symbol.kind == "word":
            return {0: Wordings(0.0, words=(Word(symbol.name, ""),))}
        text, said = None, free
        if (labels := self.rules.field_slots.get(symbol.name)) is not None:
            found = [at for label in labels for at in self.by_label.get(label, ()) if free >> at & 1]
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
            reach = self.reach(move.gives) if not is_value else free
            later = self.reach(move.later) if due else 0
            following = []
            for said, cost, parts in states:
                left = free & ~self.clash(said)
                now = due & ~self.cover(said) & ~self.cover(left & later) if due else 0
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
            if not due & ~self.cover(said):
                for at, move in lookaheads:
                    words = " ".join(word.text for part in parts[at:] for word in part.best()).split()
                    if words and bool(self.rules.ends(move.symbol or 0, words)) != (move.ahead == "&"):
                        cost += _AGAINST_A_LOOKAHEAD
                _keep(table, said, cost + own, parts)

    def _move(self, move: Move, free: int, due: int, label: str | None) -> Table:
        if move.symbol is None:
            found = self.constant(move.label or "", move.constant, free)
            found += [(0, 0.0)] * (move.label == WORD)  # it is said whether or not it was asked for
            return {said: Wordings(cost, words=()) if cost else _NOTHING for said, cost in found}
        if label := label or move.label:
            return self._labelled(move.symbol, label, free)
        return self._table(move.symbol, free, due)

    def _labelled(self, symbol: int, label: str, free: int) -> Table:
        """The symbol as the value of a field, or as those of several."""
        fields = [at for at in self.by_label.get(label, ()) if free >> at & 1]
        own = sum(1 << at for at in fields)
        free = own | free & self.reach(self.rules.raises[symbol])
        key = (symbol, free, 0, label)
        if key in self._tables:
            return self._tables[key]
        table = self._tables[key] = {}
        unsaid = self.cover(own)
        for at in fields:
            if not self.earlier[at] & unsaid:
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
        if (
            label == "_"
            and not table
            and (value := self._value(symbol, Field("_", self.generator.stand_ins)))
        ):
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
                    if self.earlier[one] & self.cells_of[other]:
                        cost += _OUT_OF_ORDER
                    elif not self.earlier[other] & self.cells_of[one]:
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
