"""The rows of a table that was saved or pasted as text. Lists of names and files of cards both come so."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

# A title or a note may stand above the header.
ROWS_ABOVE_HEADER = 10


class Row(NamedTuple):
    line_no: int  # of its first line, from 1
    cells: list[str]
    has_open_quote: bool = False


def delimiter_of(line: str) -> str:
    # A cell may well hold a comma, but hardly a tab.
    return "\t" if "\t" in line.strip() else max(",;|", key=re.sub('"[^"]*"', "", line).count)


def split_row(line: str, delimiter: str) -> list[str]:
    """The cells of a single line. A quote that is never closed counts for nothing."""
    if line.count('"') % 2:
        line = "".join(line.rsplit('"', 1))
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True))


def read_rows(lines: Sequence[str], delimiter: str, start: int) -> Iterator[Row]:
    """The rows from `lines[start]` on. A quoted cell may run over lines, but an open quote swallows none."""
    while start < len(lines):
        rest = (lines[at] + "\n" for at in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            yield Row(start + 1, next(reader))
            start += reader.line_num
        except csv.Error:
            line = lines[start]
            yield Row(start + 1, split_row(line, delimiter), has_open_quote=line.count('"') % 2 == 1)
            start += 1


def heading_key(cell: str) -> str:
    """Equal for "Card Name", "card_name" and "Card name (English)"."""
    folded = unicodedata.normalize("NFKD", re.sub(r"(?<=.)\(.*\)", "", cell[:100]).casefold())
    return re.sub(r"[^a-z0-9#]", "", folded)
