"""Writes a rule as a Python function that returns its best match for every end position.

A match is `(end, penalty, production, start, *parts)`, with a part for each step that is not a plain word.
A word list or slot gives `(end, penalty, None, start, value)`, a word the same without a value, and an absent
option at most `(end, 0)`. A production hands on the matches of its `inner` rule as they are.

In the generated code `can[i]` is the row of token i, and `memo[i][n]` holds the matches of symbol n there.
Matches come longest first, and of two with the same end and penalty the first found stays: so earlier
alternatives win, and then the reading whose earlier parts are longer.

A failure is explained by what the code asks of rows in which every guard is open. So it must ask for a symbol
just where a plain reading of the alternatives would.
"""

from collections.abc import Callable, Sequence
from typing import Any

from cardlex.engine.chart import Memo
from cardlex.engine.guards import Guards
from cardlex.engine.linking import Production, Step, Symbol
from cardlex.engine.rows import BLOCK, Row
from cardlex.engine.shapes import Blanks
from cardlex.engine.trees import Match

Matcher = Callable[[int, Sequence[Row], Memo], Sequence[Match]]


def has_part(step: Step, symbols: list[Symbol]) -> bool:
    if step.symbol is None or step.mark in ("!", "&"):
        return False
    return bool(symbols[step.symbol].kind != "word" or step.label or step.mark)


def handed_on(production: Production) -> int | None:
    """The rule that a production stands for, if it never adds anything to it."""
    return production.inner if len(production.steps) == 1 else None


def called_rules(symbols: list[Symbol]) -> set[int]:
    """The rules whose alternatives are not written out in their one caller."""
    rules = {number for number, symbol in enumerate(symbols) if symbol.kind == "rule"}
    inner = (handed_on(each) for symbol in symbols for each in symbol.productions)
    return rules - {number for number in inner if number is not None and symbols[number].is_asked_once}


class RuleWriter:
    """Writes one function."""

    def __init__(self, symbols: list[Symbol], guards: Guards) -> None:
        self._symbols, self._guards = symbols, guards
        self._blanks = Blanks()
        self._lines: list[str] = []

    def function(self, number: int, scope: dict[str, Any]) -> Matcher:
        symbol = self._symbols[number]
        if symbol.is_asked_once:
            start = [" found = []"]
        else:
            key = self._blanks.constant(number)
            start = [
                " known = memo[at0]",
                f" if {key} in known: return known[{key}]",
                f" found = known[{key}] = []",
            ]
        self._rule(number, " ")
        lines = [
            "def match(at0, can, memo):",
            *start,
            " can0 = can[at0]",
            *self._lines,
            " if found and found[0] is not found[-1]: keep_best(found, memo)",
            " return found",
        ]
        return self._blanks.function(lines, f"match_{number}", f"<{symbol.place} {symbol.name}>", scope)

    def _rule(self, rule: int, indent: str) -> None:
        head = self._guards.heads.get(rule)
        heads, goes_on = f"heads{len(indent)}", f"goes_on{len(indent)}"
        known = {head.symbol: heads} if head else {}
        if head:
            can, matches = self._can("at0", head.symbol), self._matches(head.symbol, "at0")
            self._lines += [
                f"{indent}{heads} = {matches} if {can} else ()",
                f"{indent}for head in {heads}:",
                f"{indent} if {goes_on} := {self._can('head[0]', head.goes_on)}: break",
                f"{indent}else: {goes_on} = {self._can('at0', self._guards.never)}",
            ]
        for guard, productions in self._guards.sections.get(rule) or [
            (None, self._symbols[rule].productions)
        ]:
            inside = indent if guard is None else self._block(indent, f"if {self._can('at0', guard)}")
            for production in productions:
                if head and production.number in head.productions:
                    self._alternative(production, known, self._block(inside, f"if {goes_on}"))
                    if production.inner == head.symbol:
                        self._lines.append(f"{inside}else: found += {heads}")
                else:
                    self._alternative(production, known, inside)

    def _alternative(self, production: Production, known: dict[int, str], indent: str) -> None:
        """`known` names the variables that hold a symbol's matches at the rule's start."""
        inner, steps = production.inner, [step for step in production.steps if step.symbol is not None]
        if inner is None or (len(steps) > 1 and not steps[0].mark):
            self._steps(production, steps, known, indent)
            return
        if len(steps) > 1:  # an option and the inner rule: first with that option, and then without
            self._steps(production, [steps[0]._replace(mark="+"), steps[1]], known, indent)
        if inner in known:
            self._lines.append(f"{indent}found += {known[inner]}")
        elif self._symbols[inner].is_asked_once and self._symbols[inner].productions:
            # No other rule wants these matches, so the call can be saved.
            self._rule(inner, self._block(indent, f"if {self._can('at0', inner)}"))
        else:
            self._lines.append(
                f"{indent}if {self._can('at0', inner)}: found += {self._matches(inner, 'at0')}"
            )

    def _steps(self, production: Production, steps: list[Step], known: dict[int, str], indent: str) -> None:
        parts: list[str] = []
        penalties = [str(production.source.penalty)] if production.source.penalty else []
        number, at = self._blanks.constant(production.number), "at0"
        without_last_option = []

        def match(*absent: str) -> str:
            return f"({', '.join([at, ' + '.join(penalties) or '0', number, 'at0', *parts, *absent])})"

        for index, step in enumerate(steps):
            assert step.symbol is not None
            if step.mark == "?" and index == len(steps) - 1:  # cheaper than a turn of the loop
                kept = match("()") if production.inner is None else _unless_all_absent(match("()"), parts)
                without_last_option.append(f"{indent}found.append({kept})")
            for header in self._headers(steps, index, at, known if at == "at0" else {}):
                indent = self._block(indent, header)
            if has_part(step, self._symbols):
                parts.append(f"part{index}")
                if self._symbols[step.symbol].kind != "word":
                    penalties.append(f"part{index}[1]")
                at = f"at{index + 1}"
                self._lines.append(f"{indent}{at} = part{index}[0]")
            elif not step.mark:
                at += " + 1"
        self._lines += [f"{indent}found.append({match()})", *without_last_option]

    def _headers(self, steps: list[Step], index: int, at: str, known: dict[int, str]) -> list[str]:
        """The blocks whose body runs for each way to take a step."""
        symbol, _, mark, _ = steps[index]
        assert symbol is not None
        if symbol in known and not mark:
            return [f"for part{index} in {known[symbol]}"]
        can = self._can(at, symbol)
        if not has_part(steps[index], self._symbols) and not mark:
            return [f"if {can}"]
        matches = self._matches(symbol, at)
        if mark in ("!", "&"):
            return [f"if {'not ' if mark == '!' else ''}({can} and {matches})"]
        if mark != "?" or index == len(steps) - 1:
            return [f"if {can}", f"for part{index} in {matches}"]
        loop = f"for part{index} in ((*{matches}, ({at}, 0)) if {can} else (({at}, 0),))"
        is_first_option = index == 0 or steps[index - 1].mark != "?"
        if is_first_option and (others := _up_to_a_required(steps[index + 1 :])):
            return ["if " + " or ".join([can, *(self._can(at, each) for each in others)]), loop]
        return [loop]

    def _block(self, indent: str, header: str) -> str:
        self._lines.append(f"{indent}{header}:")
        return indent + " "

    def _can(self, at: str, number: int) -> str:
        row = "can0" if at == "at0" else f"can[{at}]"
        return f"{row}[{self._blanks.constant(number // BLOCK)}][{self._blanks.constant(number % BLOCK)}]"

    def _matches(self, number: int, at: str) -> str:
        symbol = self._symbols[number]
        if symbol.kind == "word":
            return f"(({at} + 1, 0, None, {at}),)"
        if symbol.kind == "slot":
            return f"memo[{at}][{self._blanks.constant(number)}]"
        return f"{self._blanks.name(f'match_{number}')}({at}, can, memo)"


def _unless_all_absent(match: str, parts: Sequence[str]) -> str:
    """The match, or just its first part if none of the others is there."""
    is_any_there = " or ".join(f"len({part}) > 2" for part in parts[1:])
    return f"{match} if {is_any_there} else {parts[0]}" if is_any_there else parts[0]


def _up_to_a_required(steps: Sequence[Step]) -> list[int]:
    """The symbols of which one must start where these steps do, if there are such."""
    symbols = []
    for symbol, _, mark, _ in steps:
        if symbol is None or mark == "!":
            break
        symbols.append(symbol)
        if mark != "?":
            return symbols
    return []
