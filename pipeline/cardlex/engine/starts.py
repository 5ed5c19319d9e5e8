"""Which symbols can start at a token, going by it, the next, and the landmarks ahead. No others are tried.

A set of symbols is an int with a bit for each while it is worked out, and a row for the parser: see rows.py.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import count

from cardlex.engine.guards import Guards, Steps
from cardlex.engine.landmarks import Landmarks
from cardlex.engine.linking import Symbol
from cardlex.engine.rows import Row, RowMaker

# A token's spellings, and the slots that start at it: as `~slot` if that takes this token alone.
Key = tuple[str | int, ...]
_Rules = dict[int, int]  # each with the truth table of the landmarks that it needs


@dataclass(slots=True)
class _Opening:
    """What is known from one token."""

    number: int  # with room to add the landmarks ahead
    landmarks: int
    leaves: frozenset[int]  # the words, lists and slots that can start at it
    longer: frozenset[int]  # those of them that may take further tokens
    starts: int
    alone: int  # symbols that may be this token alone, or empty
    seconds: int  # symbols that may come right after this token in some rule
    opened_by: dict[int, _Rules]  # for each of those: the rules that have the two side by side
    with_seconds: dict[tuple[int, int], Row] = field(default_factory=dict)
    rows: dict[int, Row] = field(default_factory=dict)  # by the next token's number and the landmarks


class _StartedBy(dict[int, int]):
    """For each symbol, all that it can start with certain landmarks ahead."""

    def __init__(self, above: Sequence[_Rules], cases: int) -> None:
        """`cases` is the truth table of those landmarks."""
        self._above, self._cases = above, cases

    def __missing__(self, number: int) -> int:
        symbols = 1 << number
        for rule, needs in self._above[number].items():
            if needs & self._cases:
                symbols |= self[rule]
        self[number] = symbols
        return symbols


class Starts:
    def __init__(
        self, symbols: Sequence[Symbol], corners: Sequence[set[int]], landmarks: Landmarks, guards: Guards
    ) -> None:
        self._symbols, self._landmarks = symbols, landmarks
        self._by_word: dict[str, list[int]] = {}
        asked_by: list[_Rules] = [{} for _ in symbols]  # as `_above`, but also those that only look ahead
        for number, symbol in enumerate(symbols):
            for word in [symbol.name] if symbol.kind == "word" else symbol.phrases:
                self._by_word.setdefault(word, []).append(number)
            for corner in corners[number]:
                asked_by[corner][number] = 1
        self._above: list[_Rules] = [{} for _ in guards.sequences]  # the rules that a symbol can start
        self._alone_in: list[set[int]] = [set() for _ in guards.sequences]  # those that it can be all of
        # Where it may come first: the next symbol, the rule, and the landmarks that this needs.
        self._before: list[list[tuple[int, int, int]]] = [[] for _ in guards.sequences]
        for rule, sequences in enumerate(guards.sequences):
            for steps in sequences:
                needs = landmarks.needs(steps)
                for first, second in self._pairs(steps):
                    self._above[first][rule] = self._above[first].get(rule, 0) | needs
                    if second is None:
                        self._alone_in[first].add(rule)
                    else:
                        self._before[first].append((second, rule, needs))
        self._nullable = sum(symbol.nullable << number for number, symbol in enumerate(symbols))
        self._numbers = count(0, landmarks.cases)
        self._openings: dict[Key, _Opening] = {}
        self._loosely_started_by = _StartedBy(asked_by, 1)
        self._ever_started_by = _StartedBy(self._above, landmarks.always)
        self._started_by = [_StartedBy(self._above, 1 << ahead) for ahead in range(landmarks.cases)]
        self._opening = cache(self._find_opening)
        self._row = cache(RowMaker(len(guards.sequences)).row)
        self._loose_row = cache(self._find_loose_row)
        self._end = self._opening_of(())
        self.last_row = self._new_row(self._end, self._end, 0)

    def rows(self, keys: Sequence[Key]) -> list[Row]:
        """A row for each token, and one for the end of the line."""
        rows, openings = [self.last_row], self._openings
        following, ahead = self._end, 0
        for key in reversed(keys):
            opening = openings.get(key) or self._opening_of(key)
            ahead |= opening.landmarks
            rows.append(
                opening.rows.get(following.number + ahead) or self._new_row(opening, following, ahead)
            )
            following = opening
        rows.reverse()
        return rows

    def loose_rows(self, keys: Sequence[Key]) -> list[Row]:
        """The same with no look ahead and every guard open, so that a parse gets as far as it can."""
        openings = [self._openings.get(key) or self._opening_of(key) for key in keys]
        return [self._loose_row(opening.leaves) for opening in (*openings, self._end)]

    def _pairs(self, steps: Steps) -> Iterator[tuple[int, int | None]]:
        """The symbols that can take the first words, each with what can take the next, if any."""
        firsts: list[int] = []
        may_be_first = True
        for symbol, _, mark, _ in steps:
            if symbol is None or mark in ("!", "&"):
                continue
            for first in firsts:
                yield first, symbol
            is_optional = bool(mark) or self._symbols[symbol].nullable
            if not is_optional:
                firsts = []
            if may_be_first:
                firsts.append(symbol)
                may_be_first = is_optional
            elif not firsts:
                return
        for first in firsts:
            yield first, None

    def _opening_of(self, key: Key) -> _Opening:
        words = [each for each in key if isinstance(each, str)]
        slots = [each for each in key if isinstance(each, int)]
        leaves = {number for word in words for number in self._by_word.get(word, ())}
        longer = {slot for slot in slots if slot >= 0} | {
            number
            for number in leaves
            for word in words
            if any(rest for rest, _ in self._symbols[number].phrases.get(word, ()))
        }
        leaves.update(max(slot, ~slot) for slot in slots)
        opening = self._opening(frozenset(leaves), frozenset(longer))
        if leaves:  # unknown words are without number, so they are not kept
            self._openings[key] = opening
        return opening

    def _find_opening(self, leaves: frozenset[int], longer: frozenset[int]) -> _Opening:
        starts = landmarks = 0
        alone = self._nullable
        for number in leaves:
            starts |= self._ever_started_by[number]
            landmarks |= self._landmarks.bit_of.get(number, 0)
        opened_by: dict[int, _Rules] = {}
        stack, seen = list(leaves), set(leaves)
        while stack:
            number = stack.pop()
            alone |= 1 << number
            for second, rule, needs in self._before[number]:
                if second not in opened_by:
                    opened_by[second] = {rule: needs}
                else:
                    opened_by[second][rule] = opened_by[second].get(rule, 0) | needs
            stack += self._alone_in[number] - seen
            seen |= self._alone_in[number]
        seconds = sum(1 << second for second in opened_by)
        return _Opening(next(self._numbers), landmarks, leaves, longer, starts, alone, seconds, opened_by)

    def _new_row(self, opening: _Opening, following: _Opening, ahead: int) -> Row:
        seconds = opening.seconds & following.starts
        if (row := opening.with_seconds.get((seconds, ahead))) is None:
            started_by, symbols = self._started_by[ahead], opening.alone
            for number in opening.longer:
                symbols |= started_by[number]
            left, case = seconds, 1 << ahead
            while left:
                second = left.bit_length() - 1
                for rule, needs in opening.opened_by[second].items():
                    if needs & case:
                        symbols |= started_by[rule]
                left ^= 1 << second
            row = opening.with_seconds[seconds, ahead] = self._row(symbols)
        opening.rows[following.number + ahead] = row
        return row

    def _find_loose_row(self, leaves: frozenset[int]) -> Row:
        symbols = self._nullable | (1 << len(self._above)) - (1 << len(self._symbols))
        for number in leaves:
            symbols |= self._loosely_started_by[number]
        return self._row(symbols)
