"""Where in a passage a row comes from."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from cardlex.engine import Node, Value
from cardlex.syntax.tokens import blank_reminders

Row = dict[str, Any]
Rows = dict[str, list[Row]]

ABILITY_NODES = frozenset({"spell", "activated", "triggered", "static"})


def new_rows() -> Rows:
    return defaultdict(list)


def without_reminders(text: str) -> str:
    if "(" not in text:
        return text.strip()
    return " ".join(blank_reminders(text).split()).replace(" .", ".").replace(" ,", ",")


def integer(value: Value | None) -> int | None:
    return value if type(value) is int else None


@dataclass
class Place:
    """One line of one ability. Rows added through it get the columns that all parts of an ability share."""

    rows: Rows
    line: str
    shared: Row
    ability: Node
    object_ids: dict[Node, int] = field(default_factory=dict)
    zones: dict[Node, str] = field(default_factory=dict)  # where effects have put things so far

    def words(self, node: Node) -> str:
        return without_reminders(self.line[node.start : node.end])

    def add(self, table: str, key: str, node: Node, **columns: Any) -> int:
        rows = self.rows[table]
        columns[key] = len(rows)
        columns.update(self.shared)
        if "text" not in columns:
            columns["text"] = self.words(node)
        rows.append(columns)
        return len(rows) - 1
