"""An open file of cards, read once for each change. Lines and columns count from 0, in characters."""

import re
from functools import cached_property

from cardlex.cards.checker.findings import Finding, check_cards, judge_face
from cardlex.cards.checker.lines import Judgement
from cardlex.cards.files.card_text import DIVIDER, NEXT_FACE
from cardlex.cards.files.cards import Card, Face, Line
from cardlex.cards.files.contexts import learnt_from
from cardlex.cards.files.keywords import KEYWORD_LINE
from cardlex.cards.files.reading import read_card_lines
from cardlex.common.decoding import MAX_BYTES, MAX_LINES
from cardlex.common.errors import CardlexError
from cardlex.syntax.context import NO_CONTEXT, Context


class Document:
    def __init__(self, text: str, known: Context = NO_CONTEXT) -> None:
        # Only these end a line in the protocol.
        self.lines = re.split(r"\r\n?|\n", text)
        if len(text) > MAX_BYTES or len(self.lines) > MAX_LINES:
            raise CardlexError(
                f"This file is too large: the limit is {MAX_BYTES >> 20} MiB and {MAX_LINES:,} lines."
            )
        self.file = read_card_lines(self.lines, "")
        self._known = known
        self.learnt = learnt_from(self.file, known)

    def line(self, number: int) -> str:
        return self.lines[number] if number < len(self.lines) else ""

    @cached_property
    def findings(self) -> list[Finding]:
        return check_cards(self.file, self._known)

    @cached_property
    def rules(self) -> dict[int, tuple[Face, Line, Judgement]]:
        """The lines of rules text, by their number."""
        return {
            line.place.line - 1: (face, line, judgement)
            for card in self.file.cards
            for face in card.faces
            for line, judgement in judge_face(face, self.learnt)
        }

    @cached_property
    def cards(self) -> dict[str, Card]:
        """By the name of each face."""
        return {face.name: card for card in self.file.cards for face in card.faces}

    def lines_above(self, number: int) -> list[str]:
        """Those of the same face. This holds for a card that is half typed, and so cannot be read yet."""
        first = number
        while first > 0 and not _ends_face(self.line(first - 1).strip()):
            first -= 1
        return [line for line in self.lines[first:number] if not line.startswith("# ")]


def _ends_face(text: str) -> bool:
    return text in ("", NEXT_FACE) or any(each.fullmatch(text) for each in (DIVIDER, KEYWORD_LINE))
