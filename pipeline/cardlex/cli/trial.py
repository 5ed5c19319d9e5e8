"""Printing what an edit of the grammar would change."""

import json
import textwrap
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from cardlex.cli.options import Format
from cardlex.cli.rows import print_rows
from cardlex.common.terminal import log, printable
from cardlex.quality.trial import ChangedLine, Trial

_COLUMNS = (
    "card_name", "change", "face_id", "line_no", "text", "difference", "tree_before", "tree_after",
    "stop_offset", "stop_word",
)  # fmt: skip


def print_trial(trial: Trial, wanted: Collection[str], output: Format) -> None:
    lines = [line for line in trial.changes if line.change in wanted]
    if output is Format.TABLE:
        _print_for_reading(lines)
    else:
        print_rows(_COLUMNS, (_row(line, output) for line in lines), output)
    log(trial.summary)


def _row(line: ChangedLine, output: Format) -> tuple[Any, ...]:
    trees = [
        json.loads(tree) if tree and output is Format.JSON else tree
        for tree in (line.before.tree, line.after.tree)
    ]
    stop = (line.after.stop.offset, line.after.stop.word) if line.after.stop else (None, None)
    return (
        line.card_name,
        line.change,
        line.face_id,
        line.line_no,
        line.text,
        line.difference,
        *trees,
        *stop,
    )


def _print_for_reading(lines: list[ChangedLine]) -> None:
    """Trees are too tall for a table's cells. A line that many cards share is shown once."""
    alike: dict[tuple[str, str, str | None, str | None], list[ChangedLine]] = defaultdict(list)
    with_new_tree = {(line.face_id, line.line_no) for line in lines if line.change == "tree_changed"}
    for line in lines:
        is_shown_below = (line.face_id, line.line_no) in with_new_tree and line.after.is_understood
        if line.change == "meaning_changed" and is_shown_below:
            continue
        alike[line.change, line.text, line.before.tree, line.after.tree].append(line)
    for first, *others in alike.values():
        more = f" (and {len(others):,} more with this line)" if others else ""
        body = textwrap.indent(f"{first.text}\n{first.difference}", "  ")
        print(printable(f"{first.change}: {first.card_name}{more}\n{body}\n"))
