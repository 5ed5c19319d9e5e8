"""Writes a rule as a Python function that returns its best match for every end position.

A match is `(end, penalty, production, start, *parts)`, with a part for each step that is not a plain word.
A word list or slot gives `(end, penalty, None, start, value)`, a word the same without a value, and an absent
option `(end, 0)`. A production that only names another rule hands that rule's matches on as they are.

In the generated code `can[i][n]` says that symbol n can start at token i, and `memo[i][n]` holds its
matches there. Matches come longest first, and of two with the same end and penalty the first found stays:
so earlier alternatives win, and then the reading whose earlier parts are longer.
"""

from cardlex.engine.linking import Production, Step, Symbol


def has_part(step: Step, symbols: list[Symbol]) -> bool:
    if step.symbol is None or step.mark in ("!", "&"):
        return False
    return bool(symbols[step.symbol].kind != "word" or step.label or step.mark)


def handed_on(production: Production, symbols: list[Symbol]) -> int | None:
    """The rule that a production stands for, if it adds nothing to it."""
    source, steps = production.source, production.steps
    if len(steps) != 1 or source.node is not None or source.atom is not None or source.penalty:
        return None
    symbol, label, mark, _ = steps[0]
    return (
        symbol if symbol is not None and symbols[symbol].kind == "rule" and not label and not mark else None
    )


class RuleWriter:
    def __init__(self, symbols: list[Symbol], guard_of: dict[int, int]) -> None:
        self._symbols, self._guard_of = symbols, guard_of

    def source(self, number: int) -> str:
        return "\n".join(
            [
                f"def match_{number}(at0, can, memo):",
                " can0 = can[at0]",
                " memo0 = memo[at0]",
                f" found = memo0[{number}] = []",
                *self._alternatives(number),
                " if found and len(found) > 1: keep_best(found, memo)",
                " return found",
            ]
        )

    def called_rules(self) -> set[int]:
        """The rules whose alternatives are not written out in their one caller."""
        rules = {number for number, symbol in enumerate(self._symbols) if symbol.kind == "rule"}
        inner = (handed_on(each, self._symbols) for symbol in self._symbols for each in symbol.productions)
        return rules - {
            number for number in inner if number is not None and self._symbols[number].callers == 1
        }

    def _alternatives(self, number: int) -> list[str]:
        lines: list[str] = []
        for production in self._symbols[number].productions:
            inner = handed_on(production, self._symbols)
            if inner is None:
                lines += self._production(production)
            elif self._symbols[inner].callers == 1 and self._symbols[inner].productions:
                # No other rule wants these matches, so the call can be saved.
                lines += [f" if can0[{inner}]:", *(f" {line}" for line in self._alternatives(inner))]
            else:
                lines.append(f" if can0[{inner}]: found += {self._matches(inner, 'at0')}")
        return lines

    def _matches(self, number: int, at: str) -> str:
        symbol, memo = self._symbols[number], "memo0" if at == "at0" else f"memo[{at}]"
        if symbol.kind == "word":
            return f"(({at} + 1, 0, None, {at}),)"
        if symbol.kind == "slot":
            return f"{memo}[{number}]"
        call = f"match_{number}({at}, can, memo)"
        if symbol.kind == "rule" and symbol.callers == 1 and at == "at0":  # it is not yet in the memo
            return call
        return f"({memo}[{number}] if {number} in {memo} else {call})"

    def _production(self, production: Production) -> list[str]:
        lines: list[str] = []
        parts: list[str] = []
        depth, at = 1, "at0"

        def block(header: str) -> None:
            nonlocal depth
            lines.append(" " * depth + header + ":")
            depth += 1

        if production.number in self._guard_of:
            block(f"if can0[{self._guard_of[production.number]}]")
        for index, step in enumerate(production.steps, 1):
            if step.symbol is None:
                continue
            guard = f"can0[{step.symbol}]" if at == "at0" else f"can[{at}][{step.symbol}]"
            matches = self._matches(step.symbol, at)
            if step.mark in ("!", "&"):
                block(f"if {'not ' if step.mark == '!' else ''}({guard} and {matches})")
            elif not has_part(step, self._symbols):
                block(f"if {guard}")
                at += " + 1"
            else:
                part = f"part{index}"
                if step.mark == "?":
                    block(f"for {part} in ((*{matches}, ({at}, 0)) if {guard} else (({at}, 0),))")
                else:
                    block(f"if {guard}")
                    block(f"for {part} in {matches}")
                parts.append(part)
                at = f"at{index}"
                lines.append(" " * depth + f"{at} = {part}[0]")

        penalties = [f"{part}[1]" for part in parts]
        if production.source.penalty or not parts:
            penalties.append(str(production.source.penalty))
        match = ", ".join([at, " + ".join(penalties), str(production.number), "at0", *parts])
        return [*lines, " " * depth + f"found.append(({match}))"]
