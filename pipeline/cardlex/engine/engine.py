"""Runs a grammar over tokens."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from cardlex.engine.building import Parse, TreeBuilder
from cardlex.engine.chart import Chart, Edge, Memo, Setting, WorkLimitError, keep_best, match_list, set_line
from cardlex.engine.codegen import Matcher, RuleWriter, called_rules
from cardlex.engine.guards import Guards
from cardlex.engine.landmarks import Landmarks
from cardlex.engine.linking import Language, Linker, Symbol
from cardlex.engine.notation import Grammar
from cardlex.engine.outlines import Outline, exact_form, outline
from cardlex.engine.rows import BLOCK, Row
from cardlex.engine.starts import Starts
from cardlex.engine.trees import Match, Token

END = "end of line"
Line = tuple[str, Sequence[Token], Sequence[Edge]]  # the arguments of `Parser.parse`

_MOST_SHARED = 100  # tokens. A longer line may nest too deeply, and that must not depend on its neighbours.


@dataclass(frozen=True)
class Failure:
    position: int  # of the first token that no reading could take
    expected: list[str]


class _Watched(dict[int, Any]):
    """Stands in for a token's row, or a block of it. Its keys are what the grammar asked for."""

    def __init__(self, items: Sequence[Any]) -> None:
        self._items = items

    def __missing__(self, index: int) -> Any:
        item = self._items[index]
        self[index] = watched = item if type(item) is bool else _Watched(item)
        return watched


class Parser:
    def __init__(self, grammar: Grammar, language: Language, max_work: int = 1_000_000) -> None:
        linker = Linker(grammar, language)
        self._symbols, self._starts, self._corners = linker.symbols, linker.starts, linker.corners
        self._builder = TreeBuilder(linker.symbols, linker.productions)
        self._max_work = max_work
        self._slots: dict[str, int] = {}
        landmarks = Landmarks(linker.symbols, language.landmarks)
        self._guards = Guards(linker.symbols)
        self._can_start = Starts(linker.symbols, linker.corners, landmarks, self._guards)
        self._lists: dict[int, Symbol] = {}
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
                self._lists[number] = symbol
                self._slots[symbol.name + "".join(f"<{form}>" for form in symbol.arguments)] = number
                self._code[f"match_{number}"] = partial(match_list, symbol, number)
                for first, entries in symbol.phrases.items():
                    self.vocabulary.add(first)
                    self.vocabulary.update(word for rest, _ in entries for word in rest)

    def parse(self, start: str, tokens: Sequence[Token], edges: Sequence[Edge] = ()) -> Parse | Failure:
        """Read all the tokens as the rule `start`."""
        line, symbol = set_line(tokens, edges, self._slots, len(tokens)), self._starts[start]
        chart = self._chart(len(tokens))
        try:
            if match := self._match(chart, symbol, line, self._can_start.rows(line.keys)):
                return Parse(self._builder, symbol, match, line.tokens)
            return self._diagnose(start, tokens, edges, chart.reached())
        except RecursionError:
            raise WorkLimitError from None

    def parse_all(self, lines: Sequence[Line]) -> list[Parse | Failure | None]:
        """What `parse` gives for each, or None for a `WorkLimitError`. Lines that end alike share work."""
        # One kind of work at a time is much faster, because its tables stay in the processor's cache.
        alone = [number for number, (_, tokens, _) in enumerate(lines) if len(tokens) > _MOST_SHARED]
        short = [
            (number, self._starts[start], set_line(tokens, edges, self._slots, _MOST_SHARED))
            for number, (start, tokens, edges) in enumerate(lines)
            if len(tokens) <= _MOST_SHARED
        ]
        short.sort(key=lambda each: [token.spellings for token in reversed(lines[each[0]][1])])
        rows = [self._can_start.rows(line.keys) for _, _, line in short]
        matched, stopped = [], []
        chart = self._chart(_MOST_SHARED)
        for (number, symbol, line), can in zip(short, rows, strict=True):
            try:
                if match := self._match(chart, symbol, line, can):
                    matched.append((number, symbol, match, line.tokens))
                else:
                    stopped.append((number, chart.reached()))
            except (WorkLimitError, RecursionError):  # the limit is on all that the chart has held
                chart = self._chart(_MOST_SHARED)
                alone.append(number)

        results: list[Parse | Failure | None] = [None] * len(lines)
        for number, symbol, match, tokens in matched:
            with suppress(RecursionError):
                results[number] = Parse(self._builder, symbol, match, tokens)
        for number, reached in stopped:
            with suppress(WorkLimitError, RecursionError):
                results[number] = self._diagnose(*lines[number], reached)
        for number in alone:
            with suppress(WorkLimitError):
                results[number] = self.parse(*lines[number])
        return results

    def compile(self) -> None:
        """Rules compile on first use, so that one line does not wait for them all. This does it now."""
        for number in called_rules(self._symbols):
            if isinstance(self._code[f"match_{number}"], partial):
                self._compile(number)

    @cached_property
    def outline(self) -> Outline:
        return outline(self._symbols, list(self._starts.values()))

    def exact_form(self) -> str:
        return exact_form(self._symbols)

    def _chart(self, width: int) -> Chart:
        return Chart(self._lists, width, self._max_work)

    def _match(self, chart: Chart, symbol: int, line: Setting, rows: list[Row]) -> Match | None:
        """The best match of the whole line."""
        chart.put(line, rows)
        matches: list[Match] = self._code[f"match_{symbol}"](line.first, chart.can, chart.memo)
        return matches[0] if matches and matches[0][0] == len(line.tokens) else None

    def _compile(self, number: int) -> Matcher:
        matcher = RuleWriter(self._symbols, self._guards).function(number, self._code)
        self._code[f"match_{number}"] = matcher
        return matcher

    def _compile_and_match(self, number: int, at: int, can: Sequence[Row], memo: Memo) -> Sequence[Match]:
        return self._compile(number)(at, can, memo)

    def _diagnose(self, start: str, tokens: Sequence[Token], edges: Sequence[Edge], reached: int) -> Failure:
        """Parse again, watching the last tokens. Lines that parse thus pay nothing for error messages."""
        line = set_line(tokens, edges, self._slots, len(tokens))
        rows = self._can_start.loose_rows(line.keys)
        chart = self._chart(len(tokens))
        chart.put(line, rows)
        can = chart.can
        can[reached:] = map(_Watched, rows[reached:])
        ends = {match[0] for match in self._code[f"match_{self._starts[start]}"](0, can, chart.memo)}
        position = max(at for at in range(reached, len(can)) if at == reached or can[at] or at in ends)
        expected = {END} if position in ends else set()
        stack = [
            block * BLOCK + index
            for block, asked in can[position].items()
            for index, can_start in asked.items()
            if not can_start
        ]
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
