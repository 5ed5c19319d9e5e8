"""Reads Forge's card scripts of today. The rules text is the `Oracle:` line; the scripting is not read."""

import re
from collections.abc import Iterator, Sequence

from cardlex.cards.files import mana
from cardlex.cards.files.card_text import STATS
from cardlex.cards.files.cards import MAX_FACES, Card, CardFile, Face, Line, MalformedCardError
from cardlex.cards.files.type_lines import may_be_type_line, read_type_line
from cardlex.cards.files.typography import add_rule, check_name, is_nothing, tidy_stat

_NEXT_FACE = "ALTERNATE"
_FIELD = re.compile(r"(\w+) ?: ?(.*)")
_PRINTED = ("name", "manacost", "types", "pt", "loyalty", "defense", "colors", "oracle")
_SCRIPTING = ("a", "k", "r", "s", "t")
_LAYOUTS = {
    "doublefaced": "transform",
    "transform": "transform",
    "modal": "modal_dfc",
    "split": "split",
    "flip": "flip",
    "adventure": "adventure",
    "omen": "adventure",
    "prepare": "prepare",
    "meld": "meld",
}

_Fields = dict[str, Line]


def is_script(lines: Sequence[Line]) -> bool:
    keys = {field[1].lower() for line in lines[:200] if (field := _FIELD.fullmatch(line.text))}
    return len(keys & {"name", "manacost", "types", "oracle"}) > 1


def read_scripts(lines: Sequence[Line]) -> CardFile:
    """Forge keeps a card to a file, but people also paste several into one."""
    found = CardFile()
    for sides in _split_cards(lines):
        try:
            found.cards.append(_read_card(sides))
        except MalformedCardError as error:
            found.problems.append(error.problem)
    return found


def _split_cards(lines: Sequence[Line]) -> Iterator[list[_Fields]]:
    sides: list[_Fields] = [{}]
    last = ""
    for line in lines:
        if not line.text or line.text.startswith("#"):
            continue
        field = _FIELD.fullmatch(line.text)
        key = field[1].lower() if field else ""
        if line.text.upper() == _NEXT_FACE:
            sides.append({"alternate": line})
        elif field and not (last == "oracle" and key.isdigit()):
            if key == "name" and key in sides[-1]:
                yield sides
                sides = [{}]
            if key in _PRINTED and key in sides[-1]:
                sides[-1].setdefault("repeated line", line)
            sides[-1].setdefault(key, line.with_text(field[2]))
        else:
            sides[-1].setdefault("stray line", line)
        last = key
    yield sides


def _read_card(sides: Sequence[_Fields]) -> Card:
    faces = [_read_face(fields) for fields in sides]
    if len(faces) > MAX_FACES:
        raise MalformedCardError(
            sides[0]["name"].place, f"a card has too many faces: the limit is {MAX_FACES}"
        )
    mode = next((fields["alternatemode"].text for fields in sides if "alternatemode" in fields), "")
    card = Card(faces)
    if card.layout != "aftermath":
        card.layout = _LAYOUTS.get(mode.lower(), card.layout)
    if card.layout == "flip":
        # Its colour is the card's, and it is printed with no indicator.
        faces[-1].color_indicator = ""
    return card


def _read_face(fields: _Fields) -> Face:
    first = next(iter(fields.values()))
    name, cost, types, stats, loyalty, defense, colors, oracle = (
        fields.get(key, first.with_text("")) for key in _PRINTED
    )

    def fault(line: Line, message: str) -> MalformedCardError:
        return MalformedCardError(line.place, message, name.text)

    if "copyfacefrom" in fields and not name.text:
        raise fault(fields["copyfacefrom"], "a face is copied from another card; write it out here")
    check_name(name.text, name.place)
    if stray := fields.get("stray line"):
        raise fault(stray, f'has a line that is not "Key:value": "{stray.text[:60]}"')
    if repeated := fields.get("repeated line"):
        raise fault(repeated, f'has this key twice; is a line "Name:" or "{_NEXT_FACE}" missing?')
    if (symbols := "" if is_nothing(cost.text) else mana.from_forge_script(cost.text)) is None:
        raise fault(cost, f'needs a ManaCost such as "2 W W" or "no cost", not "{cost.text[:60]}"')
    if not may_be_type_line(types.text):
        raise fault(types, 'needs a line such as "Types:Creature Elf"')
    if not oracle.text and any(key in fields for key in _SCRIPTING):
        raise fault(oracle, 'has abilities, but no "Oracle:" line with their text')
    written = {"name": name, "cost": cost, "type": types}
    face = Face(name.text, symbols, read_type_line(types.text), written=written)
    if numbers := STATS.fullmatch(stats.text):
        face.power, face.toughness = tidy_stat(numbers[1]), tidy_stat(numbers[2])
    elif stats.text:
        raise fault(stats, f'needs a PT such as "2/3", not "{stats.text[:60]}"')
    face.loyalty, face.defense = tidy_stat(loyalty.text), tidy_stat(defense.text)
    for text in filter(None, map(str.strip, oracle.text.split("\\n"))):
        add_rule(face, oracle.with_text(text))
    # Forge states the colours wherever the cost does not give them, even if the rules text does.
    if set(letters := mana.color_letters(colors.text)) != mana.colors(face):
        face.color_indicator = letters
    return face
