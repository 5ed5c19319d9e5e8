"""Shows a person what an edit of the grammar did to a line."""

import difflib
import json
from typing import Any

from cardlex.engine import Node, Value
from cardlex.quality.trial import ChangedLine
from cardlex.syntax.trees import as_outline

_WIDTH = 76


def difference(line: ChangedLine) -> str:
    """The old tree's lines marked "-" and the new one's "+", and where the line stops if it now fails."""
    before, after = _outline(line.before.tree), _outline(line.after.tree)
    shown = list(difflib.unified_diff(before, after, n=len(before)))[3:]  # without the headers
    shown = [f"{each[0]} {each[1:]}" for each in shown]
    if stop := line.after.stop:
        shown.append(f"+ {stop.cause}: {line.text[: stop.offset]}▸{line.text[stop.offset :]}")
    return "\n".join(shown)


def _outline(tree: str | None) -> list[str]:
    root = _value(json.loads(tree)) if tree else None
    return (
        [line for _, ability in root.parts for line in as_outline(ability, _WIDTH)]
        if isinstance(root, Node)
        else []
    )


def _value(data: Any) -> Value:
    if not isinstance(data, dict):
        atom: Value = data
        return atom
    node = Node(data.pop("node"))
    for label, values in data.items():
        for value in values if isinstance(values, list) else [values]:
            node.add(label, _value(value))
    return node
