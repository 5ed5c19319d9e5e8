"""What is known at each token while a line is matched, kept for the next line if that ends the same way.

What matches at a token depends only on that token and those after it. So lines are set flush right in the
chart, and one that ends as the last did takes over all that was found there. See codegen.py for `can` and
`memo`.
"""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from msgspec import Struct

from cardlex.engine.linking import Symbol
from cardlex.engine.notation import Atom
from cardlex.engine.rows import Row
from cardlex.engine.starts import Key
from cardlex.engine.trees import Match, Token

Memo = list[Any]  # a dict of matches per position, then the tokens, then the work that is left

_NO_TOKEN = Token((), 0, 0)


class Edge(Struct, frozen=True):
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


class Setting(Struct):
    """A line, set flush right for a chart of some width."""

    first: int
    tokens: list[Token]  # with blanks before the first
    keys: list[Key]  # from the first on
    fillers: dict[int, dict[int, list[Match]]]  # by position and slot, longest first


def set_line(tokens: Sequence[Token], edges: Sequence[Edge], slots: dict[str, int], width: int) -> Setting:
    first = width - len(tokens)
    keys: list[Key] = [token.spellings for token in tokens]
    fillers: dict[int, dict[int, list[Match]]] = {}
    for edge in sorted(edges, key=attrgetter("after"), reverse=True) if len(edges) > 1 else edges:
        if (slot := slots.get(edge.slot)) is not None:
            match = (first + edge.after, edge.penalty, None, first + edge.first, edge.value)
            here = fillers.setdefault(first + edge.first, {})
            if slot in here:
                here[slot].append(match)
            else:
                here[slot] = [match]
                keys[edge.first] += (slot if edge.after > edge.first + 1 else ~slot,)
    return Setting(first, [*[_NO_TOKEN] * first, *tokens], keys, fillers)


class Chart:
    def __init__(self, lists: dict[int, Symbol], width: int, max_work: int) -> None:
        self._lists, self._width = lists, width
        self.can: list[Any] = [None] * (width + 1)
        self.memo: Memo = [*[None] * width, {}, [], max_work]
        self._line = Setting(width, [], [], {})
        self._shared = width

    def put(self, line: Setting, rows: list[Row]) -> None:
        memo, last, fillers = self.memo, self._line, line.fillers
        shared = self._width  # from here on
        for key, last_key in zip(reversed(line.keys), reversed(last.keys), strict=False):
            if key != last_key or (shared - 1 in fillers and fillers[shared - 1] != last.fillers[shared - 1]):
                break
            shared -= 1
        self._line, memo[-2], self.can[line.first :] = line, line.tokens, rows
        self._shared = shared
        for at in range(line.first, shared):
            memo[at] = {}
        for at, here in fillers.items():
            if at < shared:
                for slot, matches in here.items():
                    if slot in self._lists:
                        matches = match_list(self._lists[slot], slot, at, (), memo) + matches
                    memo[at][slot] = matches

    def reached(self) -> int:
        """How many of the line's tokens some reading is known to have taken."""
        first, fillers = self._line.first, self._line.fillers
        tried = (at for at in range(first, self._shared) if len(self.memo[at]) > len(fillers.get(at, ())))
        return max(tried, default=first) - first


def match_list(symbol: Symbol, number: int, at: int, can: Sequence[Any], memo: Memo) -> list[Match]:
    if number in memo[at]:
        known: list[Match] = memo[at][number]
        return known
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
    memo[-1] -= len(found) * len(found)
    if memo[-1] < 0:
        raise WorkLimitError
    last_end = len(memo)
    for match in found:
        if match[0] >= last_end:
            break
        last_end = match[0]
    else:
        return
    best: dict[int, Match] = {}
    for match in found:
        if match[0] not in best or match[1] < best[match[0]][1]:
            best[match[0]] = match
    found[:] = best.values()
    found.sort(reverse=True)
