"""Which cards `coverage` and `gaps` count, and at which tier."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardlex.common.errors import CardlexError
from cardlex.common.terminal import log

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


class Scope(StrEnum):
    TOURNAMENT = "tournament"
    ALL = "all"


class Tier(StrEnum):
    PARSED = "parsed"
    UNDERSTOOD = "understood"


NamesOption = Annotated[
    Path | None,
    typer.Option(
        "--names", metavar="FILE", help="Count only the cards of this decklist or list; - is standard input."
    ),
]


def tiers_to_show(connection: "DuckDBPyConnection", asked: Tier | None) -> list[Tier]:
    """Both, unless one is asked for or the database was built before there were meanings."""
    columns = [column[0] for column in connection.execute("from coverage_lines limit 0").description]
    if "is_understood" in columns:
        return [asked] if asked else list(Tier)
    if asked is Tier.UNDERSTOOD:
        raise CardlexError("This database was built without meanings. Refresh it with `cardlex all`.")
    return [Tier.PARSED]


def select_listed_cards(connection: "DuckDBPyConnection", names: Path) -> int:
    """Narrow the coverage views to the list's cards. Returns how many names match no card."""
    from cardlex.cards.namelists import find_cards
    from cardlex.cli.lists import read_list, warn_of_unknown_names

    entries, place = read_list(names)
    found = find_cards(connection, entries)
    warn_of_unknown_names(place, found.unknown)
    if not found.card_ids:
        raise CardlexError(f"{place} names no card that the database has.")

    connection.execute("set variable coverage_card_ids = ?", [found.card_ids])
    [(without_text, custom)] = connection.execute(
        "select count(*) filter (not is_custom), count(*) filter (is_custom) "
        "from cards anti join coverage_lines using (card_id) where card_id in (select unnest(?))",
        [found.card_ids],
    ).fetchall()
    left_out = {"without rules text": without_text, "custom": custom, "unknown": len(found.unknown)}
    if reasons := ", ".join(f"{count:,} {reason}" for reason, count in left_out.items() if count):
        log(f"Left out of the count: {reasons}.")
    return len(found.unknown)
