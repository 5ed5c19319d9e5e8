"""Rules that wait for a word which the rest of the line lacks, as a list waits for "and", need not be tried.

The language names a few such words, its landmarks. Which of them lie ahead is a number with a bit for each.
What a rule needs is a truth table: an int whose bit n says that the rule may match when n lies ahead.
"""

from collections.abc import Sequence
from functools import cache

from cardlex.engine.linking import Production, Symbol


class Landmarks:
    def __init__(self, symbols: Sequence[Symbol], words: Sequence[str]) -> None:
        self.cases = 1 << len(words)
        self._always = (1 << self.cases) - 1
        self._tables = [0 if symbol.kind == "rule" else self._always for symbol in symbols]
        self.bit_of: dict[int, int] = {}
        for number, symbol in enumerate(symbols):
            if symbol.kind == "word" and symbol.name in words:
                bit = self.bit_of[number] = 1 << words.index(symbol.name)
                self._tables[number] = sum(1 << ahead for ahead in range(self.cases) if ahead & bit)
        self._settle(symbols)

        # A production that needs more than its rule and its first step do gets a guard: one more "symbol".
        self.guard_of: dict[int, int] = {}
        guards: dict[int, int] = {}
        for number, symbol in enumerate(symbols):
            for production in symbol.productions:
                first = next((step for step in production.steps if step.symbol is not None), None)
                if first and first.symbol is not None and symbols[first.symbol].kind == "rule":
                    known = self._tables[number] & (
                        self._always if first.mark else self._tables[first.symbol]
                    )
                    if known & ~(table := self._needs(production)):
                        self.guard_of[production.number] = guards.setdefault(
                            table, len(symbols) + len(guards)
                        )
        self._tables += guards
        self.width = len(self._tables)
        self.ruled_out = cache(self._find_ruled_out)

    def _needs(self, production: Production) -> int:
        table = self._always
        for step in production.steps:
            if step.symbol is not None and step.mark in ("", "&"):
                table &= self._tables[step.symbol]
        return table

    def _settle(self, symbols: Sequence[Symbol]) -> None:
        before = None
        while before != self._tables:
            before = list(self._tables)
            for number in reversed(range(len(symbols))):
                for production in symbols[number].productions if before[number] != self._always else ():
                    self._tables[number] |= self._needs(production)

    def _find_ruled_out(self, ahead: int) -> int:
        """The symbols and guards, a bit for each, that cannot match with only these landmarks ahead."""
        return sum(1 << number for number, table in enumerate(self._tables) if not table >> ahead & 1)
