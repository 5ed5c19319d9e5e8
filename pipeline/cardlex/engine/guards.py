"""Guards: further places in a token's row, after the symbols', which save trying some alternatives of a rule.

- A long rule is split into sections, and each is tried only where it can start.
- Alternatives often go on from one head, as lists do from their first item. They are tried only if the rest
  of one of them can start where a match of the head ends.
"""

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from cardlex.engine.linking import Production, Step, Symbol

Steps = tuple[Step, ...]
Section = tuple[int | None, list[Production]]  # its guard, and its alternatives

_FEWEST_TO_SPLIT = 8  # alternatives


class Head(NamedTuple):
    symbol: int
    goes_on: int  # the guard
    productions: frozenset[int]  # those that match nothing but the head itself, unless it goes on


class Guards:
    def __init__(self, symbols: Sequence[Symbol]) -> None:
        self._symbols = symbols
        # For each symbol and then each guard: the sequences of steps, one of which must be able to start.
        self.sequences = [[production.steps for production in symbol.productions] for symbol in symbols]
        self._numbers: dict[tuple[Steps, ...], int] = {}
        self.never = self._guard([])  # open only where all are: see Starts.loose_rows
        self.sections: dict[int, list[Section]] = {}  # by rule
        self.heads: dict[int, Head] = {}
        for number, symbol in enumerate(symbols):
            if head := self._find_head(symbol):
                self.heads[number] = head
            if len(symbol.productions) >= _FEWEST_TO_SPLIT and not symbol.nullable:
                self.sections[number] = self._split(symbol.productions)

    def _guard(self, sequences: list[Steps]) -> int:
        number = self._numbers.setdefault(tuple(sequences), len(self.sequences))
        if number == len(self.sequences):
            self.sequences.append(sequences)
        return number

    def _split(self, productions: list[Production]) -> list[Section]:
        size = isqrt(len(productions)) + 1
        sections = [productions[at : at + size] for at in range(0, len(productions), size)]
        return [(self._guard([each.steps for each in section]), section) for section in sections]

    def _find_head(self, rule: Symbol) -> Head | None:
        """A rule that this one hands on, and so matches in any case, and that alternatives go on from."""
        for head in (each.inner for each in rule.productions):
            if head is None or self._symbols[head].nullable:
                continue
            rests = {each.number: self._rests(head, each) for each in rule.productions}
            if productions := frozenset(number for number, found in rests.items() if found):
                goes_on = self._guard([rest for found in rests.values() for rest in found])
                return Head(head, goes_on, productions)
        return None

    def _rests(self, head: int, production: Production) -> list[Steps]:
        """What must come after the head for the production to match more than it, if it starts with that."""
        if production.inner != head:
            rests = self._after(head, production.steps)
            return rests if all(map(self._takes_a_word, rests)) else []
        first, *options = production.steps
        may_be_empty = any(self._symbols[each.symbol].nullable for each in options if each.symbol is not None)
        return [] if first.mark or not options or may_be_empty else [tuple(options)]

    def _after(self, head: int, steps: Steps) -> list[Steps]:
        """What may come after the head in these steps, if they always start with it."""
        if not steps or (first := steps[0].symbol) is None or steps[0].mark:
            return []
        if first == head:
            return [steps[1:]]
        rests = []
        for production in self._symbols[first].productions:
            if not (found := self._after(head, production.steps)):
                return []
            rests += [rest + steps[1:] for rest in found]
        return rests

    def _takes_a_word(self, steps: Steps) -> bool:
        return any(
            symbol is not None and not mark and not self._symbols[symbol].nullable
            for symbol, _, mark, _ in steps
        )
