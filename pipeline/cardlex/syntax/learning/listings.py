"""What there is to learn from: the words that are listed, and the lines that may use them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cardlex.syntax.context import Context, face_context
from cardlex.syntax.passages import split_lines
from cardlex.syntax.reader import MAX_LINE_LENGTH
from cardlex.syntax.tokens import blank_reminders


class Face(NamedTuple):
    card_id: str
    card_name: str
    name: str
    text: str
    types: Sequence[str]
    supertypes: Sequence[str]

    def context(self, subtypes: Sequence[str]) -> Context:
        return face_context(self.name, self.text, self.types, self.supertypes, subtypes)


Search = Callable[[Sequence[str]], Iterable[Face]]  # the faces whose text has any of some stems, in any case


class Listing(NamedTuple):
    """A word that the source lists, or that a designer declares."""

    name: str
    faces: list[Face]  # of the cards that list it
    wording: str = ""  # a designer's, as in "Tidal [number]"
    reminder: str = ""  # a designer's


class Line(NamedTuple):
    text: str  # with spaces for its reminders
    printed: str
    face: Face


def lines_with(stems: Sequence[str], faces: Iterable[Face]) -> list[Line]:
    found = []
    for face in faces:
        if any(map(face.text.lower().__contains__, stems)):
            lines = (each for each in split_lines(face.text) if len(each) <= MAX_LINE_LENGTH)
            found += [
                Line(blank_reminders(each), each, face)
                for each in lines
                if any(map(each.lower().__contains__, stems))
            ]
    return found


def usual_reminder(stem: str, lines: Iterable[Line]) -> str:
    """The reminder that most often comes next after the word."""
    after_it = re.compile(rf"(?i)(?<![\w-]){re.escape(stem)}[^()]*\(([^()]+)\)")
    found = Counter(
        match[1] for line in lines if "(" in line.printed and (match := after_it.search(line.printed))
    )
    return min(found, key=lambda each: (-found[each], each), default="")
