"""Printing rows as a table, CSV or JSON."""

import csv
import json
import math
import re
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from cardlex.cli.options import Format
from cardlex.common.terminal import printable

if TYPE_CHECKING:
    import duckdb

Rows = Iterable[Sequence[Any]]

# A spreadsheet runs a cell that starts like this, unless it is a plain number.
_FORMULA = re.compile(r"(?![+-]?[\d.]+$)[=+\-@\t\r].", re.DOTALL)
_NARROWEST_COLUMN = 12
_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False)
_UNESCAPED_CONTROL = re.compile("[\x7f-\x9f]")


def print_rows(columns: Sequence[str], rows: Rows, output: Format) -> None:
    {Format.TABLE: _print_table, Format.CSV: _print_csv, Format.JSON: _print_json}[output](columns, rows)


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


def _print_json(columns: Sequence[str], rows: Rows) -> None:
    keys: list[str] = []
    for name in columns:
        while name in keys:  # a join can give two columns one name
            name += "_"
        keys.append(name)
    opening = "["
    for row in rows:
        sys.stdout.write(f"{opening}\n{_json(dict(zip(keys, row, strict=True)))}")
        opening = ","
    print("[]" if opening == "[" else "\n]")


def _json(value: Any) -> str:
    try:
        text = _ENCODER.encode(value)
    except (TypeError, ValueError):  # a date, a decimal or an infinity
        text = _ENCODER.encode(_plain(value))
    return _UNESCAPED_CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _plain(value: Any) -> Any:
    match value:
        case None | str() | int():
            return value
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case list() | tuple():
            return [_plain(item) for item in value]
        case dict():
            return {str(key): _plain(item) for key, item in value.items()}
    return str(value)


def _text(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool() | dict():
            return _json(value)
        case float() if value.is_integer() and abs(value) < 1e15:
            return str(int(value))
        case list() | tuple():
            return ", ".join(map(_text, value))
    return printable(str(value))


def _print_csv(columns: Sequence[str], rows: Rows) -> None:
    def cell(value: Any) -> str:
        text = _text(value)
        return f"'{text}" if not _is_number(value) and _FORMULA.match(text) else text

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(cell, columns))
    writer.writerows(map(cell, row) for row in rows)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _print_table(columns: Sequence[str], rows: Rows) -> None:
    # Laid out by hand because rich takes a second for every thousand rows.
    values = list(rows)
    table = [[_text(value).expandtabs().split("\n") for value in row] for row in [columns, *values]]
    widths = [max(_width(line) for row in table for line in row[at]) for at in range(len(columns))]
    is_numeric = [any(_is_number(row[at]) for row in values) for at in range(len(columns))]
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
