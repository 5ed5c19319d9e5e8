"""One line of a list: the names that it may mean, how many copies, and in which part of the deck.

What looks like a count or a set code can be part of a name ("1996 World Champion", "Hazmat Suit (Used)"). So
an entry keeps every reading of its line, and `find_cards` takes the most literal one that names a card.
"""

import re
from dataclasses import dataclass
from enum import StrEnum


class Section(StrEnum):
    COMMANDER = "commander"
    MAIN = "main"
    SIDEBOARD = "sideboard"  # a companion too
    MAYBEBOARD = "maybeboard"  # listed, but no part of the deck: cards under consideration, and tokens


_SECTION_NAMES = {
    Section.COMMANDER: "commanders?|cmdr|commandzone|generals?",
    Section.MAIN: "main(?:board|deck)?|deck(?:list)?|mb|md",
    Section.SIDEBOARD: "side(?:board|deck)?|sb|companions?|cmpn",
    Section.MAYBEBOARD: "maybe(?:board|deck)?|considering|tokens?",
}
# Taken off a line one after another. A group holds the number of copies, or what may name a section.
_DECORATIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\s+#(?:(?P<marks>!.*)|.*)$",  # a comment, or tags such as #!Commander
        r"^(?:[-*•]\s+(?:\[[ x]\]\s+)?|\d+[.)]\s+)",  # a bullet or a number
        r"^(?P<marks>SB|MB|CMDR|sideboard|commander|companion):\s*",
        r"^(?P<count>\d+[x×]?|[x×]\d+)[\s,;]+",
        r"^[x×]\s+",  # the rest of "2 x"
        r"^\[[\w:★-]*\]\s*",  # Magic Workstation's and XMage's [ISD] and [ISD:12]
        r"\|.*$",  # Forge's |ISD|1
        r"(?P<marks>(?:\s+(?:\*\w+\*|\^[^^]*\^|\[[^\[\]]*\]|<[^<>]*>))+)$",  # foil marks, labels, categories
        r"\s+\((?P<marks>commander|companion|sideboard)\)$",
        r"\s+\((?P<count>\d{1,2})\)$",
        r"\s+\(\w{2,8}(?::[^\s()]+)?\)(?:\s+(?![x×]\d+$)\S+)?$",  # Arena's (ISD) 12
        r"\s+(?P<count>[x×]\s*\d+|\d+[x×]|\(\d+\))$",
        r"\s+\(\w{2,8}\)$",  # the set, where a count followed it
        r"[,;]\s*(?P<count>\d+)$",  # a count in a column of its own
        r"\s+//\s.*$",  # a comment, or a back face that the data lacks
    )
]
_QUANTITY = re.compile(r"[x×(]? ?(\d{1,9})(?:[.,]0+)? ?[x×)]?", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    line_no: int  # in XML, the card's position
    readings: tuple[str, ...]  # the line as written first, and the barest name last
    quantities: tuple[int | None, ...]  # by each reading; None where a table's cell holds no number
    section: Section = Section.MAIN
    cells: tuple[str, ...] = ()  # where the line is a row of a table, of which any column may hold the names

    @property
    def name(self) -> str:
        return self.readings[-1]

    @property
    def quantity(self) -> int | None:
        return self.quantities[-1]


def read_entry(
    line_no: int, text: str, section: Section, quantity: int | None = 1, cells: tuple[str, ...] = ()
) -> Entry:
    """`section` and `quantity` hold unless the text itself says otherwise."""
    text = " ".join(text.split())
    readings = {text: quantity}
    is_counted = False
    for decoration in _DECORATIONS:
        if (match := decoration.search(text)) and (bare := decoration.sub("", text).strip()):
            text, groups = bare, match.groupdict()
            if groups.get("count") and not is_counted:
                quantity, is_counted = read_quantity(groups["count"]), True
            section = _marked_section(groups.get("marks") or "") or section
            readings[text] = quantity
    return Entry(line_no, tuple(readings), tuple(readings.values()), section, cells)


def read_quantity(text: str) -> int | None:
    match = _QUANTITY.fullmatch(text.strip())
    return int(match[1]) if match else None


def section_named(text: str) -> Section | None:
    """The section that a heading or a cell names, whatever stands around the word: "// Sideboard (15)"."""
    word = re.sub(r"[\W\d_]|\bcards?\b", "", text.lower())
    return next((section for section, names in _SECTION_NAMES.items() if re.fullmatch(names, word)), None)


def section_of_category(text: str) -> Section | None:
    """As `section_named`, but a category called Tokens holds the deck's cards that make them."""
    return None if "token" in text.lower() else section_named(text)


def _marked_section(marks: str) -> Section | None:
    """From "*F* *CMDR*" or "[Ramp,Commander{top}]". Labels between carets are the owner's own."""
    words = re.split(r"[\[\]{}*,#!]", re.sub(r"\^[^^]*\^|<[^<>]*>", "", marks))
    section = next(filter(None, map(section_of_category, words)), None) if marks else None
    return section or (Section.MAYBEBOARD if "{noDeck}" in marks else None)
