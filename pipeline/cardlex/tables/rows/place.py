"""The rows as they are filled, and where in the text the next one comes from."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from cardlex.engine import Node
from cardlex.meaning.draft import Draft, Mention
from cardlex.syntax.tokens import blank_reminders

Row = dict[str, Any]
Rows = dict[str, list[Row]]


def new_rows() -> Rows:
    return defaultdict(list)


def without_reminders(text: str) -> str:
    if "(" not in text:
        return text.strip()
    return " ".join(blank_reminders(text).split()).replace(" .", ".").replace(" ,", ",")


def integer(value: object) -> int | None:
    return value if type(value) is int else None


@dataclass(slots=True)
class Sheet:
    draft: Draft
    rows: Rows = field(default_factory=new_rows)
    object_ids: dict[Mention, int] = field(default_factory=dict)  # the first row of each
    keywords: set[int] = field(default_factory=set)  # those that have a row, by `id()`
    pointers: list[tuple[Row, Mention]] = field(default_factory=list)  # rows, and what they stand for


@dataclass(slots=True)
class Place:
    """One line of one ability. Rows added through it get the columns that all parts of an ability share."""

    sheet: Sheet
    draft: Draft
    line: str
    shared: Row

    def words(self, node: Node) -> str:
        return without_reminders(self.line[node.start : node.end])

    def wording(self, term: object) -> str:
        """The words that a term came from; empty if none did."""
        return without_reminders(self.draft.wording(term))

    def add(self, table: str, key: str, row: Row) -> int:
        rows = self.sheet.rows[table]
        row[key] = number = len(rows)
        row.update(self.shared)
        rows.append(row)
        return number
