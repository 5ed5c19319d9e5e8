"""The rows of `lines` and `nodes`."""

import re

from cardlex.engine import Node
from cardlex.meaning.passes import DOES_NOT_PARSE
from cardlex.syntax.reader import Reading
from cardlex.syntax.trees import as_json
from cardlex.tables.rows.place import without_reminders
from cardlex.tables.rows.records import LineRow, NodeRow, Row, Rows

_WORD = re.compile(r"[^\W_]\S*")
_THIS_CARD = re.compile(
    r"\b[Tt]his (?:creature|artifact|enchantment|land|planeswalker|battle|permanent"
    r"|spell|card|token|[A-Z][a-z]+)\b"
)


def add_line(
    rows: Rows, reading: Reading, is_kind_inferred: bool, names: tuple[str, ...], problem: str | None
) -> None:
    line_id, text = len(rows["lines"]), reading.text
    row = LineRow(
        line_id,
        line_no=line_id,
        text=text,
        word_count=len(_WORD.findall(without_reminders(text))),
        status=reading.status,
        kind=reading.kind,
        is_kind_inferred=is_kind_inferred,
        is_understood=None,
    )
    rows["lines"].append(row)
    if reading.status != "reminder":
        problem = DOES_NOT_PARSE if reading.status == "failed" else problem
        row.is_understood, row.meaning_problem = problem is None, problem
    if reading.tree and reading.parse:
        selves: set[tuple[int, int]] = set()
        _add_nodes(rows["nodes"], reading.tree, line_id, None, None, selves)
        for start, end in sorted(selves, reverse=True):
            text = f"{text[:start]}~{text[end:]}"
        row.tree, row.rules = as_json(reading.tree), sorted(reading.parse.rules())
    elif stop := reading.stop:
        # With no tree to say which words are the card itself, this is a guess.
        for name in sorted(names, key=len, reverse=True):
            if name in text:
                text = re.sub(rf"(?<!\w)(?<!named ){re.escape(name)}(?!\w)", "~", text)
        text = _THIS_CARD.sub("~", text)
        row.failure, row.gap, row.expected = stop.failure, stop.gap, stop.expected
        row.stop_offset, row.stop_word = stop.offset, stop.word
    row.rules_text = without_reminders(text)


def _add_nodes(
    rows: list[Row],
    node: Node,
    line_id: int,
    parent: int | None,
    label: str | None,
    selves: set[tuple[int, int]],
) -> None:
    node_id = len(rows)
    rows.append(NodeRow(node_id, line_id, parent, node.rule, node.type, label, node.start, node.end))
    if node.type == "self" and node.end > node.start:
        selves.add((node.start, node.end))
    for field, child in node.parts:
        _add_nodes(rows, child, line_id, node_id, field, selves)
