"""A tree as JSON and as text. Neither has spans, so wordings that mean the same look the same."""

import json
import re
from functools import cache, lru_cache
from typing import Any

import msgspec

from cardlex.engine import Node, Value

# Fields that read best first, in this order. The others follow alphabetically.
_LEADING = (
    "name",
    "cost",
    "event",
    "condition",
    "subject",
    "count",
    "amount",
    "target",
    "power",
    "toughness",
)
_RANK = {label: rank for rank, label in enumerate(_LEADING)}


def ordered_fields(node: Node) -> list[tuple[str, list[Value]]]:
    return [(label, node.fields[label]) for label in _ordered(*node.fields)]


@cache
def _ordered(*labels: str) -> list[str]:
    return sorted(labels, key=lambda label: (_RANK.get(label, len(_RANK)), label))


def as_data(node: Node) -> dict[str, Any]:
    """Plain dicts: a node's type is under "node", and a field with several values is a list."""
    data: dict[str, Any] = {"node": node.type}
    fields = node.fields
    for label in _ordered(*fields) if len(fields) > 1 else fields:
        values = fields[label]
        if len(values) > 1:
            data[label] = [as_data(each) if type(each) is Node else each for each in values]
        else:
            data[label] = as_data(values[0]) if type(values[0]) is Node else values[0]
    return data


@lru_cache(maxsize=32)  # an ability is written for its own row, and again for its line's
def as_json(node: Node) -> str:
    if node.type == "line" and len(node.parts) == 1:
        return f'{{"node":"line","ability":{as_json(node.parts[0][1])}}}'
    return msgspec.json.encode(as_data(node)).decode()


def as_text(value: Value) -> str:
    """On one line, as in the grammar's test cases: `draw(subject: you, amount: 1)`."""
    if isinstance(value, Node):
        fields = ", ".join(_field_text(label, values) for label, values in ordered_fields(value))
        return f"{value.type}({fields})" if fields else value.type
    if isinstance(value, str) and re.fullmatch(r"[\w{}/+*-]+", value):
        return value
    return json.dumps(value, ensure_ascii=False)


def _field_text(label: str, values: list[Value]) -> str:
    if len(values) > 1:
        return f"{label}: [{', '.join(map(as_text, values))}]"
    return label if values[0] is True else f"{label}: {as_text(values[0])}"


def as_outline(value: Value, width: int = 100, indent: int = 0, label: str = "") -> list[str]:
    """Lines for a person to read: a node goes on one line if it fits, else each field on its own."""
    lead = " " * indent + (f"{label}: " if label else "")
    text = lead + as_text(value)
    if len(text) <= width or not isinstance(value, Node):
        return [text]
    lines = [lead + value.type]
    for field, values in ordered_fields(value):
        for each in values:
            lines += as_outline(each, width, indent + 2, field)
    return lines
