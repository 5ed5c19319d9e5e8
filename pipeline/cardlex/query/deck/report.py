"""Puts a list's cards into a temporary table, and asks the questions of sql/deck/ about it."""

import re
from dataclasses import asdict, dataclass
from typing import Any

import duckdb

from cardlex.cards.namelists import Entry, Listed, Section, find_cards
from cardlex.common.database import require_meanings
from cardlex.common.errors import CardlexError
from cardlex.common.resources import SQL_DIR
from cardlex.common.spelling import did_you_mean
from cardlex.query.deck.formats import CONSTRUCTED, LED_BY_A_COMMANDER, rules_of, size_problems

Row = dict[str, Any]

MOST_CARDS_COMPARED = 300  # different cards; the pairs of a whole collection would take minutes


@dataclass(frozen=True)
class DeckReport:
    """The rows are those of the file in sql/deck/ that has the field's name."""

    format: str
    is_format_guessed: bool
    sizes: Row
    size_problems: list[str]
    cards: list[Row]
    curve: list[Row]
    colors: list[Row]
    functions: list[Row]  # function, quantity, cards
    pairs: list[Row]
    better: list[Row]
    unknown: list[str]  # a sentence for each line that names no card
    notes: list[str]


def report_on_deck(
    connection: duckdb.DuckDBPyConnection,
    entries: list[Entry],
    place: str,
    game_format: str | None = None,
    *,
    compares_cards: bool = True,
) -> DeckReport:
    """Without `compares_cards`, `pairs` and `better` are empty. `place` names the list in errors."""
    require_meanings(connection)
    found = find_cards(connection, entries)
    listed, notes = _in_the_deck(found.listed)
    if not listed:
        hint = f" On {found.unknown[0]}" if found.unknown else ""
        raise CardlexError(f"{place} names no card that the database has.{hint}")
    _ask(connection, "deck", listed=listed)
    [sizes] = _ask(connection, "sizes")

    played = list({each["card_id"] for each in listed if each["section"] != Section.SIDEBOARD})
    if compares_cards and len(played) > MOST_CARDS_COMPARED:
        compares_cards = False
        notes.append(f"Pairs and better cards are left out above {MOST_CARDS_COMPARED} different cards.")
    is_singleton_hundred = sizes["cards"] == 100 and len(played) >= 50
    usual = LED_BY_A_COMMANDER if sizes["commanders"] or is_singleton_hundred else CONSTRUCTED
    chosen = (
        _known_format(connection, game_format)
        if game_format
        else _ask(connection, "format", formats=usual)[0]["format"]
    )
    rules = rules_of(chosen)
    limits = {"format": chosen, "most_copies": rules.most_copies}
    cards = _ask(connection, "cards", has_commander=rules.has_commander, **limits)
    return DeckReport(
        format=chosen,
        is_format_guessed=not game_format,
        sizes=sizes,
        size_problems=size_problems(rules, sizes["cards"], sizes["sideboard"]),
        cards=cards,
        curve=_ask(connection, "curve"),
        colors=_ask(connection, "colors"),
        functions=_ask(connection, "functions"),
        pairs=_ask(connection, "pairs", played=played) if compares_cards else [],
        better=_ask(connection, "better", played=played, **limits) if compares_cards else [],
        unknown=[str(each) for each in found.unknown],
        notes=notes,
    )


def _in_the_deck(listed: list[Listed]) -> tuple[list[Row], list[str]]:
    kept = [each for each in listed if each.section is not Section.MAYBEBOARD and each.quantity != 0]
    notes = [
        f"Line {each.line_no} has no number of copies, and counts as one."
        for each in kept
        if each.quantity is None
    ]
    if maybes := sum(each.section is Section.MAYBEBOARD for each in listed):
        notes.append(f"The maybeboard is left out ({maybes:,} listed).")
    rows = [asdict(each) | {"quantity": each.quantity or 1, "section": each.section.value} for each in kept]
    return rows, notes


def _known_format(connection: duckdb.DuckDBPyConnection, typed: str) -> str:
    known = [name for (name,) in connection.execute("select distinct format from legalities").fetchall()]
    name = re.sub(r"[\W_]", "", typed.lower())
    name = {"edh": "commander", "duelcommander": "duel"}.get(name, name)
    if name not in known:
        others = f"The formats are {', '.join(sorted(known))}."
        raise CardlexError(f"There is no format '{typed}'.{did_you_mean(name, known, others)}")
    return name


def _ask(connection: duckdb.DuckDBPyConnection, name: str, **parameters: object) -> list[Row]:
    query = (SQL_DIR / "deck" / f"{name}.sql").read_text(encoding="utf-8")
    result = connection.execute(query, parameters)
    columns = [column[0] for column in result.description]
    return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]
