"""A list with a card on each line. Headings, marks and blank lines part it into the sections of a deck."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from cardlex.cards.namelists.entries import Entry, Section, read_entry, read_quantity, section_named
from cardlex.cards.namelists.tables import NAME_HEADINGS, read_bare_row
from cardlex.cards.spreadsheets import heading_key

COMMANDER_DECK_SIZE = 100
_DECK_SIZES = (40, 60, COMMANDER_DECK_SIZE)
_SIDEBOARD_SIZE = 15

_COMMENT = re.compile(
    r"#(?![A-Z/0]+[!?]?[,;\t])"  # but not a spreadsheet's #N/A
    r"|//|```|[-=*_\s]{3,}$(?<!_)|LAYOUT (?:MAIN|SIDEBOARD):|(?:NAME|AUTHOR):|sep=.?$|.*:$"
)
_HEADING = re.compile(
    r"(?:about|lands?|creatures?|instants?|sorcery|sorceries|artifacts?|enchantments?|planeswalkers?"
    r"|battles?|(?:other )?spells?|other|total)|\[.*\]",
    re.IGNORECASE,
)


@dataclass
class _Block:
    """Lines with no blank one among them."""

    entries: list[Entry] = field(default_factory=list)
    has_heading: bool = False

    @property
    def size(self) -> int:
        return sum(
            entry.quantity or 0
            for entry in self.entries
            if entry.section in (Section.MAIN, Section.COMMANDER) and not is_heading(entry)
        )


def is_heading(entry: Entry) -> bool:
    """A heading stays an entry, since a card may be called Land. It counts only if one is."""
    return any(
        _HEADING.fullmatch(reading) or section_named(reading) or heading_key(reading) in NAME_HEADINGS
        for reading in entry.readings
    )


def text_entries(lines: Sequence[str]) -> list[Entry]:
    blocks = [block for block in _blocks(lines) if block.entries]
    # Blank lines say nothing in a list that has one after every line.
    if len(blocks) == 2 or any(len(block.entries) > 1 for block in blocks):
        _name_bare_blocks([block for block in blocks if not all(map(is_heading, block.entries))])
    return [entry for block in blocks for entry in block.entries]


def _blocks(lines: Sequence[str]) -> Iterator[_Block]:
    last_main_heading = max(
        (no for no, line in enumerate(lines, 1) if section_named(line) is Section.MAIN), default=0
    )
    block, section, heading, has_cards = _Block(), Section.MAIN, "", False
    for line_no, raw in enumerate(lines, 1):
        # A spreadsheet quotes a line that has a comma, and pads it with separators.
        line = re.sub(r'^"([^"]+)"$', r"\1", raw.strip().rstrip(",;").strip())
        line = re.sub(r"\t+(?=\d+$)", ",", line)
        if not line:
            if has_cards:
                yield block
                block, has_cards = _Block(), False
                if section is Section.COMMANDER and line_no > last_main_heading:
                    section = Section.MAIN
            continue
        # Forge and Arena say what the deck is called.
        if (heading == "[metadata]" and "=" in line) or (heading == "about" and line.startswith("Name ")):
            continue
        entry = _read_line(line_no, line, raw, section)
        if _COMMENT.match(line) or is_heading(entry):
            heading, block.has_heading = line.lower(), True
            is_title = line.endswith(":") or is_heading(entry) or _HEADING.fullmatch(line.strip("#/ "))
            ends_commanders = section is Section.COMMANDER and is_title
            section = section_named(line) or (Section.MAIN if ends_commanders else section)
        else:
            has_cards = True
        if not _COMMENT.match(line):
            block.entries.append(entry)
    yield block


def _read_line(line_no: int, line: str, raw: str, section: Section) -> Entry:
    """A line may also be the row of a table that has no header."""
    cells = read_bare_row(raw)
    section = next(filter(None, map(section_named, filter(lambda cell: len(cell) > 3, cells))), section)
    # A number further on is more likely a collector's number.
    quantity = next(filter(None, map(read_quantity, cells[:2])), 1)
    return read_entry(line_no, line, section, quantity, cells)


def _name_bare_blocks(blocks: Sequence[_Block]) -> None:
    """Magic Online and others set off the sideboard or the commander by a blank line alone."""
    if len(blocks) < 2:
        return
    first, last = blocks[0], blocks[-1]
    sections = {entry.section for block in blocks for entry in block.entries}
    total = sum(block.size for block in blocks)
    if Section.COMMANDER not in sections:
        for block in (last, first):
            copies = [entry.quantity for entry in block.entries]
            size = total + (len(copies) - block.size)  # the block may trail a sideboard's heading
            if not block.has_heading and copies in ([1], [1, 1]) and size == COMMANDER_DECK_SIZE:
                _move(block, Section.COMMANDER)
                return
    if Section.SIDEBOARD in sections or last.has_heading or not last.size:
        return
    deck = total - last.size
    # Blank lines also part the spells from the lands, and then all of the list adds up to a deck.
    if total in _DECK_SIZES:
        return
    fits_deck = deck in _DECK_SIZES or (deck > 60 and last.size <= _SIDEBOARD_SIZE)
    is_table = all(entry.cells for entry in last.entries)  # where an empty row is an everyday accident
    if fits_deck or (len(blocks) == 2 and not is_table and last.size <= min(deck, _SIDEBOARD_SIZE)):
        _move(last, Section.SIDEBOARD)


def _move(block: _Block, section: Section) -> None:
    block.entries = [replace(entry, section=section) for entry in block.entries]
