"""The cards of a Magic Set Editor set."""

import re
from collections.abc import Iterator, Mapping, Sequence

from cardlex.cards.files import mana
from cardlex.cards.files.cards import (
    MAX_FACES,
    Card,
    CardFile,
    Face,
    Line,
    MalformedCardError,
    Problem,
    read_rarity,
)
from cardlex.cards.files.mse.entries import Entry, Opener, SetReader
from cardlex.cards.files.mse.markup import escaped, marked_up, read_lines, read_value
from cardlex.cards.files.type_lines import read_type_line
from cardlex.cards.files.typography import add_rule, check_name, plain, tidy_flavor, tidy_stat
from cardlex.common.errors import CardlexError

_Fields = Mapping[str, Entry]

# What has no field of its own goes in a card's notes, a line each.
_NOTE = re.compile(r"(Layout|Set|Designer|Color indicator(?:_\d+)?): ?(.*)")
_CARD_KEYS = ("name", "casting_cost", "super_type", "sub_type", "rule_text", "power", "toughness")
_LOYALTY_ABILITY = re.compile(r"\[([+−]?(?:[0-9]+|X))\]: (.+)")


def read_mse(opener: Opener, name: str, shown: str, content: bytes) -> CardFile:
    """Read a set, given its main file."""
    reader = SetReader(opener)
    reader.read(name, shown, content)
    found = CardFile(problems=reader.problems)
    info = {
        each.key: plain(each.value)
        for entry in reader.entries
        if entry.key == "set_info"
        for each in entry.fields
    }
    code = re.sub(r"<[^<>]*>|[^\w-]", "", info.get("set_code", "")).upper()[:12]
    if title := re.sub(r"<[^<>]*>", "", info.get("title", "")):
        found.set_names[code] = title
    for entry in reader.entries:
        if entry.key == "game" and not entry.value.lower().startswith("magic"):
            raise CardlexError(
                f'{entry.place}: this set is for the game "{entry.value[:60]}", not for Magic.'
            )
        if entry.key in _CARD_KEYS:
            found.problems.append(Problem(entry.place, f'"{entry.key}" needs a tab before it, under "card:"'))
        elif entry.key == "card":
            try:
                found.cards.append(_read_card(entry, code))
            except MalformedCardError as error:
                found.problems.append(error.problem)
    return found


def _suffix(face_no: int) -> str:
    return f"_{face_no}" if face_no > 1 else ""


def _read_card(entry: Entry, set_code: str) -> Card:
    fields = {each.key: each for each in entry.fields}
    if len(repeats := [each for each in entry.fields if each.key == "name"]) > 1:
        message = 'has a second name; is a "card:" line missing?'
        raise MalformedCardError(repeats[1].place, message, read_value(repeats[0]))
    suffixes = [""]
    for end in map(_suffix, range(2, MAX_FACES + 1)):
        if read_value(fields.get(f"name{end}")) or read_value(fields.get(f"super_type{end}")):
            suffixes.append(end)
    faces = [_read_face(fields, suffix, entry) for suffix in suffixes]
    noted = (_NOTE.fullmatch(line.text) for line in read_lines(fields.get("notes")))
    notes = {note[1]: note[2] for note in noted if note}
    # Some templates number a walker's abilities from 1 even when it is the back face.
    walker = next((face for face in faces if "Planeswalker" in face.type_line), faces[0])
    for face, suffix in zip(faces, suffixes, strict=True):
        names = [face.name, *(each.name for each in faces)]
        level_suffixes = {suffix, ""} if face is walker else {suffix} - {""}
        for line in _rules(fields, suffix, sorted(level_suffixes), names):
            add_rule(face, line)
        face.flavor = [
            tidy_flavor(line.text) for line in read_lines(fields.get(f"flavor_text{suffix}"), names)
        ]
        face.color_indicator = mana.color_letters(notes.get(f"Color indicator{suffix}", ""))
    if len(faces) == 1:
        # Levelers and the like keep their further text boxes in the fields of a second face.
        for line in (
            line for no in (2, 3) for line in read_lines(fields.get(f"rule_text_{no}"), [faces[0].name])
        ):
            add_rule(faces[0], line)
    rarity, artist = read_rarity(read_value(fields.get("rarity"))), read_value(fields.get("illustrator"))
    return Card(
        faces, notes.get("Layout", ""), rarity, notes.get("Set", set_code), artist, notes.get("Designer", "")
    )


def _read_face(fields: _Fields, suffix: str, card: Entry) -> Face:
    def value(key: str) -> str:
        return read_value(fields.get(key + suffix))

    keys = {"name": "name", "cost": "casting_cost", "type": "super_type"}
    written = {part: line for part, key in keys.items() for line in read_lines(fields.get(key + suffix))[:1]}
    name = value("name")
    check_name(name, card.place)
    if not (types := value("super_type").strip("—–- ")):
        raise MalformedCardError(card.place, f"has no super_type{suffix}", name)
    cost = mana.from_mse(value("casting_cost").replace(" ", ""))
    if cost and mana.from_braces(cost) is None:
        message = f'needs a casting_cost such as "2WW", not "{value("casting_cost")[:60]}"'
        raise MalformedCardError(written["cost"].place, message, name)
    subtypes = value("sub_type")
    face = Face(name, cost, read_type_line(f"{types} — {subtypes}" if subtypes else types), written=written)
    face.power, face.toughness = tidy_stat(value("power")), tidy_stat(value("toughness"))
    if "Battle" in face.type_line:
        face.defense = tidy_stat(value("defense") or value("loyalty"))
    else:
        face.loyalty = tidy_stat(value("loyalty"))
    return face


def _rules(fields: _Fields, suffix: str, level_suffixes: Sequence[str], names: Sequence[str]) -> list[Line]:
    rules = read_lines(fields.get(f"rule_text{suffix}"), names)
    levels: list[Line] = []
    copies: set[Line] = set()  # templates that edit the levels as one text keep them there too
    for end in level_suffixes:
        keys = (re.fullmatch(f"level_([1-9][0-9]?)_text{end}", key) for key in fields)
        for number in sorted(int(key[1]) for key in keys if key):
            lines = read_lines(fields[f"level_{number}_text{end}"], names)
            levels += [_with_cost(line, fields, f"{number}{end}") for line in lines[:1]] + lines[1:]
            copies.update(lines)
    if levels or not level_suffixes:
        copies.update(levels)
        return [rule for rule in rules if rule not in copies] + levels
    # Older templates set the costs beside the lines of the ordinary text.
    return [_with_cost(rule, fields, f"{number}{suffix}") for number, rule in enumerate(rules, 1)]


def _with_cost(line: Line, fields: _Fields, number: str) -> Line:
    cost = read_value(fields.get(f"loyalty_cost_{number}")).rstrip(": ")
    return line.with_text(f"{cost}: {line.text}") if cost else line


def write_mse(found: CardFile) -> str:
    """The text of a set's main file."""
    code = found.cards[0].set_code if found.cards else ""
    lines = ["mse_version: 2.0.2", "game: magic", "stylesheet: m15", "set_info:"]
    lines += _field("title", [escaped(found.set_names.get(code, ""))]) + _field("set_code", [code])
    for card in found.cards:
        lines.append("card:")
        lines += [line for key, value in _card_fields(card, code) for line in _field(key, value)]
    return "".join(f"{line}\n" for line in lines)


def _field(key: str, value: Sequence[str]) -> list[str]:
    if len(value) > 1:
        return [f"\t{key}:", *(f"\t\t{line}" for line in value)]
    return [f"\t{key}: {line}" for line in value if line]


def _card_fields(card: Card, set_code: str) -> Iterator[tuple[str, Sequence[str]]]:
    has_levels = len(card.faces) == 1 and "Planeswalker" in card.faces[0].type_line
    if has_levels or len(card.faces) > 1:
        yield "stylesheet", ["m15-mainframe-planeswalker" if has_levels else "m15-mainframe-dfc"]
    notes = [f"Layout: {card.layout}"] * (card.layout != card.usual_layout)
    notes += [f"Set: {card.set_code}"] * (card.set_code != set_code)
    notes += [f"Designer: {card.designer}"] * bool(card.designer)
    for number, face in enumerate(card.faces, 1):
        yield from ((key + _suffix(number), value) for key, value in _face_fields(face, has_levels))
        if face.color_indicator:
            notes.append(f"Color indicator{_suffix(number)}: {mana.color_names(face.color_indicator)}")
    yield "rarity", ["mythic rare" if card.rarity == "mythic" else card.rarity]
    yield "illustrator", [escaped(card.artist)]
    yield "notes", list(map(escaped, notes))


def _face_fields(face: Face, has_levels: bool) -> Iterator[tuple[str, Sequence[str]]]:
    yield "name", [escaped(face.name)]
    yield "casting_cost", [escaped(mana.to_mse(face.mana_cost) or face.mana_cost)]
    yield "super_type", [escaped(" ".join(face.type_line.words))]
    yield "sub_type", [escaped(" ".join(face.type_line.subtypes))]
    if has_levels:
        for number, line in enumerate(face.rules, 1):
            ability = _LOYALTY_ABILITY.fullmatch(line.text)
            yield f"loyalty_cost_{number}", [ability[1].replace("−", "-")] if ability else []
            yield f"level_{number}_text", [marked_up(ability[2] if ability else line.text)]
    else:
        yield "rule_text", [marked_up(line.text) for line in face.rules]
    yield "flavor_text", [f"<i-flavor>{escaped(line)}</i-flavor>" for line in face.flavor]
    yield "power", [escaped(face.power)]
    yield "toughness", [escaped(face.toughness)]
    yield "loyalty", [escaped(face.loyalty or face.defense)]
