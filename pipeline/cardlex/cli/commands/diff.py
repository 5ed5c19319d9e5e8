from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, Format, FormatOption
from cardlex.cli.rows import print_rows
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import log


class Change(StrEnum):
    """In the order in which they are listed: what may be a fault of the grammar first."""

    LOST = "lost"
    TREE_CHANGED = "tree_changed"
    GAINED = "gained"
    REWORDED = "reworded"
    ADDED = "added"
    REMOVED = "removed"


def command(
    change: Annotated[
        list[Change] | None, typer.Option(help="Show only this change. May be given several times.")
    ] = None,
    run: Annotated[
        int | None, typer.Option(metavar="N", help="An earlier run, as `coverage --by run` numbers them.")
    ] = None,
    text: Annotated[bool, typer.Option("--text", help="Add each card's text before and after.")] = False,
    grammar: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Compare the last run with what the grammar in this folder would give."
        ),
    ] = None,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    output: FormatOption = Format.TABLE,
) -> None:
    """List the cards that changed between the last run and the one before.

    A card is added, removed or reworded. Where its text is the same, a line was gained (it now parses) or
    lost (it no longer does), or its tree changed.

    With --grammar, it lists the lines that an edited grammar would gain, lose or change, with the difference
    between their trees. That takes seconds, and leaves the data folder as it is.

    Example: cardlex diff --change lost --text
    """
    if grammar:
        if run is not None:
            raise typer.BadParameter("--grammar always compares with the last run.", param_hint="--run")
        from cardlex.cli.trial import print_trial
        from cardlex.quality.trial import try_grammar

        print_trial(try_grammar(data_dir, grammar.expanduser()), change or list(Change), output)
        return

    from cardlex.build.load.history import RUNS_WITH_CHANGES_KEPT
    from cardlex.common.database import open_database

    columns = ["card_name", "change", *(["text_before", "text_after"] if text else [])]
    with open_database(data_dir) as connection:
        runs = dict(
            connection.execute(
                "select run_id, format('run {} (data {}, grammar {})', run_id, "
                "coalesce(data_version, 'unversioned'), grammar_hash[:8]) from runs"
            ).fetchall()
        )
        last = max(runs)
        run = last if run is None else run
        if run not in runs:
            raise CardlexError(f"There is no run {run}; the last is run {last}.")
        if run <= last - RUNS_WITH_CHANGES_KEPT:
            raise CardlexError(
                f"Changes are kept for the last {RUNS_WITH_CHANGES_KEPT} runs, so not for run {run}."
            )
        rows = connection.execute(
            f"select {', '.join(columns)} from changes where run_id = $run and change in $wanted "
            "order by list_position($wanted, change), card_name",
            {"run": run, "wanted": [each.value for each in Change if not change or each in change]},
        ).fetchall()

    print_rows(columns, rows, output)
    if run - 1 in runs:
        counts = ", ".join(f"{count:,} {name}" for name, count in Counter(row[1] for row in rows).items())
        nothing = "no such change" if change else "no card changed"
        log(f"From {runs[run - 1]} to {runs[run]}: {counts or nothing}.")
    else:
        log("This is the first run, so there is nothing to compare it with.")
