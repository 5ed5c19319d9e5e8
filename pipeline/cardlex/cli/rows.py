"""Printing rows as a table, CSV or JSON."""

import json
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from cardlex.cli.options import Format
from cardlex.common.formats import Rows, cell_text, is_number, write_csv, write_json

if TYPE_CHECKING:
    import duckdb

_NARROWEST_COLUMN = 12


def print_rows(columns: Sequence[str], rows: Rows, output: Format) -> None:
    if output is Format.TABLE:
        _print_table(columns, rows)
    else:
        (write_csv if output is Format.CSV else write_json)(columns, rows, sys.stdout)


def print_result(result: "duckdb.DuckDBPyConnection", output: Format) -> None:
    """Print what `connection.execute(...)` returned."""
    columns = [column[0] for column in result.description]
    json_columns = {at for at, column in enumerate(result.description) if str(column[1]) == "JSON"}

    def rows() -> Iterator[Sequence[Any]]:
        while batch := result.fetchmany(10_000):
            yield from batch

    def nested(row: Sequence[Any]) -> list[Any]:
        return [json.loads(cell) if cell and at in json_columns else cell for at, cell in enumerate(row)]

    print_rows(columns, map(nested, rows()) if output is Format.JSON and json_columns else rows(), output)


def _print_table(columns: Sequence[str], rows: Rows) -> None:
    # Laid out by hand because rich takes a second for every thousand rows.
    values = list(rows)
    table = [[cell_text(value).expandtabs().split("\n") for value in row] for row in [columns, *values]]
    widths = [max(_width(line) for row in table for line in row[at]) for at in range(len(columns))]
    is_numeric = [any(is_number(row[at]) for row in values) for at in range(len(columns))]
    if sys.stdout.isatty():
        widths = _fit(widths, shutil.get_terminal_size().columns - 2 * (len(columns) - 1))
    table.insert(1, [["─" * width] for width in widths])
    for row in table:
        wrapped = [_wrap(cell, width) for cell, width in zip(row, widths, strict=True)]
        for parts in zip_longest(*wrapped, fillvalue=""):
            print("  ".join(map(_pad, parts, widths, is_numeric)).rstrip())


def _fit(widths: list[int], room: int) -> list[int]:
    """Narrow the widest columns until all fit, if they can."""
    for limit in range(min(max(widths, default=0), room), _NARROWEST_COLUMN - 1, -1):
        narrowed = [min(width, limit) for width in widths]
        if sum(narrowed) <= room:
            return narrowed
    return widths


def _wrap(lines: list[str], width: int) -> list[str]:
    return [part for line in lines for part in (textwrap.wrap(line, width) if len(line) > width else [line])]


def _pad(text: str, width: int, to_the_right: bool) -> str:
    space = " " * (width - _width(text))
    return space + text if to_the_right else text + space


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))
