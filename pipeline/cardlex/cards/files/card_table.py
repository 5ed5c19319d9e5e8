"""Cards kept in a spreadsheet: a header, and then a row for each card."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from cardlex.cards.files import mana
from cardlex.cards.files.card_text import STATS
from cardlex.cards.files.cards import (
    MAX_FACES,
    Card,
    CardFile,
    Face,
    Line,
    MalformedCardError,
    Problem,
    read_rarity,
)
from cardlex.cards.files.type_lines import may_be_type_line, read_type_line
from cardlex.cards.files.typography import add_rule, check_name, is_nothing, plain, tidy_flavor, tidy_stat
from cardlex.cards.spreadsheets import ROWS_ABOVE_HEADER, Row, delimiter_of, heading_key, read_rows, split_row

_HEADINGS = {
    "name": "(?:card)?(?:name|title)|card",
    "cost": "(?:mana|casting)?cost|mana",
    "supertype": "supertypes?",
    "type": "(?:card)?types?|typeline",
    "subtype": "(?:sub|creature)types?",
    "text": "(?:rules?|oracle|card|ability)?text|textbox|rules?|oracle|abilit(?:y|ies)|effects?",
    "stats": "pt|powertoughness|powtough?|powtgh|powerandtoughness|stats|ptl|ptloyalty",
    "power": "power|pow|p",
    "toughness": "toughness|tough?|tgh|t",
    "loyalty": "(?:starting)?loyalty|loy",
    "defense": "defen[sc]e",
    "indicator": "(?:colou?r)?indicator",
    "flavor": "flavou?r(?:text)?",
    "rarity": "rarity",
    "set": "set(?:code)?",
    "artist": "artist|illustrator",
    "designer": "designer",
    "layout": "layout",
}
# These hold nothing that is printed, or nothing that does not follow from the other columns.
_UNREAD = re.compile(r"notes?|comments?|status|id|#|no|number|count|colou?rs?|cmc|mv|manavalue|art|image|")
_LINE_BREAK = re.compile(r"\\n|<br ?/?>|\v", re.IGNORECASE)
_NEXT_FACE = re.compile(r"(?:^|(?<=\s))//(?=\s|$)")
_DATE = re.compile(r"\d+[-. ]+[^\W\d]{3,}.*|[^\W\d]{3,}[-. ]+\d+|\d+[-/.]\d+[-/.]\d+.*|0\d/\d+|\d+/0\d|\d{5}")

_Cells = dict[str, list[Line]]  # the lines of each part of a face


@dataclass(frozen=True)
class Header:
    at: int  # among the file's lines, from 0
    delimiter: str
    cells: list[str]
    columns: dict[int, tuple[str, int]]  # the part that each holds, and the 2 of "Name 2"

    def has(self, part: str) -> bool:
        return any(each == part for each, _ in self.columns.values())


def find_header(lines: Sequence[Line]) -> Header | None:
    for at in islice((at for at, line in enumerate(lines) if line.text.strip(",; ")), ROWS_ABOVE_HEADER):
        source = lines[at].source.replace("\ufeff", "")
        delimiter = delimiter_of(source)
        cells = split_row(source, delimiter)
        columns = {no: column for no, cell in enumerate(cells) if (column := _read_heading(cell))}
        header = Header(at, delimiter, cells, columns)
        if sum(map(header.has, ("name", "cost", "type", "text"))) > 1:
            return header
    return None


def _read_heading(cell: str) -> tuple[str, int] | None:
    key = heading_key(cell)
    is_back = re.search(r"\bback\b", cell.replace("_", " "), re.IGNORECASE)
    key, number = (key[:-1], int(key[-1])) if key[-1:].isdigit() else (key, 2 if is_back else 1)
    key = re.sub("^(?:front|back)|(?:front|back)$", "", key)
    return next(((part, number) for part, names in _HEADINGS.items() if re.fullmatch(names, key)), None)


def read_card_table(lines: Sequence[Line], header: Header) -> CardFile:
    found = CardFile()
    unknown = [
        plain(cell)
        for no, cell in enumerate(header.cells)
        if no not in header.columns and not _UNREAD.fullmatch(heading_key(cell))
    ]
    for part in ("name", "type", "cost", "text"):
        # Lands need no cost and some creatures no text, but a column that we do not know may hold either.
        is_needed = part in ("name", "type")
        if not header.has(part) and (is_needed or unknown):
            others = f". These are not read: {', '.join(unknown)[:200]}" if unknown else ""
            message = f'the header has no column "{part.capitalize()}"{others}'
            found.problems.append(Problem(lines[header.at].place, message))
            if is_needed:
                return found
    for row in read_rows([line.source for line in lines], header.delimiter, header.at + 1):
        is_blank = not "".join(row.cells).strip(" \t\xa0\x1a-=:`")
        if is_blank or row.cells[0].startswith("# ") or row.cells == header.cells:
            continue
        try:
            found.cards.append(_read_card(row, header, lines))
        except MalformedCardError as error:
            found.problems.append(error.problem)
    return found


def _read_card(row: Row, header: Header, lines: Sequence[Line]) -> Card:
    first = lines[row.line_no - 1]
    if row.has_open_quote:
        raise MalformedCardError(first.place, "a quote in this row is never closed")
    width = max(no for no, cell in enumerate(header.cells, 1) if cell.strip())
    if len(row.cells) > len(header.cells) and any(cell.strip() for cell in row.cells[width:]):
        message = f'this row has more cells than the header; quote any cell that holds "{header.delimiter}"'
        raise MalformedCardError(first.place, message)
    sides: list[_Cells] = [{} for _ in range(MAX_FACES)]
    for side, part, line in _cell_lines(row, header, lines):
        if side >= MAX_FACES:
            raise MalformedCardError(first.place, f"a card has too many faces: the limit is {MAX_FACES}")
        sides[side].setdefault(part, []).append(line)
    faces = [_read_face(cells, first) for cells in sides if cells or cells is sides[0]]
    layout, rarity, code, artist, designer = (
        _value(sides[0], part) for part in ("layout", "rarity", "set", "artist", "designer")
    )
    if rarity and not read_rarity(rarity):
        message = f'needs a rarity such as "common" or "C", not "{rarity[:60]}"'
        raise MalformedCardError(sides[0]["rarity"][0].place, message, faces[0].name)
    code = re.sub(r"[^\w-]", "", code).upper()[:12]
    return Card(faces, layout.lower(), read_rarity(rarity), code, artist, designer)


def _cell_lines(row: Row, header: Header, lines: Sequence[Line]) -> Iterator[tuple[int, str, Line]]:
    """Each line of each cell, with its face and part. "Text 2" is a second face's only beside a "Name 2"."""
    at = row.line_no - 1
    has_faces = any(
        "//" in cell for no, cell in enumerate(row.cells) if header.columns.get(no) == ("name", 1)
    )
    for no, cell in enumerate(row.cells):
        part, number = header.columns.get(no, ("", 1))
        side = max(number - 1, 0) if ("name", number) in header.columns.values() else 0
        # An apostrophe or a formula keeps a spreadsheet from taking 2/3 for a date, or +1 for a sum.
        cell = re.sub(r"""^'(?=[-+=*0-9])|^="(.*)"$""", r"\1", cell)
        for offset, written in enumerate(cell.split("\n")):
            for piece in _LINE_BREAK.split(written) if part else ():
                for step, text in enumerate(_NEXT_FACE.split(piece) if has_faces else [piece]):
                    side += step > 0
                    if not is_nothing(text := plain(text)):
                        yield side, part, lines[at + offset].with_text(text)
        at += cell.count("\n")


def _value(cells: _Cells, part: str) -> str:
    return " ".join(line.text for line in cells.get(part, ()))


def _read_face(cells: _Cells, row: Line) -> Face:
    name = _value(cells, "name")
    check_name(name, row.place)
    written = {part: cells.get(part, [row])[0] for part in ("name", "cost", "type")}
    if (cost := mana.from_typed(_value(cells, "cost"))) is None:
        message = f'needs a cost such as "{{2}}{{U}}" or "2U", not "{_value(cells, "cost")[:60]}"'
        raise MalformedCardError(written["cost"].place, message, name)
    types = f"{_value(cells, 'supertype')} {_value(cells, 'type')}".strip()
    if subtypes := _value(cells, "subtype"):
        types = f"{types} {'' if read_type_line(types).subtypes else '— '}{subtypes}"
    if not may_be_type_line(types):
        found = f', not "{types[:60]}"' if types else ""
        raise MalformedCardError(written["type"].place, f'needs a type such as "Creature — Elf"{found}', name)
    face = Face(name, cost, read_type_line(types), written=written)
    for line in cells.get("text", ()):
        add_rule(face, line)
    face.flavor = [tidy_flavor(line.text) for line in cells.get("flavor", ())]
    indicator = _value(cells, "indicator")
    face.color_indicator = mana.color_letters(indicator) or "".join(
        letter for letter in mana.COLORS.values() if letter in indicator and indicator.isupper()
    )
    _read_numbers(face, cells)
    return face


def _read_numbers(face: Face, cells: _Cells) -> None:
    for part in ("stats", "power", "toughness", "loyalty", "defense"):
        if not (text := re.sub(r"(?<=\d)[.,]0+$", "", _value(cells, part))):
            continue
        place = cells[part][0].place
        is_number = STATS.fullmatch(f"{text}/0") is not None
        if part == "stats" and _DATE.fullmatch(text):
            message = f'has the date "{text[:60]}" for its power and toughness; format that column as text'
            raise MalformedCardError(place, message, face.name)
        # The corner of a card holds its power and toughness, its loyalty or its defense.
        corner = "defense" if "Battle" in face.type_line else "loyalty"
        if part == "stats" and (stats := STATS.fullmatch(text)):
            face.power, face.toughness = tidy_stat(stats[1]), tidy_stat(stats[2])
        elif part == "stats" and not (is_number and {"Battle", "Planeswalker"} & {*face.type_line.words}):
            message = f'needs a power and toughness such as "2/3", not "{text[:60]}"'
            raise MalformedCardError(place, message, face.name)
        elif not is_number:
            raise MalformedCardError(place, f'needs a number for its {part}, not "{text[:60]}"', face.name)
        else:
            setattr(face, corner if part in ("stats", "loyalty") else part, tidy_stat(text))
