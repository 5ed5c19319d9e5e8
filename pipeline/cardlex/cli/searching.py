"""Printing a search, for the commands `search` and `saved`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardlex.cli.options import Format
from cardlex.cli.rows import print_rows
from cardlex.common.terminal import log

if TYPE_CHECKING:
    from cardlex.query.search import Search

TABLE_ROWS = 60

LimitOption = Annotated[
    int | None,
    typer.Option(
        min=0, metavar="N", help=f"The most cards to print; 0 for all. A table has {TABLE_ROWS} unless told."
    ),
]


def print_search(
    query: str,
    data_dir: Path,
    output: Format,
    limit: int | None,
    *,
    where: str | None = None,
    explain: bool = False,
    unread: bool = False,
) -> None:
    from cardlex.query.search import Search, open_for_search

    is_table = output is Format.TABLE
    with open_for_search(data_dir) as connection:
        search = Search(connection, query, where, is_brief=is_table)
        for doubt in search.doubts:
            log(f"note: {doubt}")
        if explain:
            print(search.explain())
            return
        columns, rows, card_ids = search.matches(TABLE_ROWS if is_table and limit is None else limit or None)
        if unread:
            lines = [line[1:] for each in search.unread_lines(card_ids) for line in each]
            print_rows(("name", "text"), lines, output)
            return
        if rows or not is_table:
            print_rows(columns, rows, output)
        if is_table:
            shown = (
                f"; showing the first {len(rows):,} (--limit 0 for all)" if len(rows) < len(card_ids) else ""
            )
            print("\n" * bool(rows) + _cards(len(card_ids)) + shown)
        for caveat in _caveats(search, card_ids):
            if is_table:
                print(caveat)
            else:
                log(f"note: {caveat}")


def _caveats(search: "Search", card_ids: list[str]) -> list[str]:
    missed, doubtful = ({card_id for card_id, _, _ in lines} for lines in search.unread_lines(card_ids))
    see = "(search --unread lists them)."
    caveats = []
    if missed:
        caveats.append(f"Lines that failed to parse may hide a match on {_cards(len(missed), 'more ')} {see}")
    if doubtful:
        caveats.append(f"Lines that failed to parse may rule out {len(doubtful):,} of these {see}")
    return caveats


def _cards(count: int, adjective: str = "") -> str:
    return f"{count:,} {adjective}card{'s' * (count != 1)}"
