from enum import StrEnum
from typing import Annotated

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, Format, FormatOption
from cardlex.cli.rows import print_result
from cardlex.cli.scope import NamesOption, Scope, select_listed_cards
from cardlex.common.terminal import log

_ROWS_IN_A_TABLE = 25
_AS_TEXT = "[e.card_name || ': ' || mark_stop(e.text, e.stop_offset) for e in examples]"
_EXAMPLES = {
    Format.TABLE: f"{_AS_TEXT}[1] as example",
    Format.CSV: f"array_to_string({_AS_TEXT}, ' | ') as examples",
    Format.JSON: "examples",
}


class Failure(StrEnum):
    UNKNOWN_WORD = "unknown_word"
    UNKNOWN_CONSTRUCTION = "unknown_construction"
    LIMIT = "limit"


def command(
    scope: Annotated[Scope, typer.Option(help="Which cards to count.")] = Scope.ALL,
    names: NamesOption = None,
    failure: Annotated[Failure | None, typer.Option(help="Show only the gaps with this cause.")] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=10**9,
            metavar="N",
            help=f"The most gaps to show; 0 for all. Without it, {_ROWS_IN_A_TABLE} in a table "
            "and all in CSV or JSON.",
        ),
    ] = None,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    output: FormatOption = Format.TABLE,
) -> None:
    """Rank what the grammar cannot read, by how many cards a fix would unlock.

    A gap is an unknown word, or the two words between which the parse stopped (▸). cards_unlocked counts the
    cards that have no other gap. It is an estimate, since a line may fail again further on.

    Example: cardlex gaps --scope tournament --limit 10
    """
    from cardlex.common.database import open_database

    if limit is None and output is Format.TABLE:
        limit = _ROWS_IN_A_TABLE
    with open_database(data_dir) as connection:
        gaps = "tournament_gaps" if scope is Scope.TOURNAMENT else "gaps"
        if names:
            select_listed_cards(connection, names)
        matching = f"from {gaps} where failure = '{failure}'" if failure else f"from {gaps}"
        columns = f"* exclude (examples), {_EXAMPLES[output]}"
        print_result(
            connection.execute(f"select {columns} {matching} order by rank limit ?", [limit or None]), output
        )
        [(total,)] = connection.execute(f"select count(*) {matching}").fetchall()
    if limit and total > limit:
        log(f"These are the first {limit:,} of {total:,} gaps; --limit 0 shows all.")
