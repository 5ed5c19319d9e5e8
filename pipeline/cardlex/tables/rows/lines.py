"""The rows of `lines` and `nodes`."""

import re

from cardlex.engine import Node
from cardlex.meaning.passes import DOES_NOT_PARSE, line_problems
from cardlex.syntax.diagnosis import Stop
from cardlex.syntax.trees import as_json
from cardlex.tables.rows.place import Sheet, without_reminders
from cardlex.tables.rows.records import LineRow, NodeRow, Row

_WORD = re.compile(r"[^\W_]\S*")
_THIS_CARD = re.compile(
    r"\b[Tt]his (?:creature|artifact|enchantment|land|planeswalker|battle|permanent"
    r"|spell|card|token|[A-Z][a-z]+)\b"
)


def add_lines(sheet: Sheet) -> None:
    problems = line_problems(sheet.draft) if sheet.draft.problems else {}
    rows = sheet.rows["lines"]
    for passage in sheet.passages:
        for index, reading in enumerate(passage.readings):
            line_id, words = len(rows), without_reminders(reading.text)
            row = LineRow(
                line_id,
                line_no=line_id,
                text=reading.text,
                rules_text=words,
                word_count=len(_WORD.findall(words)),
                status=reading.status,
                kind=reading.kind,
                is_kind_inferred=index in passage.inferred,
                is_understood=None,
            )
            rows.append(row)
            if reading.status != "reminder":
                problem = problems[line_id].reason if line_id in problems else None
                row.meaning_problem = DOES_NOT_PARSE if reading.status == "failed" else problem
                row.is_understood = row.meaning_problem is None
            if reading.tree and reading.parse:
                row.rules = sorted(reading.parse.rules())
                sheet.parsed.append((row, reading.tree))
            elif reading.stop:
                _set_failure(row, reading.stop, sheet.names)


def _set_failure(row: Row, stop: Stop, names: tuple[str, ...]) -> None:
    row.failure, row.gap, row.expected = stop.failure, stop.gap, stop.expected
    row.stop_offset, row.stop_word = stop.offset, stop.word
    # With no tree to say which words are the card itself, this is a guess.
    text = row.text
    for name in sorted(names, key=len, reverse=True):
        if name in text:
            text = re.sub(rf"(?<!\w)(?<!named ){re.escape(name)}(?!\w)", "~", text)
    row.rules_text = without_reminders(_THIS_CARD.sub("~", text))


def add_trees(sheet: Sheet) -> None:
    """The rows of `nodes`, and the columns of lines and abilities that come from a whole tree."""
    for row, tree in sheet.parsed:
        selves: set[tuple[int, int]] = set()
        _add_nodes(sheet.rows["nodes"], tree, row.line_id, None, None, selves)
        row.tree = as_json(tree)
        if selves:
            text = row.text
            for start, end in sorted(selves, reverse=True):
                text = f"{text[:start]}~{text[end:]}"
            row.rules_text = without_reminders(text)
    for row, tree, _ in sheet.abilities:
        row.tree = as_json(tree)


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
