"""Runs a grammar over tokens."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from cardlex.engine.codegen import RuleWriter
from cardlex.engine.landmarks import Landmarks
from cardlex.engine.linking import Language, Linker
from cardlex.engine.notation import Atom, Grammar
from cardlex.engine.outlines import Outline, exact_form, outline
from cardlex.engine.starts import Key, Starts
from cardlex.engine.trees import Match, Parse, Token, TreeBuilder

END = "end of line"
_Memo = list[Any]  # a dict of matches per position, then the tokens, then the work that is left
_Matcher = Callable[[int, Sequence[Any], _Memo], Sequence[Match]]


class Edge(NamedTuple):
    """Tokens `first` up to `after` can fill a slot. A dict as the value gives fields.

    The slot may be a word list, as in "verb<past>". The edge is then one more entry of it, for this parse.
    """

    slot: str
    first: int
    after: int
    value: Atom | dict[str, Atom]
    penalty: int = 0


@dataclass(frozen=True)
class Failure:
    position: int  # of the first token that no reading could take
    expected: list[str]


class WorkLimitError(Exception):
    """The tokens can be read in too many ways, or nest too deeply."""


def _keep_best(found: list[Match], memo: _Memo) -> None:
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


class _Watched:
    """Stands in for a token's row of `can`, and notes what the grammar asked of it."""

    def __init__(self, row: bytes) -> None:
        self.row = row
        self.asked: set[int] = set()

    def __getitem__(self, symbol: int) -> int:
        self.asked.add(symbol)
        return self.row[symbol]


class Parser:
    def __init__(self, grammar: Grammar, language: Language, max_work: int = 1_000_000) -> None:
        linker = Linker(grammar, language)
        self._symbols, self._starts, self._corners = linker.symbols, linker.starts, linker.corners
        self._builder = TreeBuilder(linker.symbols, linker.productions)
        self._max_work = max_work
        self._slots: dict[str, int] = {}
        landmarks = Landmarks(linker.symbols, language.landmarks)
        self._can_start = Starts(linker.symbols, linker.corners, landmarks)
        self._writer = RuleWriter(linker.symbols, landmarks.guard_of)
        self._code: dict[str, Any] = {"keep_best": _keep_best}
        self.vocabulary: set[str] = set()
        for number, symbol in enumerate(self._symbols):
            if symbol.kind == "slot":
                self._slots[symbol.name] = number
            elif symbol.kind == "rule":
                self._code[f"match_{number}"] = partial(self._compile_and_match, number)
            elif symbol.kind == "word":
                self.vocabulary.add(symbol.name)
            else:
                self._slots[symbol.name + "".join(f"<{form}>" for form in symbol.arguments)] = number
                self._code[f"match_{number}"] = partial(self._match_list, number)
                for first, entries in symbol.phrases.items():
                    self.vocabulary.add(first)
                    self.vocabulary.update(word for rest, _ in entries for word in rest)

    def parse(self, start: str, tokens: Sequence[Token], edges: Sequence[Edge] = ()) -> Parse | Failure:
        """Read all the tokens as the rule `start`."""
        try:
            keys, memo = self._prepare(tokens, edges)
            matches = self._code[f"match_{self._starts[start]}"](0, self._can_start.rows(keys), memo)
            if not matches or matches[0][0] < len(tokens):
                reached = max(at for at in range(len(tokens) + 1) if at == 0 or self._has_rule(memo[at]))
                return self._diagnose(start, tokens, edges, reached)
            return Parse(self._builder, self._starts[start], matches[0], tokens)
        except RecursionError:
            raise WorkLimitError from None

    def outline(self) -> Outline:
        return outline(self._symbols, list(self._starts.values()))

    def exact_form(self) -> str:
        return exact_form(self._symbols)

    def _has_rule(self, known: Iterable[int]) -> bool:
        return any(self._symbols[number].kind == "rule" for number in known)

    def _prepare(self, tokens: Sequence[Token], edges: Sequence[Edge]) -> tuple[list[Key], _Memo]:
        keys: list[Key] = [token.spellings for token in tokens]
        memo: _Memo = [{} for _ in range(len(tokens) + 1)]
        memo += (tokens, self._max_work)
        for edge in sorted(edges, key=lambda edge: -edge.after):
            if (slot := self._slots.get(edge.slot)) is not None:
                if slot not in memo[edge.first]:
                    memo[edge.first][slot] = []
                    keys[edge.first] += (slot,)
                    if self._symbols[slot].kind == "list":
                        self._match_list(slot, edge.first, (), memo)
                memo[edge.first][slot].append((edge.after, edge.penalty, None, edge.first, edge.value))
        return keys, memo

    def _compile_and_match(self, number: int, at: int, can: Sequence[Any], memo: _Memo) -> Sequence[Match]:
        # Rules compile on first use, so that parsing one line does not wait for the whole grammar.
        symbol = self._symbols[number]
        exec(compile(self._writer.source(number), f"<{symbol.place} {symbol.name}>", "exec"), self._code)
        matcher: _Matcher = self._code[f"match_{number}"]
        return matcher(at, can, memo)

    def _match_list(self, number: int, at: int, can: Sequence[Any], memo: _Memo) -> Sequence[Match]:
        tokens, phrases = memo[-2], self._symbols[number].phrases
        found: list[Match] = []
        for spelling in tokens[at].spellings:
            for rest, value in phrases.get(spelling, ()):
                end = at + 1 + len(rest)
                if not rest or (
                    end <= len(tokens)
                    and all(word in tokens[i].spellings for i, word in enumerate(rest, at + 1))
                ):
                    found.append((end, 0, None, at, value))
        if len(found) > 1:
            _keep_best(found, memo)
        memo[at][number] = found
        return found

    def _diagnose(self, start: str, tokens: Sequence[Token], edges: Sequence[Edge], reached: int) -> Failure:
        """Parse again, watching the last tokens. Lines that parse thus pay nothing for error messages."""
        keys, memo = self._prepare(tokens, edges)
        can: list[Any] = self._can_start.loose_rows(keys)
        can[reached:] = map(_Watched, can[reached:])
        ends = {match[0] for match in self._code[f"match_{self._starts[start]}"](0, can, memo)}
        position = max(at for at in range(reached, len(can)) if at == reached or can[at].asked or at in ends)
        expected = {END} if position in ends else set()
        stack = [number for number in can[position].asked if not can[position].row[number]]
        seen = set(stack)
        while stack:
            number = stack.pop()
            symbol = self._symbols[number]
            if symbol.name:
                expected.add(f'"{symbol.name}"' if symbol.kind == "word" else symbol.name.partition("<")[0])
            else:
                stack += self._corners[number] - seen
                seen |= self._corners[number]
        return Failure(position, sorted(expected))
