"""Printing what a run changed, for `cardlex diff`."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from cardlex.build.load.history import RUNS_WITH_CHANGES_KEPT
from cardlex.cli.options import Format
from cardlex.cli.rows import print_rows
from cardlex.cli.scope import Scope
from cardlex.common.database import open_database
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import log
from cardlex.syntax.differences import tree_difference

Row = dict[str, Any]

_MARKS = {"covered": "✓ covered", "failing": "✗ failing", "blank": "no rules text"}


def print_changes(
    data_dir: Path,
    run: int | None,
    changes: list[str],
    scope: Scope,
    output: Format,
    *,
    only_newly_failing: bool,
    with_text: bool,
) -> None:
    """`changes` are those to list, in order."""
    with open_database(data_dir) as connection:
        runs = _runs(connection)
        run = _kept_run(run, runs)
        result = connection.execute("from changes where run_id = ? order by card_name", [run])
        names = [column[0] for column in result.description]
        recorded = [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    # An older cardlex recorded neither statuses nor which cards are tournament cards.
    if (only_newly_failing or scope is Scope.TOURNAMENT) and any(
        row.get("is_tournament") is None for row in recorded
    ):
        raise CardlexError(
            f"Run {run} was made by an older cardlex, so only --change can narrow its changes."
        )
    rows = [
        row
        for row in recorded
        if row["change"] in changes
        and (scope is Scope.ALL or row["is_tournament"])
        and (not only_newly_failing or row["is_newly_failing"])
    ]
    rows.sort(key=lambda row: (not row.get("is_newly_failing"), changes.index(row["change"])))

    texts = ["text_before", "text_after"] * with_text
    statuses = ["status_before", "status_after", "is_newly_failing", "is_tournament"]
    columns = ["card_name", "change", *texts, *(["status"] if output is Format.TABLE else statuses)]
    columns += ["detail"] * with_text
    print_rows(columns, ([_cell(row, name) for name in columns] for row in rows), output)
    if run - 1 in runs:
        nothing = "no such change" if recorded else "no card changed"
        log(f"From {runs[run - 1]} to {runs[run]}: {_counts(rows, changes) or nothing}.")
        for row in (each for each in rows if each["change"] == "learnt" and output is not Format.TABLE):
            log(f"Learnt from {row['card_name']}: {', '.join(row['text_after'].splitlines())}.")
    else:
        log("This is the first run, so there is nothing to compare it with.")


def _runs(connection: DuckDBPyConnection) -> dict[int, str]:
    return dict(
        connection.execute(
            "select run_id, format('run {} (data {}, grammar {})', run_id, "
            "coalesce(data_version, 'unversioned'), grammar_hash[:8]) from runs"
        ).fetchall()
    )


def _kept_run(run: int | None, runs: dict[int, str]) -> int:
    last = max(runs)
    run = last if run is None else run
    if run not in runs:
        raise CardlexError(f"There is no run {run}; the last is run {last}.")
    if run <= last - RUNS_WITH_CHANGES_KEPT:
        raise CardlexError(
            f"Changes are kept for the last {RUNS_WITH_CHANGES_KEPT} runs, so not for run {run}."
        )
    return run


def _cell(row: Row, column: str) -> object:
    if column == "status" and row["change"] == "learnt":
        return row["text_after"]
    if column == "status":
        statuses = dict.fromkeys(filter(None, [row.get("status_before"), row.get("status_after")]))
        return " → ".join(_MARKS[status] for status in statuses)
    if column == "detail":
        return "\n".join(map(_detail, json.loads(row.get("lines") or "[]"))).strip() or None
    return row.get(column)


def _detail(line: Row) -> str:
    if stop := line.get("stop"):
        return f"{line['text'][: stop['stop_offset']]}▸{line['text'][stop['stop_offset'] :]}"
    if problem := line.get("meaning_problem"):
        return f"not understood: {problem}"
    if line.get("was_understood") is False:
        return "now understood"
    if "before" in line:
        return "\n".join(tree_difference(json.dumps(line["before"]), json.dumps(line["after"])))
    return ""


def _counts(rows: list[Row], changes: list[str]) -> str:
    counts = Counter(row["change"] for row in rows)
    listed = ", ".join(f"{counts[change]:,} {change}" for change in changes if counts[change])
    failing = sum(bool(row.get("is_newly_failing")) for row in rows)
    return f"{failing:,} newly failing, among {listed}" if failing else listed
