"""Mana and other symbols as Unicode characters."""

import re
from pathlib import Path

from cardlex.common.errors import CardlexError
from cardlex.query.extensions.files import read_text
from cardlex.syntax.mana import SYMBOL

_SHIPPED = Path(__file__).with_name("symbols.txt")
_ENTRY = re.compile(r'"?(?:\{([^{}]+)\}"?[\s=,;:]*|([\w/]+)"?[\s=,;:]+)"?([^\s",;]+)"?[\s,;]*(?:#.*)?')


def load_symbols(user_file: Path) -> tuple[dict[str, str], list[str]]:
    """The shipped table with the user's entries over it, and a warning for each that could not be read."""
    symbols, warnings = {}, []
    for path in filter(Path.exists, (_SHIPPED, user_file)):
        try:
            lines = read_text(path).split("\n")
        except CardlexError as error:
            warnings.append(f"{path} was left out: {error}.")
            continue
        for line_no, line in enumerate(map(str.strip, lines), 1):
            if entry := _ENTRY.fullmatch(line):
                symbols[(entry[1] or entry[2]).upper()] = entry[3]
            elif line.strip(",;") and not line.startswith("#"):
                warnings.append(f"{path}, line {line_no}: expected a symbol and what to show, as in {{U}} 💧")
    return symbols, warnings


def with_symbols(text: str, symbols: dict[str, str]) -> str:
    """A symbol that the table lacks stays as it is."""

    def shown(symbol: re.Match[str]) -> str:
        name = symbol[1].upper()
        if name in symbols:
            return symbols[name]
        halves = name.split("/")
        return f"({'/'.join(map(symbols.__getitem__, halves))})" if set(halves) <= set(symbols) else symbol[0]

    return SYMBOL.sub(shown, text)
