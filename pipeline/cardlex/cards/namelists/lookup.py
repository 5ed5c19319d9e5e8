"""Which cards the entries of a list name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardlex.cards.namelists.entries import Entry, Section, read_entry, read_quantity
from cardlex.cards.namelists.text import is_heading
from cardlex.common.spelling import near_spellings

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_ROWS_TRIED = 200  # to tell which column holds the names

_Index = dict[str, list[tuple[str, str, int]]]  # name_key -> name, card_id and rank, the best first


@dataclass(frozen=True)
class Listed:
    """An entry that names a card. Of namesakes that nothing tells apart, it has the first."""

    line_no: int
    card_id: str
    quantity: int | None  # None where a table's cell holds no number
    section: Section


@dataclass(frozen=True)
class Unknown:
    entry: Entry
    suggestion: str | None

    def __str__(self) -> str:
        hint = f" Did you mean '{self.suggestion}'?" if self.suggestion else ""
        return f"line {self.entry.line_no}: no card is called '{self.entry.name}'.{hint}"


@dataclass(frozen=True)
class Found:
    card_ids: list[str]  # in the list's order, each once
    unknown: list[Unknown]
    listed: list[Listed]


def name_key(name: str) -> str:
    """Equal for names that differ in case, accents, spacing or punctuation: Fire/Ice, Fire // Ice."""
    folded = unicodedata.normalize("NFKD", name.casefold()).replace("æ", "ae")
    return re.sub(r"[^\w+]", "", folded) or folded


def find_cards(connection: "DuckDBPyConnection", entries: Iterable[Entry]) -> Found:
    """The cards that the entries name, by their full name, a face's, or one that a printing bears."""
    return find_cards_of_lists(connection, [entries])[0]


def find_cards_of_lists(connection: "DuckDBPyConnection", lists: Iterable[Iterable[Entry]]) -> list[Found]:
    """As `find_cards`, but it reads the names once for all the lists."""
    # Of namesakes, a full name comes before a face's, and a tournament card before a joke.
    names = connection.execute(
        """
        select names.name, card_id, 2 * origin + (not is_tournament)::integer as rank
        from (
            select name, card_id, 0 as origin from cards
            union select name, card_id, 1 from faces where name != card_name
            union select flavor_name, card_id, 2 from printings where flavor_name is not null
        ) as names
        join cards using (card_id)
        order by rank, card_id
        """
    ).fetchall()
    by_key: _Index = defaultdict(list)
    for row in names:
        by_key[name_key(row[0])].append(row)
    return [_find(list(entries), by_key) for entries in lists]


def _find(entries: Sequence[Entry], by_key: _Index) -> Found:
    card_ids: list[str] = []
    unknown, listed = [], []
    column = _column_of_names(entries, by_key)
    for written in entries:
        ways = [*_in_column(written, column), written]
        if match := next(filter(None, (_match(way, by_key) for way in ways)), None):
            namesakes, quantity = match
            card_ids += namesakes
            listed.append(Listed(written.line_no, namesakes[0], quantity, written.section))
            continue
        entry = ways[0]
        is_header = column is not None and not listed and _is_header(written, entries)
        if entry.name and not is_header and not is_heading(entry):
            unknown.append(Unknown(entry, _nearest(entry.name, by_key)))
    return Found(list(dict.fromkeys(card_ids)), unknown, listed)


def _match(entry: Entry, by_key: _Index) -> tuple[list[str], int | None] | None:
    """The cards and the quantity of the most literal reading that names any."""
    for reading, quantity in zip(entry.readings, entry.quantities, strict=True):
        if namesakes := by_key.get(name_key(reading)):
            namesakes = [row for row in namesakes if row[0].casefold() == reading.casefold()] or namesakes
            return [card_id for _, card_id, rank in namesakes if rank == namesakes[0][2]], quantity
    return None


def _column_of_names(entries: Sequence[Entry], by_key: _Index) -> int | None:
    """The column with the most cards in it, if that has more than the entries have as they were read."""
    rows = [entry for entry in entries if entry.cells][:_ROWS_TRIED]
    # Each card counts once, or a column of sets would win by "Ice" or "Conflux" in every row.
    cards: dict[int | None, set[str]] = defaultdict(set, {None: set()})
    for row in rows:
        for column in (None, *range(min(len(row.cells), 100))):
            ways = [row] if column is None else _in_column(row, column)
            cards[column].update(match[0][0] for way in ways if (match := _match(way, by_key)))
    return max(cards, key=lambda column: len(cards[column]))


def _in_column(entry: Entry, column: int | None) -> list[Entry]:
    """The entry with one cell as its name, and with the next too, in case a name's comma was not quoted."""
    if column is None or column >= len(entry.cells):
        return []
    cells = entry.cells[column : column + 2]
    names = (
        [cells[0], ", ".join(cells)] if len(cells) > 1 and re.search("[A-Za-z]{2}", cells[0]) else [cells[0]]
    )
    return [read_entry(entry.line_no, name, entry.section, entry.quantities[0]) for name in names]


def _is_header(entry: Entry, entries: Sequence[Entry]) -> bool:
    """Whether a row above the first card has words only, in a table whose last row has a number."""
    last = entries[-1].cells
    has_digit = any(re.search(r"\d", cell) for cell in entry.cells)
    return len(entry.cells) == len(last) and not has_digit and any(map(read_quantity, last))


def _nearest(name: str, by_key: _Index) -> str | None:
    near = near_spellings(name_key(name), by_key)
    return by_key[near[0]][0][0] if near else None
