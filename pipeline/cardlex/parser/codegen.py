"""Writes a rule as a Python function that returns its best match for every end position.

A match is `(end, penalty, production, start, *parts)`, with a part for each step that is not a plain word.
A word list or slot gives `(end, penalty, None, start, value)`, and an absent option `(end, 0)`.

In the generated code `can[i][n]` says that symbol n can start at token i, and `memo[i][n]` holds its
matches there. Matches come longest first, and of two with the same end and penalty the first found stays:
so earlier alternatives win, and then the reading whose earlier parts are longer.
"""

from cardlex.parser.linking import Production, Step, Symbol


def has_part(step: Step, symbols: list[Symbol]) -> bool:
    if step.symbol is None or step.mark in ("!", "&"):
        return False
    return bool(symbols[step.symbol].kind != "word" or step.label or step.mark)


def rule_source(number: int, symbols: list[Symbol]) -> str:
    lines = [
        f"def match_{number}(at0, can, memo):",
        " known = memo[at0]",
        f" if {number} in known: return known[{number}]",
        " found = {}",
        " can0 = can[at0]",
    ]
    for index, production in enumerate(symbols[number].productions):
        lines += _production_lines(production, f"productions_{number}[{index}]", symbols)
    lines += [
        f" matches = known[{number}] = rank(found, memo) if len(found) > 1 else (*found.values(),)",
        " return matches",
    ]
    return "\n".join(lines)


def _production_lines(production: Production, reference: str, symbols: list[Symbol]) -> list[str]:
    lines: list[str] = []
    parts: list[str] = []
    depth, at = 1, "at0"

    def block(header: str) -> None:
        nonlocal depth
        lines.append(" " * depth + header + ":")
        depth += 1

    for index, step in enumerate(production.steps, 1):
        if step.symbol is None:
            continue
        symbol = symbols[step.symbol]
        guard = f"can0[{step.symbol}]" if at == "at0" else f"can[{at}][{step.symbol}]"
        if symbol.kind == "word":
            matches = f"(({at} + 1, 0),)"
        elif symbol.kind == "slot":
            matches = f"memo[{at}][{step.symbol}]"
        else:
            matches = f"match_{step.symbol}({at}, can, memo)"

        if step.mark in ("!", "&"):
            block(f"if {'not ' if step.mark == '!' else ''}({guard} and {matches})")
        elif not has_part(step, symbols):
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
    ending = [
        f"end = {at}",
        f"penalty = {' + '.join(penalties)}",
        "if end not in found or penalty < found[end][1]:",
        f" found[end] = (end, penalty, {reference}, at0, {', '.join(parts)})",
    ]
    return lines + [" " * depth + line for line in ending]
