"""What the readers give and the writers take. Two cards are equal whatever files they came from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property
from itertools import count
from typing import NamedTuple

from cardlex.cards.files.type_lines import TypeLine

MAX_NAME_LENGTH = 200
MAX_FACES = 5

RARITIES = {"c": "common", "u": "uncommon", "r": "rare", "m": "mythic", "s": "special", "b": "bonus"}
_OTHER_RARITY_NAMES = {"mythic rare": "mythic", "basic land": "common", "masterpiece": "special"}
_LAYOUT_OF_TYPE = {
    "Saga": "saga",
    "Class": "class",
    "Case": "case",
    "Plane": "planar",
    "Phenomenon": "planar",
    "Scheme": "scheme",
    "Vanguard": "vanguard",
}


class Place(NamedTuple):
    file: str
    line: int  # from 1, as is the column
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


NOWHERE = Place("", 0)


@dataclass(frozen=True)
class Line:
    """Tidied text, and the line of the file that it came from."""

    text: str
    place: Place = field(default=NOWHERE, compare=False)
    source: str = field(default="", compare=False, repr=False)

    def with_text(self, text: str) -> "Line":
        return Line(text, self.place, self.source)

    def place_of(self, offset: int) -> Place:
        """Where in the file a character of the text was written."""
        return self.place._replace(column=self.source_span(offset, offset)[0] + 1)

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """The offsets in `source` of `text[start:end]`. Part of a rewritten stretch stands for all of it."""
        if start >= len(self.text):
            last = self._spans[-1][1] if self.text else 0
            return last, last
        first = self._spans[start][0]
        return first, self._spans[min(end, len(self.text)) - 1][1] if end > start else first

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        # Few lines are ever asked, so aligning them afterwards is cheaper than tracing every rewrite.
        if (at := self.source.find(self.text)) >= 0:
            return [(each, each + 1) for each in range(at, at + len(self.text))]
        spans: list[tuple[int, int]] = []
        matcher = SequenceMatcher(None, self.text, self.source, autojunk=len(self.source) > 2_000)
        for change, start, end, first, after in matcher.get_opcodes():
            if change == "equal":
                spans += [(each, each + 1) for each in range(first, after)]
            else:
                spans += [(first, after)] * (end - start)
        return spans


@dataclass
class Face:
    name: str
    mana_cost: str  # "{2}{U}", or "" for none
    type_line: TypeLine
    rules: list[Line] = field(default_factory=list)
    power: str = ""
    toughness: str = ""
    loyalty: str = ""
    defense: str = ""
    color_indicator: str = ""  # "UR"
    flavor: list[str] = field(default_factory=list)
    # The lines on which "name", "cost" and "type" were written.
    written: dict[str, Line] = field(default_factory=dict, compare=False, repr=False)

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.rules)


@dataclass
class Card:
    faces: list[Face]
    layout: str = ""  # "" stands for the usual one
    rarity: str = ""
    set_code: str = ""
    artist: str = ""
    designer: str = ""

    def __post_init__(self) -> None:
        self.layout = self.layout or self.usual_layout

    @property
    def name(self) -> str:
        return " // ".join(face.name for face in self.faces)

    @property
    def usual_layout(self) -> str:
        """The layout that the faces suggest. A file has to state any other."""
        front, back = self.faces[0], self.faces[-1]
        if len(self.faces) == 1:
            if any(line.text.startswith("LEVEL ") for line in front.rules):
                return "leveler"
            return next((name for word, name in _LAYOUT_OF_TYPE.items() if word in front.type_line), "normal")
        if "Adventure" in back.type_line or "Omen" in back.type_line:
            return "adventure"
        if back.type_line.is_spell and re.search(r"\bprepared\b", front.text):
            return "prepare"
        if back.text.startswith("Aftermath"):
            return "aftermath"
        if all(face.type_line.is_spell or "Room" in face.type_line for face in self.faces):
            return "split"
        if back.mana_cost or ("Land" in back.type_line and "transform" not in front.text.lower()):
            return "modal_dfc"
        return "flip" if " flip " in front.text and "coin" not in front.text else "transform"


@dataclass(frozen=True)
class Problem:
    """Why a card, or a part of a file, was not read."""

    place: Place
    message: str
    name: str = ""  # the card's, if that much was read

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class MalformedCardError(Exception):
    def __init__(self, place: Place, message: str, name: str = "") -> None:
        super().__init__(message)
        name = name[:MAX_NAME_LENGTH]
        self.problem = Problem(place, f'"{name}" {message}' if name else message, name)


@dataclass(frozen=True)
class Keyword:
    """A designer's own keyword. In its wording and its reminder, each parameter stands in square brackets."""

    name: str  # "Tidal"
    wording: str  # "Tidal [number]"
    reminder: str = (
        ""  # "When this creature enters, scry [number]." Script that says more stays in its braces.
    )
    parameters: tuple[str, ...] = ()  # in the wording's order: "number", "cost", "number 2"
    place: Place = field(default=NOWHERE, compare=False)

    @staticmethod
    def parameter_name(kind: str, earlier: Sequence[str]) -> str:
        names = (kind if number == 1 else f"{kind} {number}" for number in count(1))
        return next(name for name in names if name not in earlier)


@dataclass
class CardFile:
    cards: list[Card] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    set_names: dict[str, str] = field(default_factory=dict)  # by set code
    keywords: list[Keyword] = field(default_factory=list)

    def extend(self, other: "CardFile") -> None:
        self.cards += other.cards
        self.problems += other.problems
        self.set_names |= other.set_names
        self.keywords += other.keywords


def read_rarity(text: str) -> str:
    """MTGJSON's name for a rarity or its letter; "" if it is neither."""
    text = text.lower()
    return text if text in RARITIES.values() else (RARITIES | _OTHER_RARITY_NAMES).get(text, "")
