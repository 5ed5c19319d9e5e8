"""Shows a person how two trees of one line differ."""

import difflib
import json
from typing import Any

from cardlex.engine import Node, Value
from cardlex.syntax.trees import as_outline

_WIDTH = 76


def tree_difference(before: str | None, after: str | None) -> list[str]:
    """Two values of `lines.tree` as one outline: "-" marks what only the first has, and "+" the second."""
    return marked_difference(_outline(before), _outline(after))


def marked_difference(old: list[str], new: list[str]) -> list[str]:
    marked = list(difflib.unified_diff(old, new, n=len(old)))[3:]  # without the headers
    return [f"{line[0]} {line[1:]}" for line in marked]


def _outline(tree: str | None) -> list[str]:
    root = from_data(json.loads(tree)) if tree else None
    return (
        [line for _, ability in root.parts for line in as_outline(ability, _WIDTH)]
        if isinstance(root, Node)
        else []
    )


def from_data(data: Any) -> Value:
    """A stored tree as the parser gave it, less the spans."""
    if not isinstance(data, dict):
        atom: Value = data
        return atom
    node = Node(data.pop("node"))
    for label, values in data.items():
        for value in values if isinstance(values, list) else [values]:
            node.add(label, from_data(value))
    return node
