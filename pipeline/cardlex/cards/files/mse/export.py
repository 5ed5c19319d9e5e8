"""Writes a set, with each card on the template that prints its layout."""

import re
from collections.abc import Iterable, Iterator, Sequence

from cardlex.cards.files import mana
from cardlex.cards.files.cards import Card, CardFile, Face
from cardlex.cards.files.mse.boxes import CHAPTER_BOXES, CHAPTERS, FIRST_BACK_BOX, NUMERALS
from cardlex.cards.files.mse.keywords import keyword_fields
from cardlex.cards.files.mse.markup import escaped, marked_up
from cardlex.cards.files.mse.sets import layout_on, suffix_of

_Field = tuple[str, Sequence[str]]

_TWO_FACED = "m15-mainframe-dfc"
_STYLESHEETS = {
    "split": "m15-split-fusable",
    "aftermath": "m15-split-fusable",
    "adventure": "m15-adventure",
    "prepare": "m15-adventure",
}
_BACK_BOXES = 6
_MOST_LEVELS = 4
_LOYALTY_ABILITY = re.compile(r"\[([+−]?(?:[0-9]+|X))\]: (.+)")
_LEVEL = re.compile(r"((?:\{[^{}]+\})+): Level ([0-9])")


def write_mse(found: CardFile) -> str:
    """The text of a set's main file."""
    code = found.cards[0].set_code if found.cards else ""
    lines = ["mse_version: 2.0.2", "game: magic", "stylesheet: m15"]
    lines += _block("set_info", [("title", [escaped(found.set_names.get(code, ""))]), ("set_code", [code])])
    for card in found.cards:
        lines += _block("card", _card_fields(card, code))
    for keyword in found.keywords:
        lines += _block("keyword", keyword_fields(keyword))
    return "".join(f"{line}\n" for line in lines)


def _block(name: str, fields: Iterable[_Field]) -> Iterator[str]:
    yield f"{name}:"
    for key, value in fields:
        if len(value) > 1 or key == "styling_data":
            yield from (f"\t{key}:", *(f"\t\t{line}" for line in value))
        else:
            yield from (f"\t{key}: {line}" for line in value if line)


def _card_fields(card: Card, set_code: str) -> Iterator[_Field]:
    stylesheet = _STYLESHEETS.get(card.layout, _TWO_FACED) if len(card.faces) > 1 else ""
    boxes = [_boxes(card, side) if stylesheet in ("", _TWO_FACED) else [] for side in range(len(card.faces))]
    if not stylesheet and "Planeswalker" in card.faces[0].type_line:
        stylesheet = "m15-mainframe-planeswalker"
    elif not stylesheet and boxes[0]:
        stylesheet = "m15-saga"
    yield "stylesheet", [stylesheet]
    for number, face in enumerate(card.faces, 1):
        fields = _face_fields(face, is_boxed=bool(boxes[number - 1]))
        yield from ((key + suffix_of(number), value) for key, value in fields)
        yield from boxes[number - 1]
    notes = [f"Layout: {card.layout}"] * (card.layout != layout_on(stylesheet, card))
    notes += [f"Set: {card.set_code}"] * (card.set_code != set_code)
    notes += [f"Designer: {card.designer}"] * bool(card.designer)
    yield "rarity", ["mythic rare" if card.rarity == "mythic" else card.rarity]
    yield "illustrator", [escaped(card.artist)]
    yield "notes", list(map(escaped, notes))


def _face_fields(face: Face, is_boxed: bool) -> Iterator[_Field]:
    yield "name", [escaped(face.name)]
    yield "casting_cost", [escaped(mana.to_mse(face.mana_cost) or face.mana_cost)]
    yield (
        "indicator",
        [mana.color_names(face.color_indicator) + ", multicolor" * (len(face.color_indicator) > 1)],
    )
    yield "super_type", [escaped(" ".join(face.type_line.words))]
    yield "sub_type", [escaped(" ".join(face.type_line.subtypes))]
    yield "rule_text", [] if is_boxed else [marked_up(line.text) for line in face.rules]
    yield "flavor_text", [f"<i-flavor>{escaped(line)}</i-flavor>" for line in face.flavor]
    yield "power", [escaped(face.power)]
    yield "toughness", [escaped(face.toughness)]
    yield "loyalty", [escaped(face.loyalty or face.defense)]


def _boxes(card: Card, side: int) -> list[_Field]:
    """None where the text does not fit the boxes, and so goes into rule_text as it is."""
    face, is_alone = card.faces[side], len(card.faces) == 1
    lines = [line.text for line in face.rules]
    if "Planeswalker" in face.type_line:
        room = 99 if is_alone else {0: FIRST_BACK_BOX - 1, 1: _BACK_BOXES}.get(side, 0)
        return list(_loyalty_boxes(lines, FIRST_BACK_BOX if side else 1)) if len(lines) <= room else []
    reminder = lines[:1] if lines and lines[0].startswith(("(", "Read ahead")) else []
    boxes = []
    if "Saga" in face.type_line and not side:
        boxes = _chapter_boxes(lines[len(reminder) :])
    elif "Class" in face.type_line and is_alone:
        boxes = _level_boxes(lines[len(reminder) :])
    return [("chapter_text", list(map(marked_up, reminder))), *boxes] if boxes else []


def _loyalty_boxes(lines: Sequence[str], first: int) -> Iterator[_Field]:
    for number, line in enumerate(lines, first):
        ability = _LOYALTY_ABILITY.fullmatch(line)
        yield f"loyalty_cost_{number}", [ability[1].replace("−", "-")] if ability else []
        yield f"level_{number}_text", [marked_up(ability[2] if ability else line)]


def _chapter_boxes(lines: Sequence[str]) -> list[_Field]:
    boxes: list[list[str]] = []
    box_of: dict[str, int] = {}
    for line in lines:
        chapters = CHAPTERS.fullmatch(line)
        if chapters and chapters[2] and box_of.keys().isdisjoint(chapters[1].split(", ")):
            boxes.append([chapters[2]])
            box_of |= dict.fromkeys(chapters[1].split(", "), len(boxes))
        elif boxes and line.startswith("•"):
            boxes[-1].append(line)
        else:
            return []
    if not 0 < len(boxes) < FIRST_BACK_BOX or set(box_of) != set(NUMERALS[: len(box_of)]):
        return []
    snaps = ",".join(str(box_of[numeral]) for numeral in NUMERALS[: len(box_of)])
    return [("has_styling", ["true"]), ("styling_data", [f"{CHAPTER_BOXES}: {snaps}"]), *_numbered(boxes, 1)]


def _level_boxes(lines: Sequence[str]) -> list[_Field]:
    boxes: list[list[str]] = [[]]
    costs = []
    for line in lines:
        if (level := _LEVEL.fullmatch(line)) and int(level[2]) == len(boxes) + 1:
            boxes.append([])
            costs.append([f"{level[1]}:"])
        else:
            boxes[-1].append(line)
    if not all(boxes) or not 1 < len(boxes) <= _MOST_LEVELS:
        return []
    return [*_numbered(boxes, 1), *_numbered(costs, FIRST_BACK_BOX)]


def _numbered(boxes: Sequence[Sequence[str]], first: int) -> Iterator[_Field]:
    return ((f"level_{no}_text", list(map(marked_up, lines))) for no, lines in enumerate(boxes, first))
