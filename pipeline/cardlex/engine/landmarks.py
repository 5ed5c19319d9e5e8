"""Rules that wait for a word which the rest of the line lacks, as a list waits for "and", need not be tried.

The language names a few such words, its landmarks. Which of them lie ahead is a number with a bit for each.
What a rule needs is a truth table: an int whose bit n says that the rule may match when n lies ahead.
"""

from collections.abc import Sequence

from cardlex.engine.linking import Step, Symbol


class Landmarks:
    def __init__(self, symbols: Sequence[Symbol], words: Sequence[str]) -> None:
        self.cases = 1 << len(words)
        self.always = (1 << self.cases) - 1
        self._tables = [0 if symbol.kind == "rule" else self.always for symbol in symbols]
        self.bit_of: dict[int, int] = {}
        for number, symbol in enumerate(symbols):
            if symbol.kind == "word" and symbol.name in words:
                bit = self.bit_of[number] = 1 << words.index(symbol.name)
                self._tables[number] = sum(1 << ahead for ahead in range(self.cases) if ahead & bit)
        self._settle(symbols)

    def needs(self, steps: Sequence[Step]) -> int:
        table = self.always
        for step in steps:
            if step.symbol is not None and step.mark in ("", "&"):
                table &= self._tables[step.symbol]
        return table

    def _settle(self, symbols: Sequence[Symbol]) -> None:
        before = None
        while before != self._tables:
            before = list(self._tables)
            for number in reversed(range(len(symbols))):
                for production in symbols[number].productions if before[number] != self.always else ():
                    self._tables[number] |= self.needs(production.steps)
