"""Runs a grammar over tokens."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from cardlex.engine.chart import Chart, Edge, Memo, WorkLimitError, keep_best, match_list
from cardlex.engine.codegen import RuleWriter
from cardlex.engine.landmarks import Landmarks
from cardlex.engine.linking import Language, Linker
from cardlex.engine.notation import Grammar
from cardlex.engine.outlines import Outline, exact_form, outline
from cardlex.engine.starts import Starts
from cardlex.engine.trees import Match, Parse, Token, TreeBuilder

END = "end of line"
Line = tuple[str, Sequence[Token], Sequence[Edge]]  # the arguments of `Parser.parse`

_Matcher = Callable[[int, Sequence[Any], Memo], Sequence[Match]]
_MOST_SHARED = 100  # tokens. A longer line may nest too deeply, and that must not depend on its neighbours.


@dataclass(frozen=True)
class Failure:
    position: int  # of the first token that no reading could take
    expected: list[str]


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
        self._code: dict[str, Any] = {"keep_best": keep_best}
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
                self._code[f"match_{number}"] = partial(match_list, symbol, number)
                for first, entries in symbol.phrases.items():
                    self.vocabulary.add(first)
                    self.vocabulary.update(word for rest, _ in entries for word in rest)

    def parse(self, start: str, tokens: Sequence[Token], edges: Sequence[Edge] = ()) -> Parse | Failure:
        """Read all the tokens as the rule `start`."""
        chart = self._chart(len(tokens))
        try:
            if parse := self._match(chart, start, tokens, edges):
                return parse
            reached = max(at for at in range(len(tokens) + 1) if at == 0 or self._has_rule(chart.memo[at]))
            return self._diagnose(start, tokens, edges, reached)
        except RecursionError:
            raise WorkLimitError from None

    def parse_all(self, lines: Sequence[Line]) -> list[Parse | Failure | None]:
        """What `parse` gives for each, or None for a `WorkLimitError`. Lines that end alike share work."""
        results: list[Parse | Failure | None] = [None] * len(lines)
        endings = [[token.spellings for token in reversed(tokens)] for _, tokens, _ in lines]
        chart = self._chart(_MOST_SHARED)
        for number in sorted(range(len(lines)), key=endings.__getitem__):
            if len(endings[number]) <= _MOST_SHARED:
                try:
                    results[number] = self._match(chart, *lines[number])
                except (WorkLimitError, RecursionError):  # the limit is on all that the chart has held
                    chart = self._chart(_MOST_SHARED)
            if results[number] is None:
                with suppress(WorkLimitError):
                    results[number] = self.parse(*lines[number])
        return results

    def compile(self) -> None:
        """Rules compile on first use, so that one line does not wait for them all. This does it now."""
        for number in self._writer.called_rules():
            if isinstance(self._code[f"match_{number}"], partial):
                self._compile(number)

    @cached_property
    def outline(self) -> Outline:
        return outline(self._symbols, list(self._starts.values()))

    def exact_form(self) -> str:
        return exact_form(self._symbols)

    def _has_rule(self, known: Iterable[int]) -> bool:
        return any(self._symbols[number].kind == "rule" for number in known)

    def _chart(self, width: int) -> Chart:
        return Chart(self._symbols, self._slots, self._can_start, width, self._max_work)

    def _match(
        self, chart: Chart, start: str, tokens: Sequence[Token], edges: Sequence[Edge]
    ) -> Parse | None:
        chart.set(tokens, edges)
        matches = self._code[f"match_{self._starts[start]}"](chart.first, chart.can, chart.memo)
        if matches and matches[0][0] == chart.end:
            return Parse(self._builder, self._starts[start], matches[0], chart.tokens)
        return None

    def _compile(self, number: int) -> _Matcher:
        symbol = self._symbols[number]
        exec(compile(self._writer.source(number), f"<{symbol.place} {symbol.name}>", "exec"), self._code)
        matcher: _Matcher = self._code[f"match_{number}"]
        return matcher

    def _compile_and_match(self, number: int, at: int, can: Sequence[Any], memo: Memo) -> Sequence[Match]:
        return self._compile(number)(at, can, memo)

    def _diagnose(self, start: str, tokens: Sequence[Token], edges: Sequence[Edge], reached: int) -> Failure:
        """Parse again, watching the last tokens. Lines that parse thus pay nothing for error messages."""
        chart = self._chart(len(tokens))
        chart.set(tokens, edges)
        can: list[Any] = self._can_start.loose_rows(chart.keys)
        can[reached:] = map(_Watched, can[reached:])
        ends = {match[0] for match in self._code[f"match_{self._starts[start]}"](0, can, chart.memo)}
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
