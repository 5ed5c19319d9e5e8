"""Reads Forge's cards.txt."""

from collections.abc import Sequence

from cardlex.cards.files import mana
from cardlex.cards.files.card_text import STATS
from cardlex.cards.files.cards import Card, CardFile, Face, Line, MalformedCardError
from cardlex.cards.files.forge.keywords import oracle_lines, oracle_text
from cardlex.cards.files.type_lines import TypeLine, is_type_line, may_be_type_line, read_type_line
from cardlex.cards.files.typography import add_rule, check_name, tidy_stat

NO_COST, NO_TEXT, END = "no cost", "no text", "End"


def read_forge(lines: Sequence[Line]) -> CardFile:
    found = CardFile()
    for block in _split_cards(lines):
        try:
            found.cards.append(Card([_read_face(block)]))
        except MalformedCardError as error:
            found.problems.append(error.problem)
    return found


def starts_forge_card(lines: Sequence[Line]) -> bool:
    return len(lines) > 2 and _read_cost(lines[1].text) is not None and is_type_line(lines[2].text)


def _split_cards(lines: Sequence[Line]) -> list[list[Line]]:
    written = [line for line in lines if line.text]
    blocks: list[list[Line]] = []
    for at, line in enumerate(written):
        is_after_blank = at == 0 or line.place.line > written[at - 1].place.line + 1
        if starts_forge_card(written[at : at + 3]):
            blocks.append([line])
        elif line.text == END and (is_after_blank or line is written[-1]):
            continue
        elif not blocks or (is_after_blank and not _carries_on(blocks[-1], line.text)):
            blocks.append([line])
        else:
            blocks[-1].append(line)
    return blocks


def _carries_on(block: Sequence[Line], text: str) -> bool:
    """Whether a line after a blank one is more of the card above."""
    if len(block) < 3:
        return is_type_line(text) or _read_cost(text) is not None
    is_double_spaced = block[1].place.line > block[0].place.line + 1
    lacks_numbers = "Creature" in block[2].text and not any(STATS.fullmatch(line.text) for line in block)
    is_due = (len(block) == 3 and text == NO_TEXT) or (lacks_numbers and STATS.fullmatch(text) is not None)
    return is_double_spaced or is_due or oracle_text(text, TypeLine(())) is not None


def _read_cost(text: str) -> str | None:
    return "" if text.lower() == NO_COST else mana.from_forge(text) or mana.from_braces(text)


def _read_face(block: Sequence[Line]) -> Face:
    name = block[0].text
    check_name(name, block[0].place)
    if len(block) < 3:
        raise MalformedCardError(block[0].place, "needs a line for its cost and one for its types", name)
    if (cost := _read_cost(block[1].text)) is None:
        message = f'needs a cost such as "2 W W" or "{NO_COST}", not "{block[1].text[:60]}"'
        raise MalformedCardError(block[1].place, message, name)
    if not may_be_type_line(block[2].text):
        message = f'needs types such as "Creature Elf", not "{block[2].text[:60]}"'
        raise MalformedCardError(block[2].place, message, name)
    written = dict(zip(("name", "cost", "type"), block, strict=False))
    face = Face(name, cost, read_type_line(block[2].text), written=written)

    # The text line may be left out, so the power and toughness are found by their shape.
    rules = []
    for line in block[3:]:
        if not face.power and (stats := STATS.fullmatch(line.text)):
            face.power, face.toughness = tidy_stat(stats[1]), tidy_stat(stats[2])
        elif line.text.lower() != NO_TEXT:
            rules.append(line)
    if "Creature" in face.type_line and not face.power:
        raise MalformedCardError(block[0].place, 'is a creature, and needs a line such as "2/2"', name)
    for line, text in zip(rules, oracle_lines([line.text for line in rules], face.type_line), strict=True):
        if text:
            add_rule(face, line.with_text(text))
    return face
