"""The cards of a Magic Set Editor set."""

import re
from collections.abc import Mapping

from cardlex.cards.files import mana
from cardlex.cards.files.cards import (
    MAX_FACES,
    Card,
    CardFile,
    Face,
    MalformedCardError,
    Problem,
    read_rarity,
)
from cardlex.cards.files.folders import Opener
from cardlex.cards.files.mse.boxes import CardText
from cardlex.cards.files.mse.entries import Entry, SetReader
from cardlex.cards.files.mse.keywords import read_keyword
from cardlex.cards.files.mse.markup import read_lines, read_value
from cardlex.cards.files.type_lines import read_type_line
from cardlex.cards.files.typography import add_rule, check_name, is_nothing, plain, tidy_flavor, tidy_stat
from cardlex.common.errors import CardlexError

_Fields = Mapping[str, Entry]

# What has no field of its own goes in a card's notes, a line each. So did a colour indicator, in sets
# that earlier versions wrote.
_NOTE = re.compile(r"(Layout|Set|Designer|Color indicator(?:_\d+)?): ?(.*)")
_CARD_KEYS = ("name", "casting_cost", "super_type", "sub_type", "rule_text", "power", "toughness")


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
    stylesheet = next((entry.value for entry in reader.entries if entry.key == "stylesheet"), "")
    stylings = {each.key: each for entry in reader.entries if entry.key == "styling" for each in entry.fields}
    for entry in reader.entries:
        if entry.key == "game" and not entry.value.lower().startswith("magic"):
            raise CardlexError(
                f'{entry.place}: this set is for the game "{entry.value[:60]}", not for Magic.'
            )
        if entry.key in _CARD_KEYS:
            found.problems.append(Problem(entry.place, f'"{entry.key}" needs a tab before it, under "card:"'))
        try:
            if entry.key == "card":
                found.cards.append(_read_card(entry, code, stylesheet, stylings))
            elif entry.key == "keyword" and (keyword := read_keyword(entry)):
                found.keywords.append(keyword)
        except MalformedCardError as error:
            found.problems.append(error.problem)
    return found


def suffix_of(face_no: int) -> str:
    return f"_{face_no}" if face_no > 1 else ""


def layout_on(stylesheet: str, card: Card) -> str:
    """The layout that a card has on a template, unless its notes state another."""
    usual = card.usual_layout
    named = next((name for name in ("aftermath", "split", "adventure", "flip") if name in stylesheet), usual)
    is_variant = (named, usual) in (("split", "aftermath"), ("adventure", "prepare"))
    return usual if is_variant or len(card.faces) == 1 else named


def _read_card(entry: Entry, set_code: str, stylesheet: str, stylings: _Fields) -> Card:
    fields = {each.key: each for each in entry.fields}
    if len(repeats := [each for each in entry.fields if each.key == "name"]) > 1:
        message = 'has a second name; is a "card:" line missing?'
        raise MalformedCardError(repeats[1].place, message, read_value(repeats[0]))
    suffixes = [""]
    for end in map(suffix_of, range(2, MAX_FACES + 1)):
        if read_value(fields.get(f"name{end}")) or read_value(fields.get(f"super_type{end}")):
            suffixes.append(end)
    faces = [_read_face(fields, suffix, entry) for suffix in suffixes]
    noted = (_NOTE.fullmatch(line.text) for line in read_lines(fields.get("notes")))
    notes = {note[1]: note[2] for note in noted if note}
    stylesheet = read_value(fields.get("stylesheet")) or stylesheet
    # A card without styling of its own has what the set gives its template.
    has_styling = "styling_data" in fields and read_value(fields.get("has_styling")) != "false"
    styling = fields["styling_data"] if has_styling else stylings.get(f"magic-{stylesheet}")
    text = CardText(fields, styling.options if styling else {}, faces, suffixes)
    for side, (face, suffix) in enumerate(zip(faces, suffixes, strict=True)):
        names = [face.name, *(each.name for each in faces)]
        for line in text.rules(side):
            add_rule(face, line)
        face.flavor = [
            tidy_flavor(line.text) for line in read_lines(fields.get(f"flavor_text{suffix}"), names)
        ]
        face.color_indicator = mana.color_letters(
            notes.get(f"Color indicator{suffix}") or read_value(fields.get(f"indicator{suffix}"))
        )
    if len(faces) == 1:
        # Levelers and the like keep their further text boxes in the fields of a second face.
        for line in (
            line for no in (2, 3) for line in read_lines(fields.get(f"rule_text_{no}"), [faces[0].name])
        ):
            add_rule(faces[0], line)
    rarity, artist = read_rarity(read_value(fields.get("rarity"))), read_value(fields.get("illustrator"))
    card = Card(faces, "", rarity, notes.get("Set", set_code), artist, notes.get("Designer", ""))
    card.layout = notes.get("Layout") or layout_on(stylesheet, card)
    return card


def _read_face(fields: _Fields, suffix: str, card: Entry) -> Face:
    def value(key: str) -> str:
        return read_value(fields.get(key + suffix))

    def number(key: str) -> str:
        return "" if is_nothing(value(key)) else tidy_stat(value(key))

    keys = {"name": "name", "cost": "casting_cost", "type": "super_type"}
    written = {part: line for part, key in keys.items() for line in read_lines(fields.get(key + suffix))[:1]}
    name = value("name")
    check_name(name, card.place)
    if not (types := value("super_type").strip("—–- ")):
        raise MalformedCardError(card.place, f"has no super_type{suffix}", name)
    cost = "" if is_nothing(value("casting_cost")) else mana.from_mse(value("casting_cost").replace(" ", ""))
    if cost and mana.from_braces(cost) is None:
        message = f'needs a casting_cost such as "2WW", not "{value("casting_cost")[:60]}"'
        raise MalformedCardError(written["cost"].place, message, name)
    subtypes = value("sub_type")
    face = Face(name, cost, read_type_line(f"{types} — {subtypes}" if subtypes else types), written=written)
    if "Battle" in face.type_line:
        # The templates repeat a battle's defense as its toughness.
        face.defense = number("defense") or number("loyalty") or number("toughness")
    else:
        face.loyalty = number("loyalty")
    if "Battle" not in face.type_line or "Creature" in face.type_line:
        face.power, face.toughness = number("power"), number("toughness")
    return face
