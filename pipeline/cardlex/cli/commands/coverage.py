from enum import StrEnum
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, Format, FormatOption
from cardlex.cli.rows import print_result, print_rows
from cardlex.cli.scope import NamesOption, Scope, select_listed_cards
from cardlex.common.errors import CardlexError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


class Breakdown(StrEnum):
    SET = "set"
    FORMAT = "format"
    YEAR = "year"
    KIND = "kind"
    LENGTH = "length"
    CARD = "card"
    RUN = "run"


def _percentage(text: str) -> Fraction:
    try:
        if 0 <= (value := Fraction(text.removesuffix("%"))) <= 100:
            return value
    except (ValueError, ZeroDivisionError):
        pass
    raise typer.BadParameter(f"{text} is not a number from 0 to 100.")


def command(
    by: Annotated[Breakdown | None, typer.Option(help="Break the figures down.")] = None,
    scope: Annotated[Scope | None, typer.Option(help="Which cards to count. Without it, both.")] = None,
    names: NamesOption = None,
    fail_under: Annotated[
        Fraction | None,
        typer.Option(
            parser=_percentage,
            metavar="N",
            help="Exit with 1 if under N percent of lines parse: those of tournament cards, or of what "
            "--scope or --names selects.",
        ),
    ] = None,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show how many lines, distinct lines and cards the grammar reads.

    Percentages are cut off, never rounded up. Custom cards and reminder text are left out.

    Example: cardlex coverage --by kind --scope tournament
    """
    from cardlex.common.database import open_database

    if names and by is Breakdown.RUN:
        raise typer.BadParameter(
            "past runs are not recorded card by card.", param_hint="--by run with --names"
        )
    with open_database(data_dir) as connection:
        unknown_names = 0
        if names:
            unknown_names = select_listed_cards(connection, names)
            scope = scope or Scope.ALL
        query = _query(by, scope)
        if output is Format.TABLE:
            _print_figures(connection, query)
            if names and not by:
                _print_failed_lines(connection, scope)
        else:
            print_result(connection.execute(query), output)
        if fail_under is not None:
            _check(connection, fail_under, scope, unknown_names)


def _query(by: Breakdown | None, scope: Scope | None) -> str:
    if by is Breakdown.CARD:
        only = "where is_tournament" if scope is Scope.TOURNAMENT else ""
        return (
            f"select * exclude (card_id) from coverage_by_card {only} order by is_covered, card_name, card_id"
        )
    view = f"coverage_by_{by}" if by else "coverage"
    return f"from {view} where scope = '{scope}'" if scope else f"from {view}"


def _print_figures(connection: "DuckDBPyConnection", query: str) -> None:
    """For a terminal, each percentage and its fraction share a column."""
    result = connection.execute(query)
    columns = [column[0] for column in result.description]
    rows = [dict(zip(columns, row, strict=True)) for row in result.fetchall()]
    for percent, part, whole in (
        ("line_percent", "lines_parsed", "lines"),
        ("distinct_percent", "distinct_parsed", "distinct_lines"),
        ("card_percent", "cards_covered", "cards"),
    ):
        if percent not in columns:
            continue
        columns = [name for name in columns if name not in (percent, part, "lines_failed")]
        width = max((len(f"{row[whole]:,}") for row in rows), default=0)
        for row in rows:
            share = "" if row[percent] is None else f"{row[percent]:.2f}%"
            row[whole] = f"{share:>7} {row[part]:>{width},}/{row[whole]:,}"
    print_rows(columns, ([row[name] for name in columns] for row in rows), Format.TABLE)


def _print_failed_lines(connection: "DuckDBPyConnection", scope: Scope | None) -> None:
    only = "where is_tournament" if scope is Scope.TOURNAMENT else ""
    failed = f"from failures {only}"
    if connection.execute(failed).fetchone():
        print()
        query = f"select card_name, mark_stop(text, stop_offset) as failed_line {failed} order by 1, line_id"
        print_result(connection.execute(query), Format.TABLE)


def _check(
    connection: "DuckDBPyConnection", least: Fraction, scope: Scope | None, unknown_names: int
) -> None:
    # Tournament cards come first, where the data has any.
    row = connection.execute(
        f"select scope, lines_parsed, lines, line_percent {_query(None, scope)}"
    ).fetchone()
    if not row:
        raise CardlexError("There are no lines to measure against --fail-under.")
    counted, parsed, lines, percent = row
    if 100 * parsed < least * lines:
        raise CardlexError(
            f"Line coverage is {percent:.2f}% ({parsed:,} of {lines:,} lines, scope {counted}), "
            f"which is under {float(least):g}%."
        )
    if unknown_names:
        raise CardlexError("The list has names that match no card, so it cannot pass --fail-under.")
