"""The rows of `lines` and `nodes`."""

import re

from cardlex.engine import Node
from cardlex.meaning.passes import DOES_NOT_PARSE
from cardlex.syntax.reader import Reading
from cardlex.syntax.trees import as_json
from cardlex.tables.rows.place import Row, Rows, without_reminders

_WORD = re.compile(r"[^\W_]\S*")
_THIS_CARD = re.compile(
    r"\b[Tt]his (?:creature|artifact|enchantment|land|planeswalker|battle|permanent"
    r"|spell|card|token|[A-Z][a-z]+)\b"
)


def add_line(
    rows: Rows, reading: Reading, is_kind_inferred: bool, names: tuple[str, ...], problem: str | None
) -> None:
    line_id = len(rows["lines"])
    row: Row = {
        "line_id": line_id,
        "line_no": line_id,
        "text": reading.text,
        "word_count": len(_WORD.findall(without_reminders(reading.text))),
        "status": reading.status,
        "kind": reading.kind,
        "is_kind_inferred": is_kind_inferred,
    }
    if reading.status != "reminder":
        problem = DOES_NOT_PARSE if reading.status == "failed" else problem
        row["is_understood"], row["meaning_problem"] = problem is None, problem
    text = reading.text
    if reading.tree and reading.parse:
        selves: set[tuple[int, int]] = set()
        _add_nodes(rows["nodes"], reading.tree, line_id, None, None, selves)
        for start, end in sorted(selves, reverse=True):
            text = text[:start] + "~" + text[end:]
        row |= {"tree": as_json(reading.tree), "rules": sorted(reading.parse.rules())}
    elif stop := reading.stop:
        # With no tree to say which words are the card itself, this is a guess.
        for name in sorted(names, key=len, reverse=True):
            text = re.sub(rf"(?<!\w)(?<!named ){re.escape(name)}(?!\w)", "~", text)
        text = _THIS_CARD.sub("~", text)
        row |= {
            "failure": stop.failure,
            "stop_offset": stop.offset,
            "stop_word": stop.word,
            "gap": stop.gap,
            "expected": stop.expected,
        }
    rows["lines"].append(row | {"rules_text": without_reminders(text)})


def _add_nodes(
    rows: list[Row],
    node: Node,
    line_id: int,
    parent: int | None,
    label: str | None,
    selves: set[tuple[int, int]],
) -> None:
    node_id = len(rows)
    rows.append(
        {
            "node_id": node_id,
            "line_id": line_id,
            "parent_id": parent,
            "rule": node.rule,
            "type": node.type,
            "label": label,
            "start_offset": node.start,
            "end_offset": node.end,
        }
    )
    if node.type == "self" and node.end > node.start:
        selves.add((node.start, node.end))
    for field, child in node.parts:
        _add_nodes(rows, child, line_id, node_id, field, selves)
