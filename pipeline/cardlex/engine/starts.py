"""Which symbols can start at a token, going by it, the next, and the landmarks ahead. No others are tried.

A set of symbols is an int with a bit for each while it is worked out, and a row of bytes for the parser.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import count

from cardlex.engine.landmarks import Landmarks
from cardlex.engine.linking import Production, Symbol

Key = tuple[str | int, ...]  # a token's spellings, and the slots that start at it

_BYTE_OF_BIT = bytes.maketrans(b"01", b"\0\1")


@dataclass(slots=True)
class _Opening:
    """What is known from one token."""

    number: int  # with room to add the landmarks ahead
    landmarks: int
    starts: int
    whatever_follows: int  # symbols that may be this token alone, or that open with a phrase or slot
    seconds: int  # symbols that may come right after this token in some rule
    opened_by: dict[int, int]  # for each of those: the symbols that the two can start
    with_seconds: dict[int, int] = field(default_factory=dict)
    rows: dict[int, bytes] = field(default_factory=dict)  # by the next token's number and the landmarks


Ahead = tuple[_Opening, int]  # a token, and the landmarks from there on


class Starts:
    def __init__(self, symbols: Sequence[Symbol], corners: Sequence[set[int]], landmarks: Landmarks) -> None:
        self._symbols, self._landmarks = symbols, landmarks
        self._by_word: dict[str, list[int]] = {}
        self._above: list[list[int]] = [[] for _ in symbols]  # the rules that a symbol can start
        self._alone_in: list[set[int]] = [set() for _ in symbols]  # the rules that it can be all of
        self._before: list[set[tuple[int, int]]] = [set() for _ in symbols]  # (next symbol, rule)
        for number, symbol in enumerate(symbols):
            for word in [symbol.name] if symbol.kind == "word" else symbol.phrases:
                self._by_word.setdefault(word, []).append(number)
            for corner in corners[number]:
                self._above[corner].append(number)
            for production in symbol.productions:
                for first, second in self._pairs(production):
                    if second is None:
                        self._alone_in[first].add(number)
                    else:
                        self._before[first].add((second, number))
        nullable = sum(symbol.nullable << number for number, symbol in enumerate(symbols))
        self._anywhere = nullable | (1 << landmarks.width) - (1 << len(symbols))  # with the guards
        self._numbers = count(0, landmarks.cases)
        self._openings: dict[Key, _Opening] = {}
        self._started_by = cache(self._find_started_by)
        self._opening = cache(self._find_opening)
        self._row = cache(self._as_row)
        self._end = self._opening_of(())
        self.last_row = self._row(self._anywhere)
        self.nothing_ahead: Ahead = (self._end, 0)

    def fill(self, rows: list[bytes], aheads: list[Ahead], keys: Sequence[Key], backwards: range) -> None:
        """Give these positions their rows, with a byte for each symbol. Those after them have theirs."""
        following, ahead = aheads[backwards.start + 1]
        for at in backwards:
            opening = self._openings.get(keys[at]) or self._opening_of(keys[at])
            ahead |= opening.landmarks
            rows[at] = opening.rows.get(following.number + ahead) or self._new_row(opening, following, ahead)
            aheads[at] = opening, ahead
            following = opening

    def loose_rows(self, keys: Sequence[Key]) -> list[bytes]:
        """The same with no look ahead, so that a parse gets as far as it can."""
        openings = [self._openings.get(key) or self._opening_of(key) for key in keys]
        return [self._row(opening.starts | self._anywhere) for opening in (*openings, self._end)]

    def _pairs(self, production: Production) -> Iterator[tuple[int, int | None]]:
        """The symbols that can take a production's first words, each with what can take the next, if any."""
        steps = [
            (step.symbol, bool(step.mark) or self._symbols[step.symbol].nullable)
            for step in production.steps
            if step.symbol is not None and step.mark not in ("!", "&")
        ]
        for at, (first, first_is_optional) in enumerate(steps):
            for second, is_optional in [*steps[at + 1 :], (None, False)]:
                yield first, second
                if not is_optional:
                    break
            if not first_is_optional:
                return

    def _opening_of(self, key: Key) -> _Opening:
        words = [each for each in key if isinstance(each, str)]
        leaves = {number for word in words for number in self._by_word.get(word, ())}
        longer = {each for each in key if isinstance(each, int)} | {
            number
            for number in leaves
            for word in words
            if any(rest for rest, _ in self._symbols[number].phrases.get(word, ()))
        }
        opening = self._opening(frozenset(leaves | longer), frozenset(longer))
        if leaves or longer:  # unknown words are without number, so they are not kept
            self._openings[key] = opening
        return opening

    def _find_opening(self, leaves: frozenset[int], longer: frozenset[int]) -> _Opening:
        starts = whatever_follows = 0
        for number in leaves:
            starts |= self._started_by(number)
            whatever_follows |= self._started_by(number) if number in longer else 0
        opened_by: dict[int, int] = {}
        stack, seen = list(leaves), set(leaves)
        while stack:
            number = stack.pop()
            whatever_follows |= 1 << number
            for second, rule in self._before[number]:
                opened_by[second] = opened_by.get(second, 0) | self._started_by(rule)
            stack += self._alone_in[number] - seen
            seen |= self._alone_in[number]
        landmarks = sum(self._landmarks.bit_of.get(number, 0) for number in leaves)
        seconds = sum(1 << second for second in opened_by)
        return _Opening(next(self._numbers), landmarks, starts, whatever_follows, seconds, opened_by)

    def _find_started_by(self, number: int) -> int:
        symbols = 1 << number
        for rule in self._above[number]:
            symbols |= self._started_by(rule)
        return symbols

    def _new_row(self, opening: _Opening, following: _Opening, ahead: int) -> bytes:
        seconds = opening.seconds & following.starts
        if (symbols := opening.with_seconds.get(seconds)) is None:
            symbols, left = opening.whatever_follows | self._anywhere, seconds
            while left:
                second = left.bit_length() - 1
                symbols |= opening.opened_by[second]
                left ^= 1 << second
            opening.with_seconds[seconds] = symbols
        row = opening.rows[following.number + ahead] = self._row(symbols & ~self._landmarks.ruled_out(ahead))
        return row

    def _as_row(self, symbols: int) -> bytes:
        return f"{symbols:0{self._landmarks.width}b}".encode()[::-1].translate(_BYTE_OF_BIT)
