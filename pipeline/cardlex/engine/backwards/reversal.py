"""The linked rules, with what each can put in a tree, so that most need never be tried.

A feature is a label, a label with a constant, or a node's type. Sets of features are bits.
"""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from cardlex.engine.backwards.derivations import Word, Wordings, Words
from cardlex.engine.backwards.sketches import HEAD, WORD
from cardlex.engine.codegen import handed_on
from cardlex.engine.linking import Linker, Production, Step, Symbol
from cardlex.engine.notation import Alternative, Atom, Item

ATOM = "=>"  # the feature of a plain value
_MAX_SPELLINGS = 50


@dataclass(slots=True)
class Move:
    """A step of a production, or a run of its words."""

    symbol: int | None = None
    label: str | None = None
    constant: Atom | None = None
    words: Wordings | None = None
    option: str = ""  # if it may be left out, the name of that decision
    ahead: str = ""  # ! or &
    gives: int = 0
    later: int = 0  # what the moves after it can give


@dataclass(slots=True)
class Plan:
    decision: str
    name: str
    source: Alternative
    moves: list[Move]
    gives: int = 0


class Reversal:
    def __init__(
        self,
        linker: Linker,
        is_written: Callable[[Production, list[str]], bool],
        field_slots: dict[str, tuple[str, ...]],
        asked_words: Collection[str],
    ) -> None:
        """`is_written` is given a production and its words. A sketch may ask for any of `asked_words`."""
        self.symbols, self.starts, self.productions = linker.symbols, linker.starts, linker.productions
        self.field_slots, self._asked_words = field_slots, asked_words
        self.features: dict[Hashable, int] = {}
        self._written = [
            [each for each in symbol.productions if is_written(each, self._texts(each))]
            for symbol in self.symbols
        ]
        self._plans: dict[int, list[Plan]] = {}
        self._usable: dict[tuple[int, int], list[Plan]] = {}
        self._spelled: dict[int, dict[str, Words]] = {}
        self._entries: dict[int, dict[Atom, list[str]]] = {}
        self.gives = [self._own_features(symbol) for symbol in self.symbols]  # to its own node
        self.values = [self.feature(ATOM) * (each & self.feature(ATOM) != 0) for each in self.gives]
        self.is_list = [False] * len(self.symbols)  # it can have several values
        self.raises = [0] * len(self.symbols)  # what it then gives to the node above
        self._settle()

    def feature(self, key: Hashable) -> int:
        return self.features.get(key) or self.features.setdefault(key, 1 << len(self.features))

    def _own_features(self, symbol: Symbol) -> int:
        if symbol.kind == "slot" and symbol.name in self.field_slots:
            return sum(map(self.feature, self.field_slots[symbol.name]))
        if symbol.kind == "word" and symbol.name in self._asked_words:
            return self.feature((WORD, symbol.name))
        return self.feature(ATOM) if symbol.kind in ("list", "slot") else 0

    def _texts(self, production: Production) -> list[str]:
        return [self.symbols[step.symbol].name for step in production.steps if step.symbol is not None]

    def _settle(self) -> None:
        """Goes over the rules, each after those that it names, until nothing more is found."""
        named = [{step.symbol for each in own for step in each.steps} - {None} for own in self._written]
        order: dict[int, None] = {}
        seen: set[int] = set()
        stack = [(number, False) for number in self.starts.values()]
        while stack:
            number, is_done = stack.pop()
            if is_done:
                order[number] = None
            elif number not in seen:
                seen.add(number)
                stack += [(number, True), *((each, False) for each in named[number] if each is not None)]
        changed = set(order)
        while changed:
            before, changed = changed, set()
            for number in order:
                if (
                    before.isdisjoint(named[number])
                    and changed.isdisjoint(named[number])
                    and number not in before
                ):
                    continue
                known = self._known(number)
                for production in self._written[number]:
                    self._take_in(number, production)
                if known != self._known(number):
                    changed.add(number)

    def _known(self, number: int) -> tuple[int, ...]:
        return self.gives[number], self.values[number], self.is_list[number], self.raises[number]

    def _take_in(self, number: int, production: Production) -> None:
        own = self._head(production.source)
        gives = beside = raised = 0
        valued = []
        for step in production.steps:
            if step.mark not in ("!", "&"):
                gives |= (its := self._gives(step))
                if step.symbol is not None and not step.label and self.values[step.symbol]:
                    valued.append(step.symbol)
                    own |= self.values[step.symbol]
                    raised |= self.raises[step.symbol]
                else:
                    beside |= its
        self.gives[number] |= gives | own
        self.values[number] |= own
        if len(valued) > 1 or (valued and self.is_list[valued[0]]):
            self.is_list[number] = True
            self.raises[number] |= beside | raised

    def _head(self, source: Alternative) -> int:
        if source.node is not None:
            return self.feature((HEAD, source.node))
        return 0 if source.atom is None else self.feature(ATOM)

    def _gives(self, step: Step) -> int:
        if step.symbol is None:
            return self.feature((step.label, step.constant))
        return self.feature(step.label) | self.raises[step.symbol] if step.label else self.gives[step.symbol]

    def plans(self, number: int) -> list[Plan]:
        if number not in self._plans:
            self._plans[number] = [self._plan(number, each) for each in self._written[number]]
        return self._plans[number]

    def _plan(self, number: int, production: Production) -> Plan:
        moves: list[Move] = []
        run: list[Word] = []
        for at, step in enumerate(production.steps):
            if step.mark in ("!", "&"):
                # Only words are looked ahead to. Reading back tells whether the others hold.
                if step.symbol is not None and self._is_plain(step.symbol):
                    moves.append(Move(step.symbol, ahead=step.mark))
                    run = []
                continue
            symbol = None if step.symbol is None else self.symbols[step.symbol]
            gives = self._gives(step)
            if symbol and symbol.kind == "word" and not step.mark and not step.label:
                if gives:
                    moves.insert(0, Move(None, WORD, symbol.name, gives=gives))
                if not run:
                    moves.append(Move())
                run.append(Word(symbol.name, production.rule))
                moves[-1].words = Wordings(0.0, words=tuple(run))
                continue
            run = []
            option = self.option_name(production, at) if step.mark else ""
            moves.append(Move(step.symbol, step.label, step.constant, option=option, gives=gives))
        if not production.steps:
            moves.append(Move(words=Wordings(0.0, words=(Word("", production.rule),))))
        if (node := production.source.node) is not None:
            moves.insert(0, Move(None, HEAD, node, gives=self._head(production.source)))
        # A constant goes first, so that a rule which reaches itself has said something by then.
        moves.sort(key=lambda move: move.constant is None)
        later = 0
        for move in reversed(moves):
            move.later, later = later, later | move.gives
        return Plan(
            self.shared_name(number),
            self.name(production),
            production.source,
            moves,
            later | self._head(production.source),
        )

    def _is_plain(self, number: int) -> bool:
        symbol = self.symbols[number]
        steps = (step for each in symbol.productions for step in each.steps)
        return symbol.kind == "word" or (
            not symbol.name
            and all(step.symbol not in (None, number) and self._is_plain(step.symbol or 0) for step in steps)
        )

    def ends(self, number: int, words: Sequence[str], at: int = 0) -> set[int]:
        """Where a symbol that is only words could end, if it began at a place in these words."""
        if (symbol := self.symbols[number]).kind == "word":
            return {at + 1} if symbol.name in words[at : at + 1] else set()
        found = set()
        for production in symbol.productions:
            places = {at}
            for inner, _, mark, _ in production.steps:
                each = {place: self.ends(inner or 0, words, place) for place in places}
                if mark in ("!", "&"):
                    places = {place for place in places if bool(each[place]) == (mark == "&")}
                else:
                    places = set().union(*each.values(), places if mark else ())
            found |= places
        return found

    def usable(self, number: int, have: int) -> list[Plan]:
        """The productions of a rule that ask for no features but these."""
        key = (number, have & self.gives[number])
        if key not in self._usable:
            plans = self._usable[key] = self.plans(number)  # for a rule that names itself
            self._usable[key] = [plan for plan in plans if self._is_usable(plan, have)]
        return self._usable[key]

    def _is_usable(self, plan: Plan, have: int) -> bool:
        if plan.source.atom is not None and not have & self.feature(ATOM):
            return False
        needed = [
            move
            for move in plan.moves
            if not (move.option or move.words or move.ahead) and move.label not in ("_", WORD)
        ]
        for move in needed:
            if move.label and not move.gives & have:
                return False
        for move in needed:
            if not move.label and move.symbol is not None:
                kind = self.symbols[move.symbol].kind
                if kind == "rule" and not self.usable(move.symbol, have):
                    return False
                if kind in ("list", "slot") and move.gives & ~have:
                    return False
        return True

    def way_down(self, number: int, wanted: int) -> list[tuple[int, Production]]:
        """Each rule from this one down to the production that matched, with the production that it took.

        A match leaves out the productions that only name another rule.
        """
        for production in self.symbols[number].productions:
            if production.number == wanted:
                return [(number, production)]
            if (inner := handed_on(production)) is not None and (below := self.way_down(inner, wanted)):
                return [(number, production), *below]
        return []

    def entries(self, number: int) -> dict[Atom, list[str]]:
        """A word list's phrases, by their value."""
        if number not in self._entries:
            found = self._entries[number] = {}
            for first, phrases in self.symbols[number].phrases.items():
                for rest, value in phrases:
                    found.setdefault(value, []).append(" ".join((first, *rest)))
        return self._entries[number]

    def spelled(self, number: int) -> dict[str, Words]:
        """Under a label, words that have no value are their own value."""
        if number not in self._spelled:
            self._spelled[number] = {}
            found = self._spellings(number)
            self._spelled[number] = {"_".join(word.text for word in words): words for words in found}
        return self._spelled[number]

    def _spellings(self, number: int) -> Iterator[Words]:
        if (symbol := self.symbols[number]).kind == "word":
            yield (Word(symbol.name, ""),)
        for production in self._written[number]:
            steps = [step for step in production.steps if step.mark not in ("!", "&")]
            if not self._head(production.source) and not any(step.label for step in steps):
                each = [[*self.spelled(step.symbol or 0).values(), *[()] * bool(step.mark)] for step in steps]
                for runs, _ in zip(product(*each), range(_MAX_SPELLINGS), strict=False):
                    yield tuple(word for run in runs for word in run)

    # Weights go by these names, which hold no line numbers and so outlast most edits of the grammar.

    def decision_name(self, number: int) -> str:
        symbol = self.symbols[number]
        return symbol.name or f"{symbol.productions[0].rule} ({self.name(symbol.productions[0])})"

    def shared_name(self, number: int) -> str:
        """The same, but the spellings of a word are one decision in whichever rule it stands."""
        symbol = self.symbols[number]
        is_a_word = not symbol.name and not symbol.productions[0].source.items
        return f" ({self.name(symbol.productions[0])})" if is_a_word else self.decision_name(number)

    def option_name(self, production: Production, at: int) -> str:
        if production.steps[at].symbol is not None and not production.source.items:  # the rest of a repeat
            return f"{self.decision_name(production.steps[0].symbol or 0)}+"
        before = sum(step.mark == "?" for step in production.steps[:at])
        return f"{production.rule} ({self.name(production)}) ?{before + 1}"

    def name(self, production: Production) -> str:
        source = production.source
        return _outline(source, 1) if source.items else " ".join(self._texts(production))


def _outline(source: Alternative, depth: int) -> str:
    """The start of an alternative as it is written, and of a group only its first alternative."""
    items = [_item(item, depth) for item in source.items if item.mark not in ("!", "&")]
    return " ".join([*items[: 2 + 3 * depth], *filter(None, [source.node])])


def _item(item: Item, depth: int) -> str:
    label = f"{item.label}:" if item.label else ""
    if item.term is None:
        return f"{item.label}={item.constant}"
    if item.term.kind == "group":
        return f"{label}({_outline(item.term.alternatives[0], 0) if depth else ''})"
    arguments = ",".join(each.text for each in item.term.arguments if each.text not in ("form", "number"))
    return label + item.term.text + (f"<{arguments}>" if arguments else "")
