"""What to show for a place in a file: the card that is named there, or else the line's tree."""

import re
from typing import NamedTuple

from cardlex.cards.checker.findings import explain
from cardlex.cards.checker.lines import Judgement
from cardlex.cards.editor.catalogue import Catalogue
from cardlex.cards.editor.document import Document
from cardlex.cards.files.card_text import write_card_text
from cardlex.cards.files.typography import plain
from cardlex.syntax.trees import as_outline

_WIDTH = 72
_LONGEST_NAME = 12  # words


class Hover(NamedTuple):
    text: str
    start: int
    end: int


def hover(document: Document, catalogue: Catalogue, line: int, column: int) -> Hover | None:
    if named := _named_card(document, catalogue, line, column):
        return named
    if line in document.rules:
        return Hover(_explained(document.rules[line][2]), 0, len(document.line(line)))
    return None


def _named_card(document: Document, catalogue: Catalogue, line: int, column: int) -> Hover | None:
    text = document.line(line)
    words = list(re.finditer(r"\w+[!?]?", text))
    starts = [word.start() for word in words if word.start() <= column][-_LONGEST_NAME:]
    ends = [word.end() for word in words if word.end() > column][:_LONGEST_NAME]
    is_name_line = not document.lines_above(line)
    own_name = document.rules[line][0].name if line in document.rules else None
    for start, end in sorted(
        ((start, end) for start in starts for end in ends), key=lambda span: span[0] - span[1]
    ):
        name = plain(text[start:end])
        # Flash, Forest and Exile are cards too, but here they are words.
        is_word = " " not in name and not text[:start].endswith(("named ", "with "))
        if name == own_name:
            return None
        if is_word and not (is_name_line and text.partition("{")[0].strip() == name):
            continue
        # On a card's own name, the news is that a real card has it.
        real = (
            catalogue.card(name)
            if name in catalogue and (is_name_line or name not in document.cards)
            else None
        )
        if card := real or document.cards.get(name):
            return Hover(write_card_text([card]).rstrip(), start, end)
    return None


def _explained(judgement: Judgement) -> str:
    reading = judgement.reading
    if reading.tree:
        return "\n".join(row for each in reading.tree.children("ability") for row in as_outline(each, _WIDTH))
    if judgement.stop:
        return explain(judgement.stop)
    return f"Should be: {judgement.repaired}" if judgement.repairs else "Reminder text"
