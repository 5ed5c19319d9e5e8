from enum import StrEnum
from typing import Annotated

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, Format, FormatOption
from cardlex.cli.rows import print_result
from cardlex.cli.scope import NamesOption, Scope, Tier, select_listed_cards, tiers_to_show
from cardlex.common.terminal import log

_ROWS_IN_A_TABLE = 25
_VIEWS = {Tier.PARSED: "gaps", Tier.UNDERSTOOD: "meaning_gaps"}
_EXAMPLE_TEXTS = {Tier.PARSED: "mark_stop(e.text, e.stop_offset)", Tier.UNDERSTOOD: "e.text"}


class Failure(StrEnum):
    UNKNOWN_WORD = "unknown_word"
    UNKNOWN_CONSTRUCTION = "unknown_construction"
    LIMIT = "limit"


def command(
    scope: Annotated[Scope, typer.Option(help="Which cards to count.")] = Scope.ALL,
    names: NamesOption = None,
    tier: Annotated[
        Tier | None,
        typer.Option(
            help="Rank what does not parse, or what parses but is not understood. Without it, a table shows "
            "both, and CSV and JSON the first."
        ),
    ] = None,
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

    Lines that parse but are not understood are ranked in the same way, grouped by their meaning_problem.

    Example: cardlex gaps --scope tournament --limit 10
    """
    from cardlex.common.database import open_database

    if limit is None and output is Format.TABLE:
        limit = _ROWS_IN_A_TABLE
    if failure and tier is Tier.UNDERSTOOD:
        raise typer.BadParameter("only a line that does not parse has one.", param_hint="--failure")
    if failure or output is not Format.TABLE:
        tier = tier or Tier.PARSED
    with open_database(data_dir) as connection:
        if names:
            select_listed_cards(connection, names)
        for at, each in enumerate(tiers_to_show(connection, tier)):
            view = f"tournament_{_VIEWS[each]}" if scope is Scope.TOURNAMENT else _VIEWS[each]
            matching = f"from {view} where failure = '{failure}'" if failure else f"from {view}"
            query = f"select * exclude (examples), {_examples(each, output)} {matching} order by rank limit ?"
            print("\n" * at, end="")
            print_result(connection.execute(query, [limit or None]), output)
            [(total,)] = connection.execute(f"select count(*) {matching}").fetchall()
            if limit and total > limit:
                log(f"These are the first {limit:,} of {total:,} gaps; --limit 0 shows all.")


def _examples(tier: Tier, output: Format) -> str:
    texts = f"[e.card_name || ': ' || {_EXAMPLE_TEXTS[tier]} for e in examples]"
    return {
        Format.TABLE: f"{texts}[1] as example",
        Format.CSV: f"array_to_string({texts}, ' | ') as examples",
        Format.JSON: "examples",
    }[output]
