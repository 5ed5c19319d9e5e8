"""Formatting, which puts rules text into today's wording and leaves the rest of the file as it was typed."""

import re
from collections.abc import Iterator

from cardlex.cards.editor.document import Document
from cardlex.cards.rewording import reword_face

_OWN_NAME = re.compile(r"~|\bCARDNAME\b")


def edits(document: Document, lines: range) -> Iterator[tuple[int, int, int, str]]:
    """For each change within these lines: its line, its first and last column, and the new text."""
    for face in (face for card in document.file.cards for face in card.faces):
        cost = face.written["cost"]
        if not any(each.place.line - 1 in lines for each in (cost, *face.rules)):
            continue
        reworded = reword_face(face, document.learnt)
        start = cost.source.rfind(face.mana_cost)
        if reworded.mana_cost != face.mana_cost and start >= 0 and cost.place.line - 1 in lines:
            yield cost.place.line - 1, start, start + len(face.mana_cost), reworded.mana_cost
        for old, new in zip(face.rules, reworded.rules, strict=True):
            if new.text != old.text and old.place.line - 1 in lines:
                stand_in = _OWN_NAME.search(old.source)  # the designer may yet rename the card
                text = new.text.replace(face.name, stand_in[0]) if stand_in else new.text
                label = re.match(r"\s*(?:Text ?: ?)?", old.source, re.IGNORECASE)
                yield old.place.line - 1, label.end() if label else 0, len(old.source.rstrip()), text
