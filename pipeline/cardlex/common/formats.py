"""Rows as JSON and as CSV, the same from a command and from the server."""

import csv
import json
import math
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, TextIO

from cardlex.common.terminal import printable

Rows = Iterable[Sequence[Any]]

# A spreadsheet runs a cell that starts like this, unless it is a plain number.
_FORMULA = re.compile(r"(?![+-]?[\d.]+$)[=+\-@\t\r].", re.DOTALL)
_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False)
_UNESCAPED_CONTROL = re.compile("[\x7f-\x9f]")


def write_json(columns: Sequence[str], rows: Rows, out: TextIO) -> None:
    keys: list[str] = []
    for name in columns:
        while name in keys:  # a join can give two columns one name
            name += "_"
        keys.append(name)
    opening = "["
    for row in rows:
        out.write(f"{opening}\n{_json(dict(zip(keys, row, strict=True)))}")
        opening = ","
    out.write("[]\n" if opening == "[" else "\n]\n")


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


def cell_text(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool() | dict():
            return _json(value)
        case float() if value.is_integer() and abs(value) < 1e15:
            return str(int(value))
        case list() | tuple():
            return ", ".join(map(cell_text, value))
    return printable(str(value))


def write_csv(columns: Sequence[str], rows: Rows, out: TextIO) -> None:
    def cell(value: Any) -> str:
        text = cell_text(value)
        return f"'{text}" if not is_number(value) and _FORMULA.match(text) else text

    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(cell, columns))
    writer.writerows(map(cell, row) for row in rows)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)
