"""A list that is a table: the CSV of a collection manager, or cells pasted from a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from cardlex.cards.namelists.entries import (
    Entry,
    Section,
    read_entry,
    read_quantity,
    section_named,
    section_of_category,
)
from cardlex.cards.spreadsheets import ROWS_ABOVE_HEADER, Row, delimiter_of, heading_key, read_rows, split_row

# Each with the likeliest first. The cells have the last word on which column holds the names.
NAME_HEADINGS = (
    *("cardname", "name", "card", "cards", "names", "cardnames", "productname"),
    *("kartenname", "karte", "nom", "carte", "nombre", "nome", "carta"),
)
_QUANTITY_HEADINGS = (
    *("quantity", "qty", "count", "copies", "amount", "totalquantity", "totalqty", "quantityx"),
    *("anzahl", "menge", "quantite", "cantidad", "quantita", "quantidade", "#"),
)
_BOARD_HEADINGS = ("board", "section", "zone", "boardtype")
_CATEGORY_HEADINGS = ("category", "categories")
_YES = ("true", "yes", "y", "x", "1")


def table_entries(lines: Sequence[str]) -> list[Entry] | None:
    """The rows under a header; None if no line is one that we know."""
    filled = (at for at, line in enumerate(lines) if line.strip(" \t,;") and not re.match(r"//|#+ ?\w", line))
    for at in islice(filled, ROWS_ABOVE_HEADER):
        delimiter = delimiter_of(lines[at])
        header = [heading_key(cell) for cell in split_row(lines[at], delimiter)]
        is_known = _column(header, NAME_HEADINGS + _QUANTITY_HEADINGS) is not None
        if is_known and sum(map(bool, header)) > 1 and not any(map(str.isdigit, header)):
            return list(_entries(header, list(read_rows(lines, delimiter, at + 1))))
    return None


def read_bare_row(line: str) -> tuple[str, ...]:
    """The cells of a line that no header explains. "Orla, the Seer" is a name, and has none."""
    delimiter = delimiter_of(line)
    cells = tuple(cell.strip() for cell in split_row(line.strip(" |"), delimiter))
    is_row = delimiter != "," or re.search(r",\S", line) or any(map(str.isdigit, cells))
    return cells if is_row and sum(map(bool, cells)) > 1 else ()


def _column(header: Sequence[str], headings: Sequence[str]) -> int | None:
    return next((header.index(heading) for heading in headings if heading in header), None)


def _entries(header: Sequence[str], rows: Sequence[Row]) -> Iterator[Entry]:
    def cell(row: Row, column: int | None) -> str:
        return row.cells[column].strip() if column is not None and column < len(row.cells) else ""

    rows = [row for row in rows if "".join(row.cells).strip(" -:") and not row.cells[0].startswith("# ")]
    names, quantities = _column(header, NAME_HEADINGS), _column(header, _QUANTITY_HEADINGS)
    if quantities is not None and header[quantities] == "#":
        numbers = [cell(row, quantities) for row in rows]
        if len(rows) > 2 and numbers == [str(no) for no in range(1, len(rows) + 1)]:
            quantities = None  # it numbers the rows
    if names is None:
        names = next(at for at, heading in enumerate(header) if heading and at != quantities)
    boards, categories = _column(header, _BOARD_HEADINGS), _column(header, _CATEGORY_HEADINGS)
    # A column may be named for a section, and say "true" for the cards in it.
    ticked = {at: section for at, heading in enumerate(header) if (section := section_named(heading))}
    under = Section.MAIN
    for row in rows:
        filled = [each for each in row.cells if each.strip()]
        if len(filled) == 1:
            under = section_named(filled[0]) or under
        if list(map(heading_key, row.cells)) == header:
            continue
        sections = (
            section_named(cell(row, boards)),
            *(section for at, section in ticked.items() if cell(row, at).lower() in _YES),
            *map(section_of_category, cell(row, categories).split(",")),
        )
        quantity = read_quantity(cell(row, quantities) or "1")
        section = next(filter(None, sections), under)
        yield read_entry(row.line_no, cell(row, names), section, quantity, tuple(row.cells))
