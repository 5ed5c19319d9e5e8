"""The rows as they are filled, and where in the text the next one comes from."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, field

from cardlex.engine import Node
from cardlex.meaning.draft import Draft, Mention
from cardlex.syntax.passages import Passage
from cardlex.syntax.tokens import blank_reminders
from cardlex.tables.rows.records import Row, Rows


def without_reminders(text: str) -> str:
    if "(" not in text:
        return text.strip()
    return " ".join(blank_reminders(text).split()).replace(" .", ".").replace(" ,", ",")


def integer(value: object) -> int | None:
    return value if type(value) is int else None


class Sheet(Struct):
    """A run of passages, its rows, and what one step of filling them leaves for a later one."""

    passages: Sequence[Passage]
    draft: Draft
    names: tuple[str, ...]  # of the face
    rows: Rows = field(default_factory=lambda: defaultdict(list))
    parsed: list[tuple[Row, Node]] = []  # rows of lines, each with its tree
    abilities: list[tuple[Row, Node, Any]] = []  # each with its tree and, if it is understood, its term
    objects: list[tuple[Row, Mention, "Place"]] = []  # those that are still to be described
    object_ids: dict[Mention, int] = {}  # the first row of each
    keywords: set[int] = set()  # those that have a row, by `id()`
    pointers: list[tuple[Row, Mention]] = []  # rows, and what they stand for


class Place(Struct):
    """One line of one ability, and what in it the next rows belong to."""

    sheet: Sheet
    draft: Draft
    ability: Row
    line_id: int
    mode_no: int | None = None
    trigger_event: str | None = None
    intervening: str | None = None  # the words of a trigger's "if"
    cost_id: int | None = None
    trigger_id: int | None = None
    effect_id: int | None = None
    condition_id: int | None = None

    def words(self, node: Node) -> str:
        return without_reminders(self.draft.lines[self.line_id][node.start : node.end])

    def wording(self, term: object) -> str:
        """The words that a term came from; empty if none did."""
        return without_reminders(self.draft.wording(term))

    def add(self, record: Row) -> Row:
        """A new row of that class, with its id and the columns that all parts of an ability start with."""
        rows, ability = self.sheet.rows[record.__name__], self.ability
        row = record(len(rows), ability.ability_id, self.line_id, ability.kind, ability.is_granted)
        rows.append(row)
        return row

    def add_detail(self, record: Row) -> Row:
        """The same, for a row that belongs to a cost, trigger, effect or condition."""
        row = self.add(record)
        row.cost_id, row.trigger_id, row.effect_id = self.cost_id, self.trigger_id, self.effect_id
        row.condition_id = self.condition_id
        return row
