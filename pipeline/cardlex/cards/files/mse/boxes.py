"""A face's rules text. The templates of planeswalkers, Sagas and Classes keep it in numbered boxes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from cardlex.cards.files import mana
from cardlex.cards.files.cards import Face, Line, MalformedCardError
from cardlex.cards.files.mse.entries import Entry
from cardlex.cards.files.mse.markup import read_lines, read_value

FIRST_BACK_BOX = 9
NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
CHAPTERS = re.compile(r"([IVX]+(?:, ?[IVX]+)*) ?(?:[—–]|--?) ?(.*)")
CHAPTER_BOXES = "snap_chapter_to_box"

_BOX = re.compile(r"level_([1-9][0-9]?)_text(_[0-9])?")
_FIRST_CLASS_COST, _FIRST_BACK_CLASS_COST = 9, 20
_CLASS_COST = re.compile(r"((?:\{[^{}]+\}|[0-9XWUBRGC/ ])+):?(?: ?Level \d)?")
_LOYALTY_COST = re.compile(r"\[?[-+−–]? ?(?:[0-9]+|X)\]? ?:")
_USUAL_CHAPTERS = {1: [1, 1, 1], 2: [1, 1, 2]}  # the box of each, by the number of boxes


def has_boxes(face: Face) -> bool:
    return any(word in face.type_line for word in ("Planeswalker", "Saga", "Class"))


@dataclass(frozen=True)
class CardText:
    fields: Mapping[str, Entry]
    styling: Mapping[str, str]
    faces: Sequence[Face]
    suffixes: Sequence[str]  # of each face's keys

    def rules(self, side: int) -> list[Line]:
        face, suffix = self.faces[side], self.suffixes[side]
        plain, special = self._lines(f"rule_text{suffix}", side), self._lines(f"special_text{suffix}", side)
        boxes = self._boxes(side)
        if not boxes:
            if special and (has_boxes(face) or not plain):
                return self._with_reminder(special, side)
            # Older templates set the costs beside the lines of the ordinary text.
            return [self._with_cost(line, f"{no}{suffix}") for no, line in enumerate(plain, 1)]
        # The template knows the chapters and levels best. A loyalty cost is plainer in its own field.
        if "Saga" in face.type_line:
            is_whole = any(CHAPTERS.fullmatch(line.text) for line in special)
            lines = special if is_whole else list(self._chapters(boxes, side))
        elif "Class" in face.type_line:
            is_whole = any(": Level " in line.text for line in special)
            lines = special if is_whole else list(self._levels(boxes, side))
        elif special and "Planeswalker" not in face.type_line:
            lines = special
        else:
            lines = []
            for key in boxes.values():
                first, *rest = self._lines(key, side)
                lines += [self._with_cost(first, key.removeprefix("level_").replace("_text", "")), *rest]
        texts = [_letters(line.text) for key in boxes.values() for line in self._lines(key, side)]
        others = [] if special else [line for line in plain if not _is_copy(line.text, texts)]
        # A Saga's own abilities are printed under its chapters, and its reminder above them.
        below = [line for line in others if "Saga" in face.type_line and "lore counter" not in line.text]
        return self._with_reminder([line for line in others if line not in below] + lines + below, side)

    def _lines(self, key: str, side: int) -> list[Line]:
        return read_lines(self.fields.get(key), [self.faces[side].name, *(face.name for face in self.faces)])

    def _filled(self, suffix: str) -> dict[int, str]:
        """The keys of the boxes that hold something, by their number."""
        keys = (key for key in map(_BOX.fullmatch, self.fields) if key and (key[2] or "") == suffix)
        return dict(sorted((int(key[1]), key[0]) for key in keys if self._lines(key[0], 0)))

    def _boxes(self, side: int) -> dict[int, str]:
        """The keys of a face's own boxes, numbered from 1."""
        if side and (own := self._filled(self.suffixes[side])):
            return own
        boxes = self._filled("")
        if any("Class" in face.type_line for face in self.faces):
            boxes = {no: key for no, key in boxes.items() if no < FIRST_BACK_BOX or not self._class_cost(key)}
        if len(self.faces) == 1 and "Planeswalker" in self.faces[0].type_line:
            return boxes
        front = {no: key for no, key in boxes.items() if no < FIRST_BACK_BOX}
        back = {no - FIRST_BACK_BOX + 1: key for no, key in boxes.items() if no >= FIRST_BACK_BOX}
        # Some templates number the boxes from 1 even when only the back face has any.
        owner = next((no for no, face in enumerate(self.faces) if has_boxes(face)), 0)
        if owner and not back and not self._filled(self.suffixes[owner]):
            return front if side == owner else {}
        return (front, back)[side] if side < 2 else {}

    def _with_cost(self, line: Line, number: str) -> Line:
        cost = read_value(self.fields.get(f"loyalty_cost_{number}")).strip("[]: ")
        return line.with_text(f"{cost}: {line.text}") if cost and not _LOYALTY_COST.match(line.text) else line

    def _reminder(self, side: int) -> list[Line]:
        if "Saga" not in self.faces[side].type_line and "Class" not in self.faces[side].type_line:
            return []
        is_only_saga = not has_boxes(self.faces[0])
        own = self._lines(f"chapter_text{self.suffixes[side]}", side)
        return own or (self._lines("chapter_text", side) if is_only_saga else [])

    def _with_reminder(self, lines: list[Line], side: int) -> list[Line]:
        said = _letters(" ".join(line.text for line in lines))
        return [
            line.with_text(f"({line.text})") if line.text.startswith(("As this Saga", "Gain the")) else line
            for line in self._reminder(side)
            if _letters(line.text) not in said
        ] + lines

    def _chapters(self, boxes: Mapping[int, str], side: int) -> Iterator[Line]:
        snaps = self.styling.get(CHAPTER_BOXES + self.suffixes[side], "")
        if side and "Saga" not in self.faces[0].type_line:
            snaps = snaps or self.styling.get(CHAPTER_BOXES, "")
        box_of_each = [int(no) for no in re.findall("[0-9]{1,2}", snaps)]
        box_of_each = [no - FIRST_BACK_BOX + 1 if no >= FIRST_BACK_BOX else no for no in box_of_each]
        if not any(box_of_each):
            box_of_each = self._usual_chapters(max(boxes), side)
        for no, key in boxes.items():
            first, *rest = self._lines(key, side)
            numerals = [numeral for numeral, box in zip(NUMERALS, box_of_each, strict=False) if box == no]
            if numerals and not CHAPTERS.fullmatch(first.text):
                first = first.with_text(f"{', '.join(numerals)} — {first.text}")
            yield from (first, *rest)

    def _usual_chapters(self, box_count: int, side: int) -> list[int]:
        one_each = list(range(1, box_count + 1))
        stated = re.search(r"after ([IVX]+)\b", " ".join(line.text for line in self._reminder(side)))
        last = NUMERALS.index(stated[1]) + 1 if stated and stated[1] in NUMERALS else 0
        if last and box_count in (1, last):
            return one_each * (last // box_count)
        return _USUAL_CHAPTERS.get(box_count, one_each)

    def _levels(self, boxes: Mapping[int, str], side: int) -> Iterator[Line]:
        # Beside a back face, the front's costs may have made way for that face's boxes.
        numbers = [
            no for no, key in self._filled("").items() if no >= FIRST_BACK_BOX and self._class_cost(key)
        ]
        first = min((no for no in numbers if no < _FIRST_BACK_CLASS_COST), default=_FIRST_CLASS_COST)
        if len(self.faces) == 1:
            first = _FIRST_CLASS_COST
        elif side and max(numbers, default=0) >= _FIRST_BACK_CLASS_COST:
            first = _FIRST_BACK_CLASS_COST
        for level, key in boxes.items():
            lines = self._lines(key, side)
            if level > 1 and ": Level " not in lines[0].text:
                cost_key = f"level_{first + level - 2}_text"
                if not (cost := self._class_cost(cost_key)):
                    message = f'needs the cost of its level {level} in {cost_key}, such as "2U:"'
                    raise MalformedCardError(lines[0].place, message, self.faces[side].name)
                yield self._lines(cost_key, side)[0].with_text(f"{cost}: Level {level}")
            yield from lines

    def _class_cost(self, key: str) -> str:
        cost = _CLASS_COST.fullmatch(read_value(self.fields.get(key)))
        return (mana.from_typed(cost[1]) or "") if cost else ""


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _is_copy(text: str, box_texts: Sequence[str]) -> bool:
    """Whether a line of rule_text only repeats the boxes, perhaps as they were before an edit."""
    if _LOYALTY_COST.match(text) or CHAPTERS.fullmatch(text) or re.search(r"\bLevel [2-9]", text):
        return True
    letters = _letters(text)
    return any(box in letters for box in box_texts if box)
