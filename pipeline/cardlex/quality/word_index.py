"""Finds lines by their words. A set of lines is an int with a bit for each, as in engine/edits.py."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from cardlex.syntax.tokens import blank_cleave_brackets, blank_reminders, tokenise

# What a quotation mark, an apostrophe or a dash stands for depends on the words around it.
_LOOK_ALIKES = ({"“", "”", "'s"}, {"—", "-", "–"})


class WordIndex:
    """It may name a line that lacks a word, but never leaves out one that has it."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self._texts = [blank_cleave_brackets(blank_reminders(line))[0] for line in lines]
        # No token has a space in it, so each distinct run between spaces is tokenised only once.
        by_run: dict[str, list[int]] = defaultdict(list)
        for number, text in enumerate(self._texts):
            for run in text.split():
                by_run[run].append(number)
        self._by_word: dict[str, list[list[int]]] = defaultdict(list)
        for run, numbers in by_run.items():
            for token in tokenise(run):
                for word in {spelling.lower() for spelling in token.spellings}:
                    self._by_word[word].append(numbers)
        self.with_word = cache(self._with_word)

    def _with_word(self, word: str) -> int:
        spellings = next((group for group in _LOOK_ALIKES if word in group), {word.lower()})
        return self._as_set(n for each in spellings for numbers in self._by_word[each] for n in numbers)

    def with_letters(self, letters: str) -> int:
        """The lines that have these letters anywhere, in either case."""
        letters = letters.lower()
        both = enumerate(zip(self._lines, self._texts, strict=True))
        return self._as_set(
            n for n, (line, text) in both if letters in line.lower() or letters in text.lower()
        )

    def lines(self, found: int) -> list[str]:
        bits = f"{found & ((1 << len(self._lines)) - 1):b}"[::-1]
        return [line for line, bit in zip(self._lines, bits, strict=False) if bit == "1"]

    def _as_set(self, numbers: Iterable[int]) -> int:
        bits = bytearray(len(self._lines) // 8 + 1)
        for number in numbers:
            bits[number // 8] |= 1 << number % 8
        return int.from_bytes(bits, "little")
