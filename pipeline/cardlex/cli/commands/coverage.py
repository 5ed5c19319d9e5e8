from enum import StrEnum
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, Format, FormatOption
from cardlex.cli.rows import print_result, print_rows
from cardlex.cli.scope import NamesOption, Scope, Tier, select_listed_cards, tiers_to_show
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


# Each figure's percentage, part and whole, and the heading that they share in a table.
_FIGURES = {
    Tier.PARSED: (
        ("line_percent", "lines_parsed", "lines", "lines"),
        ("distinct_percent", "distinct_parsed", "distinct_lines", "distinct_lines"),
        ("card_percent", "cards_covered", "cards", "cards"),
    ),
    Tier.UNDERSTOOD: (
        ("line_understood_percent", "lines_understood", "lines", "lines_understood"),
        ("distinct_understood_percent", "distinct_understood", "distinct_lines", "distinct_understood"),
        ("card_understood_percent", "cards_understood", "cards", "cards_understood"),
    ),
}
_SHORT_LINES = {
    Tier.PARSED: "select card_name, mark_stop(text, stop_offset) as failed_line from failures",
    Tier.UNDERSTOOD: "select card_name, text as line_not_understood, meaning_problem from meaning_problems",
}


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
    tier: Annotated[
        Tier | None,
        typer.Option(
            help="Which tier a table shows, and --fail-under tests. Without it, a table shows both."
        ),
    ] = None,
    fail_under: Annotated[
        Fraction | None,
        typer.Option(
            parser=_percentage,
            metavar="N",
            help="Exit with 1 if under N percent of lines parse: those of tournament cards, or of what "
            "--scope or --names selects. With --tier understood, it counts the lines that are understood.",
        ),
    ] = None,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show how many lines, distinct lines and cards the grammar reads.

    There are two tiers: a line is parsed once every word of it was read, and understood once it also has a
    checked meaning. Percentages are cut off, never rounded up. Custom cards and reminder text are left out.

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
        tiers = tiers_to_show(connection, tier)
        if output is Format.TABLE and by is not Breakdown.CARD:
            for each in tiers:
                print("\n" * (each is not tiers[0]), end="")
                _print_figures(connection, query, each)
            for each in tiers if names and not by else []:
                _print_short_lines(connection, scope, each)
        else:
            print_result(connection.execute(query), output)
        if fail_under is not None:
            _check(connection, fail_under, scope, tiers[0], unknown_names)


def _query(by: Breakdown | None, scope: Scope | None) -> str:
    if by is Breakdown.CARD:
        only = "where is_tournament" if scope is Scope.TOURNAMENT else ""
        return (
            f"select * exclude (card_id) from coverage_by_card {only} order by is_covered, card_name, card_id"
        )
    view = f"coverage_by_{by}" if by else "coverage"
    return f"from {view} where scope = '{scope}'" if scope else f"from {view}"


def _print_figures(connection: "DuckDBPyConnection", query: str, tier: Tier) -> None:
    """For a terminal, each percentage and its fraction share a column."""
    result = connection.execute(query)
    names = [column[0] for column in result.description]
    rows = [dict(zip(names, row, strict=True)) for row in result.fetchall()]
    columns = names[: names.index("lines")]  # those that say what a row counts
    for percent, part, whole, heading in _FIGURES[tier]:
        if percent not in names:
            continue
        columns.append(heading)
        width = max((len(f"{row[whole]:,}") for row in rows), default=0)
        for row in rows:
            share = "" if row[percent] is None else f"{row[percent]:.2f}%"
            row[heading] = "" if row[part] is None else f"{share:>7} {row[part]:>{width},}/{row[whole]:,}"
    print_rows(columns, ([row[name] for name in columns] for row in rows), Format.TABLE)


def _print_short_lines(connection: "DuckDBPyConnection", scope: Scope | None, tier: Tier) -> None:
    """The lines that fall short of the tier."""
    only = "where is_tournament" if scope is Scope.TOURNAMENT else ""
    query = f"{_SHORT_LINES[tier]} {only} order by card_name, line_id"
    if connection.execute(query).fetchone():
        print()
        print_result(connection.execute(query), Format.TABLE)


def _check(
    connection: "DuckDBPyConnection", least: Fraction, scope: Scope | None, tier: Tier, unknown_names: int
) -> None:
    columns = ", ".join(_FIGURES[tier][0][:3])
    # Tournament cards come first, where the data has any.
    row = connection.execute(f"select scope, {columns} {_query(None, scope)}").fetchone()
    if not row:
        raise CardlexError("There are no lines to measure against --fail-under.")
    counted, percent, reached, lines = row
    if 100 * reached < least * lines:
        noun = "lines" if tier is Tier.PARSED else "lines understood"
        raise CardlexError(
            f"Line coverage is {percent:.2f}% ({reached:,} of {lines:,} {noun}, scope {counted}), "
            f"which is under {float(least):g}%."
        )
    if unknown_names:
        raise CardlexError("The list has names that match no card, so it cannot pass --fail-under.")
