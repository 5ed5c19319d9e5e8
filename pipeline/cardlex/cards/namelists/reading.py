"""Tells a list's format from its content, and reads it."""

import re
from pathlib import Path
from xml.etree import ElementTree

from cardlex.cards.namelists.entries import Entry
from cardlex.cards.namelists.tables import table_entries
from cardlex.cards.namelists.text import text_entries
from cardlex.cards.namelists.xml_decks import xml_entries
from cardlex.common.decoding import decode, open_file, read_limited, split_lines
from cardlex.common.errors import CardlexError

_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19]")
_XML = re.compile(r"\s*<(?:\?xml|deck|cockatrice)", re.IGNORECASE)


def read_name_list(path: Path) -> list[Entry]:
    with open_file(path) as file:
        return parse_name_list(read_limited(file, path), str(path))


def parse_name_list(content: str | bytes, place: str) -> list[Entry]:
    """The entries of a text, CSV or XML list. `place` names it in errors."""
    text = content if isinstance(content, str) else decode(content, place)
    if _NOT_TEXT.search(text):
        raise CardlexError(f"{place} is not a text file. Save the list as plain text or CSV.")
    text = text.replace("\ufeff", "").rstrip("\x1a")
    if _XML.match(text):
        try:
            return xml_entries(ElementTree.fromstring(text.strip()))
        except ElementTree.ParseError as error:
            raise CardlexError(f"{place} cannot be read: {error}.") from error
    lines = split_lines(text, place)
    entries = table_entries(lines)
    return text_entries(lines) if entries is None else entries
