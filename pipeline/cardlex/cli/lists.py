"""Lists of names that a command is given."""

import sys
from collections.abc import Sequence
from pathlib import Path

from cardlex.cards.namelists import Entry, parse_name_list, read_name_list
from cardlex.common.terminal import log

_UNKNOWN_NAMES_SHOWN = 20


def read_list(path: Path) -> tuple[list[Entry], str]:
    """The entries of a file or, for -, of standard input, and what messages call it."""
    if str(path) == "-":
        return parse_name_list(sys.stdin.buffer.read(), "standard input"), "standard input"
    return read_name_list(path), str(path)


def warn_of_unknown_names(place: str, unknown: Sequence[object]) -> None:
    for each in unknown[:_UNKNOWN_NAMES_SHOWN]:
        log(f"warning: {place}, {each}")
    if more := len(unknown[_UNKNOWN_NAMES_SHOWN:]):
        log(f"warning: {place}: {more:,} more names match no card.")
