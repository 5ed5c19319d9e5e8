"""What is known at each token while a line is matched, kept for the next line if that ends the same way.

What matches at a token depends only on that token and those after it. So lines are set flush right in the
chart, and one that ends as the last did takes over all that was found there. See codegen.py for `can` and
`memo`.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cardlex.engine.linking import Symbol
from cardlex.engine.notation import Atom
from cardlex.engine.starts import Key, Starts
from cardlex.engine.trees import Match, Token

Memo = list[Any]  # a dict of matches per position, then the tokens, then the work that is left

_NO_TOKEN = Token((), 0, 0)


class Edge(NamedTuple):
    """Tokens `first` up to `after` can fill a slot. A dict as the value gives fields.

    The slot may be a word list, as in "verb<past>". The edge is then one more entry of it, for this parse.
    """

    slot: str
    first: int
    after: int
    value: Atom | dict[str, Atom]
    penalty: int = 0


class WorkLimitError(Exception):
    """The tokens can be read in too many ways, or nest too deeply."""


class Chart:
    def __init__(
        self, symbols: Sequence[Symbol], slots: dict[str, int], starts: Starts, width: int, max_work: int
    ) -> None:
        self._symbols, self._slots, self._starts = symbols, slots, starts
        self.end = self.first = width
        self.tokens: list[Token] = []
        self.keys: list[Key] = [()] * width
        self.can: list[Any] = [starts.last_row] * (width + 1)
        self.memo: Memo = [*[None] * width, {}, self.tokens, max_work]
        self._aheads = [starts.nothing_ahead] * (width + 1)
        self._fillers: dict[int, list[tuple[int, Match]]] = {}

    def set(self, tokens: Sequence[Token], edges: Sequence[Edge]) -> None:
        first, memo, keys = self.end - len(tokens), self.memo, self.keys
        padded = memo[-2] = [_NO_TOKEN] * first
        padded += tokens
        fillers: dict[int, list[tuple[int, Match]]] = {}
        for name, start, after, value, penalty in sorted(edges, key=lambda edge: -edge.after):
            if (slot := self._slots.get(name)) is not None:
                match = (first + after, penalty, None, first + start, value)
                fillers.setdefault(first + start, []).append((slot, match))

        new, shared_from = self.end - 1, max(first, self.first)
        while (
            new >= shared_from
            and padded[new].spellings == self.tokens[new].spellings
            and fillers.get(new) == self._fillers.get(new)
        ):
            new -= 1
        self.first, self.tokens, self._fillers = first, padded, fillers

        for at in range(first, new + 1):
            memo[at], keys[at] = {}, padded[at].spellings
            if at in fillers:
                self._fill(at)
        self._starts.fill(self.can, self._aheads, keys, range(new, first - 1, -1))

    def _fill(self, at: int) -> None:
        known = self.memo[at]
        for slot, match in self._fillers[at]:
            if slot not in known:
                known[slot] = []
                self.keys[at] += (slot,)
                if self._symbols[slot].kind == "list":
                    match_list(self._symbols[slot], slot, at, (), self.memo)
            known[slot].append(match)


def match_list(symbol: Symbol, number: int, at: int, can: Sequence[Any], memo: Memo) -> list[Match]:
    tokens = memo[-2]
    found: list[Match] = []
    for spelling in tokens[at].spellings:
        for rest, value in symbol.phrases.get(spelling, ()):
            end = at + 1
            for word in rest:
                if end == len(tokens) or word not in tokens[end].spellings:
                    break
                end += 1
            else:
                found.append((end, 0, None, at, value))
    if len(found) > 1:
        keep_best(found, memo)
    memo[at][number] = found
    return found


def keep_best(found: list[Match], memo: Memo) -> None:
    """Leave one match for each end position, longest first."""
    if len(found) == 2:  # the usual case
        first, second = found
        if first[0] < second[0]:
            found.reverse()
        elif first[0] == second[0]:
            del found[first[1] <= second[1]]
        return
    # Callers try each of these with each continuation, so work grows with the square.
    memo[-1] -= len(found) ** 2
    if memo[-1] < 0:
        raise WorkLimitError
    best: dict[int, Match] = {}
    for match in found:
        if match[0] not in best or match[1] < best[match[0]][1]:
            best[match[0]] = match
    found[:] = best.values()
    found.sort(reverse=True)
