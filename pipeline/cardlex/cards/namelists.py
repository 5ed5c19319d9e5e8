"""Lists of card names, as people type them and as deck builders export them.

What looks like a count or a set code can be part of a name ("1996 World Champion", "Hazmat Suit (Used)"). So
an entry keeps every reading of its line, and `find_cards` takes the most literal one that names a card.
"""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from cardlex.common.decoding import decode, open_file, read_limited
from cardlex.common.errors import CardlexError
from cardlex.common.spelling import near_spellings

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

# Taken off a line one after another.
_DECORATIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\s+#.*$",  # a comment or tags
        r"^(?:[-*•]\s+(?:\[[ x]\]\s+)?|\d+[.)]\s+)",  # a bullet or a number
        r"^(?:SB|MB|CMDR|sideboard|commander|companion):\s*",
        r"^(?:\d+[x×]?|[x×]\d+)[\s,;]+",  # a count
        r"^[x×]\s+",  # the rest of "2 x"
        r"^\[[\w:★-]*\]\s*",  # Magic Workstation's and XMage's [ISD] and [ISD:12]
        r"\|.*$",  # Forge's |ISD|1
        r"(?:\s+(?:\*\w+\*|\^[^^]*\^|\[[^\[\]]*\]|<[^<>]*>))+$",  # foil marks, labels, categories
        r"\s+\(\w{2,8}(?::[^\s()]+)?\)(?:\s+\S+)?$",  # Arena's (ISD) 12
        r"\s+(?:[x×]\s*\d+|\d+[x×]|\(\d+\))$",  # a count at the end
        r"[,;]\s*\d+$",  # a count in a column of its own
        r"\s+//\s.*$",  # a comment, or a back face that the data lacks
    )
]
_COMMENT = re.compile(r"#|//|[-=*_\s]{3,}$(?<!_)|LAYOUT (?:MAIN|SIDEBOARD):|(?:NAME|AUTHOR):|sep=.$|.*:$")
_HEADING = re.compile(
    r"(?:about|deck(?: ?list)?|(?:main|side|maybe) ?(?:board|deck)?|commanders?|companions?|considering"
    r"|(?:card ?)?names?|cards?|tokens?|lands?|creatures?|instants?|sorcery|sorceries|artifacts?"
    r"|enchantments?|planeswalkers?|battles?|(?:other )?spells?|other|total)|\[.*\]",
    re.IGNORECASE,
)
_NAME_COLUMNS = ("cardname", "name", "card", "cards", "names")
_ROWS_ABOVE_HEADER = 10
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19]")

_Index = dict[str, list[tuple[str, str, int]]]  # name_key -> name, card_id and rank, the best first


@dataclass(frozen=True)
class Entry:
    line_no: int  # in XML, the card's position
    readings: tuple[str, ...]  # the line as written first, and the barest name last

    @property
    def name(self) -> str:
        return self.readings[-1]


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


def read_name_list(path: Path) -> list[Entry]:
    with open_file(path) as file:
        return parse_name_list(read_limited(file, path), str(path))


def parse_name_list(content: bytes, place: str) -> list[Entry]:
    """The entries of a text, CSV or XML list. `place` names it in errors."""
    text = decode(content)
    if _NOT_TEXT.search(text):
        raise CardlexError(f"{place} is not a text file. Save the list as plain text or CSV.")
    text = re.sub(r"\r+\n?", "\n", text).replace("\ufeff", "").rstrip("\x1a")
    try:
        if re.match(r"\s*<(?:\?xml|deck|cockatrice)", text, re.IGNORECASE):
            return _xml_entries(text)
        entries = _table_entries(text)
        return list(_line_entries(text)) if entries is None else entries
    except (ElementTree.ParseError, csv.Error) as error:
        raise CardlexError(f"{place} cannot be read: {error}.") from error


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
    return [_find(entries, by_key) for entries in lists]


def _find(entries: Iterable[Entry], by_key: _Index) -> Found:
    card_ids: list[str] = []
    unknown = []
    for entry in entries:
        if reading := next((each for each in entry.readings if name_key(each) in by_key), None):
            namesakes = by_key[name_key(reading)]
            namesakes = [row for row in namesakes if row[0].casefold() == reading.casefold()] or namesakes
            card_ids += [card_id for _, card_id, rank in namesakes if rank == namesakes[0][2]]
        elif not _is_heading(entry):
            unknown.append(Unknown(entry, _nearest(entry.name, by_key)))
    return Found(list(dict.fromkeys(card_ids)), unknown)


def _is_heading(entry: Entry) -> bool:
    return any(_HEADING.fullmatch(reading) for reading in entry.readings)


def _nearest(name: str, by_key: _Index) -> str | None:
    near = near_spellings(name_key(name), by_key)
    return by_key[near[0]][0][0] if near else None


def _entry(line_no: int, text: str) -> Entry:
    readings = [" ".join(text.split())]
    for decoration in _DECORATIONS:
        if bare := decoration.sub("", readings[-1]).strip():
            readings.append(bare)
    return Entry(line_no, tuple(dict.fromkeys(readings)))


def _line_entries(text: str) -> Iterator[Entry]:
    section = ""
    for line_no, raw in enumerate(text.split("\n"), 1):
        # A spreadsheet quotes a line that has a comma, and pads it with separators.
        line = re.sub(r'^"([^"]+)"$', r"\1", raw.strip().rstrip(",;").strip())
        line = re.sub(r"\t+(?=\d+$)", ",", line)
        if not line or _COMMENT.match(line):
            continue
        if _HEADING.fullmatch(line):
            section = line.lower()
        # Forge and Arena say what the deck is called.
        elif (section == "[metadata]" and "=" in line) or (section == "about" and line.startswith("Name ")):
            continue
        yield _entry(line_no, line)


def _table_entries(text: str) -> list[Entry] | None:
    """The name column of a table with a header; None if the text is no such table."""
    lines = io.StringIO(text).readlines()
    filled = [at for at, line in enumerate(lines) if line.strip() and not _COMMENT.match(line)]
    for at in filled[:_ROWS_ABOVE_HEADER]:
        delimiter = max(",;\t|", key=lines[at].count)
        header = [name_key(cell).replace("_", "") for cell in lines[at].split(delimiter)]
        column = next((header.index(name) for name in _NAME_COLUMNS if name in header), None)
        if column is None or sum(map(bool, header)) < 2:
            continue
        rows = csv.reader(lines[at + 1 :], delimiter=delimiter, skipinitialspace=True)
        return [
            _entry(at + 1 + rows.line_num, row[column])
            for row in rows
            if len(row) > column and row[column].strip(" -:") and not row[0].startswith("# ")
        ]
    return None


def _xml_entries(text: str) -> list[Entry]:
    """Magic Online's .dek and Cockatrice's .cod."""
    cards = (each for each in ElementTree.fromstring(text.strip()).iter() if each.tag in ("card", "Cards"))
    names = (card.get("name") or card.get("Name") for card in cards)
    return [Entry(position, (name,)) for position, name in enumerate(names, 1) if name]
