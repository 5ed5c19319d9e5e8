"""The card text format: a card as it is printed, a line for each part."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from cardlex.cards.files import mana
from cardlex.cards.files.cards import (
    MAX_FACES,
    MAX_NAME_LENGTH,
    Card,
    CardFile,
    Face,
    Line,
    MalformedCardError,
    read_rarity,
)
from cardlex.cards.files.keywords import KEYWORD_LINE
from cardlex.cards.files.type_lines import is_type_line, may_be_type_line, read_type_line
from cardlex.cards.files.typography import add_rule, check_name, tidy_flavor, tidy_stat
from cardlex.syntax.context import Context
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.reader import read_line

NEXT_FACE = "//"

_NEVER_CAST = (
    "Land",
    "Token",
    "Emblem",
    "Plane",
    "Phenomenon",
    "Scheme",
    "Vanguard",
    "Conspiracy",
    "Dungeon",
)
_BAD_COST = "has a mana cost that cannot be read; write it like {2}{U}"
_STAT = r"[-+–−]?[0-9*Xx?∞½.][-+–−0-9*Xxd²½.]{0,9}"
STATS = re.compile(rf"[\[(]?({_STAT}) ?/ ?({_STAT})[\])]?")
_LABELLED = re.compile(r"(Loyalty|Defen[sc]e|Colou?r indicator|Layout|Flavou?r|Text) ?: ?(.+)", re.IGNORECASE)
_CREDIT = re.compile(r"\((Illustrated|Illus\.|Designed) by (.+?)\.?\)\.?", re.IGNORECASE)
_FLAVOR = re.compile(r'".*"(?: ?[-–—]+ ?\w.*)?|"[^"]+')
_ATTRIBUTION = re.compile(r"(?:--|[-–—])[^\W\d][^:]*|(?:--|—) [^:.]+")
_NOTE = re.compile(r"\(([\w-]{1,12}|(?i:mythic rare|basic land))\)")
_BARE_SYMBOL = "(?:2/[WUBRG]|[WUBRGC](?:/[WUBRGP]){0,2})"
_BARE_COST = re.compile(rf"X*[0-9]{{0,2}}?{_BARE_SYMBOL}*")
_SPACED_COST = rf"(?: X)*(?: [0-9])?(?: {_BARE_SYMBOL})+"
_COST_AFTER_NAME = re.compile(
    rf"(.+?)(?: [-–—]|,)?({_SPACED_COST}| (?=.){_BARE_COST.pattern}| [(\[](?=..){_BARE_COST.pattern}[)\]]"
    r"| [xX]*[0-9]{1,2}[wubrg]+| [wubrg])"
)
# No name ends like this, whereas one may end in a letter or a number: "Plan B", "Vault 13".
_SURE_COST = re.compile(r" (?:X*[0-9]{1,2}[WUBRG]+|X*[WUBRG]{2,})")
# A line that is drawn between cards, perhaps with a title in it.
DIVIDER = re.compile(r"(?:[-=_*~+#—–─═] ?){2,}|[-=*—─═]{2,20} [^.:]+ [-=*—─═]{2,20}|```\w*")


def read_card_text(lines: Sequence[Line]) -> CardFile:
    found = CardFile()
    for block in _split_cards(lines):
        try:
            found.cards.append(_read_card(block))
        except MalformedCardError as error:
            found.problems.append(error.problem)
    return found


def _split_cards(lines: Sequence[Line]) -> list[list[Line]]:
    """The lines of each card. Blank lines part cards, but one that is missing or astray does no harm."""
    kept = [line for line in lines if not line.text.startswith("# ")]
    after_blank = [at == 0 or not kept[at - 1].text for at, line in enumerate(kept) if line.text]
    kept = [line for line in kept if line.text]
    blocks: list[list[Line]] = []
    face: list[Line] = []  # the lines since the card's start, or since its last //
    for at, line in enumerate(kept):
        ahead = kept[at : at + 3]
        if at == 0 or line.text == NEXT_FACE:
            is_new = at == 0
        elif not face:
            is_new = after_blank[at] and not after_blank[at - 1]
        elif after_blank[at]:
            is_new = not _carries_on(face, ahead)
        else:
            has_cost = "{" in line.text or _bare_cost_after(line.text) is not None
            is_new = has_cost and _starts_card(ahead) and _has_head(face)
        if is_new:
            blocks.append([])
        if is_new or line.text == NEXT_FACE:
            face = []
        blocks[-1].append(line)
        face += [line] * (line.text != NEXT_FACE)
    return blocks


def _starts_card(lines: Sequence[Line]) -> bool:
    """Whether the first of three lines is a name: a type line comes next, or a cost and a type line."""
    second, third = (*(_split_notes(line.text)[0] for line in lines[1:]), "", "")[:2]
    if _read_cost(second):
        return is_type_line(third)
    # After a blank line, what looks like a type line may be the next card's name, such as "Land Tax".
    is_apart = bool(second) and lines[1].place.line > lines[0].place.line + 1
    return is_type_line(second) and not (is_apart and (_read_cost(third) or is_type_line(third)))


def _has_head(face: Sequence[Line]) -> bool:
    return any(may_be_type_line(_split_notes(line.text)[0]) for line in face[1:3])


def _carries_on(face: Sequence[Line], ahead: Sequence[Line]) -> bool:
    """Whether a line after a blank one is surely more of the face above."""
    text = ahead[0].text
    if not _has_head(face):
        return len(face) < 3 and (_read_cost(text) is not None or is_type_line(_split_notes(text)[0]))
    if _starts_card(ahead):
        return False
    if not _is_unfinished(face):
        # Rules text here may as well be a card that has lost its head, and must not change the one above.
        return any(pattern.fullmatch(text) for pattern in (_FLAVOR, _CREDIT))
    if not _is_rule(text) or text.isdigit() or text.endswith((".", '"', ")", "—", "-")):
        return True
    name = _split_cost(face[0].text)[0]
    return read_line(load_grammar(), text.replace("CARDNAME", "~"), Context((name,))).status != "failed"


def _is_unfinished(face: Sequence[Line]) -> bool:
    """Whether more is due: the file is double-spaced, or the face lacks all its text, or its numbers."""
    head = " ".join(line.text for line in face[1:3] if is_type_line(_split_notes(line.text)[0]))
    is_double_spaced = face[1].place.line > face[0].place.line + 1
    if is_double_spaced or (is_type_line(_split_notes(face[-1].text)[0]) and "Basic" not in head):
        return True
    needs_numbers = re.search("Creature|Vehicle|Planeswalker", head) is not None
    return needs_numbers and not any(
        STATS.fullmatch(each.text) or each.text.startswith("Loyalty") for each in face
    )


def _read_card(block: Sequence[Line]) -> Card:
    details: dict[str, str] = {}
    starts = [0, *(at + 1 for at, line in enumerate(block) if line.text == NEXT_FACE)]
    if len(starts) > MAX_FACES:
        raise MalformedCardError(block[0].place, f"a card has too many faces: the limit is {MAX_FACES}")
    faces: list[Face] = []
    for start, after in zip(starts, [*starts[1:], len(block) + 1], strict=True):
        if not (lines := block[start : after - 1]):
            raise MalformedCardError(
                block[max(start - 1, 0)].place, f'"{NEXT_FACE}" must stand between two faces'
            )
        faces.append(_read_face(lines, details, is_front=not faces))
    return Card(faces, **details)


def _read_face(lines: Sequence[Line], details: dict[str, str], is_front: bool) -> Face:
    head, *body = lines
    name, cost = _split_cost(head.text)
    check_name(name, head.place)
    written = {"name": head, "cost": head}
    bare = _bare_cost_after(name)
    if not cost and body and (own_line := _read_cost(body[0].text)) is not None:
        cost, written["cost"] = own_line, body.pop(0)
    elif not cost and bare and (_SURE_COST.fullmatch(bare[2]) or _is_cost_due(body, is_front)):
        name, cost = bare[1], mana.from_typed(bare[2]) or ""
    types, notes = _split_notes(body[0].text) if body else ("", [])
    if not cost and types.startswith("{") and ":" not in types:
        raise MalformedCardError(body[0].place, _BAD_COST, name)
    if not may_be_type_line(types) and name.endswith("."):
        message = (
            "starts no card, which needs a type line. If it is more of the card above, remove the blank line"
        )
        raise MalformedCardError(head.place, message, name[:60])
    if not may_be_type_line(types):
        found = f', not "{body[0].text[:60]}"' if body else ""
        message = f'needs a type line such as "Creature — Elf" after its name and cost{found}'
        raise MalformedCardError(head.place, message, name)
    if brace := re.search("[{}]", name):
        raise MalformedCardError(head.place_of(brace.start()), _BAD_COST, name[: brace.start()].strip())
    face = Face(name, cost, read_type_line(types), written=written | {"type": body[0]})
    _read_notes(notes, details)
    for above, line in pairwise(body):
        _read_body_line(line, above.text, face, details)
    return face


def _bare_cost_after(text: str) -> re.Match[str] | None:
    """A name, and what may be a cost without braces: "Tidal Bolt 1R"."""
    return _COST_AFTER_NAME.fullmatch(text) if len(text) <= MAX_NAME_LENGTH else None


def _is_cost_due(body: Sequence[Line], is_front: bool) -> bool:
    """Whether a face with these lines under its name would have a mana cost."""
    types = read_type_line(_split_notes(body[0].text)[0] if body else "")
    has_indicator = any(re.match("colou?r indicator", line.text, re.IGNORECASE) for line in body)
    is_never_cast = any(word in types for word in _NEVER_CAST)
    return (is_front or types.is_spell or "Room" in types) and not has_indicator and not is_never_cast


def _read_body_line(line: Line, above: str, face: Face, details: dict[str, str]) -> None:
    text = line.text
    is_in_quotes = _is_rule(text) and sum(each.count('"') for each in face.flavor[-20:]) % 2
    if is_in_quotes or (face.flavor and _ATTRIBUTION.fullmatch(text)):
        face.flavor.append(tidy_flavor(text))
    elif re.fullmatch(r"[0-9*]+ ?/ ?[^ .]*|/ ?[0-9*]+", text) and not STATS.fullmatch(text):
        raise MalformedCardError(line.place, 'needs a power and toughness such as "2/3"', face.name)
    elif "Planeswalker" in face.type_line and re.fullmatch("[0-9]{1,2}", text):
        face.loyalty = text
    elif _is_rule(text) or _is_level_stats(text, above):
        add_rule(face, line)
    elif stats := STATS.fullmatch(text):
        if face.power:
            raise MalformedCardError(line.place, "has a second power and toughness", face.name)
        face.power, face.toughness = tidy_stat(stats[1]), tidy_stat(stats[2])
    elif labelled := _LABELLED.fullmatch(text):
        _read_labelled(labelled[1].lower(), line.with_text(labelled[2]), face, details)
    elif credit := _CREDIT.fullmatch(text):
        details["designer" if credit[1].lower() == "designed" else "artist"] = credit[2]
    elif _FLAVOR.fullmatch(text):
        face.flavor.append(tidy_flavor(text))
    else:
        _read_notes(_split_notes(text)[1], details)


def _read_labelled(label: str, value: Line, face: Face, details: dict[str, str]) -> None:
    if label == "text":
        add_rule(face, value)
    elif label.startswith("flavo"):
        face.flavor.append(tidy_flavor(value.text))
    elif label == "layout":
        details["layout"] = value.text.lower()
    elif label.startswith("colo"):
        face.color_indicator = mana.color_letters(value.text)
        if not face.color_indicator:
            raise MalformedCardError(value.place, "has a color indicator that names no color", face.name)
    elif " " in value.text or not re.search(r"[0-9*Xx?∞]", value.text[:2]):
        raise MalformedCardError(
            value.place, f'needs a number for its {label}, not "{value.text[:60]}"', face.name
        )
    else:
        setattr(face, "loyalty" if label == "loyalty" else "defense", tidy_stat(value.text))


def _read_notes(notes: Iterable[str], details: dict[str, str]) -> None:
    for note in notes:
        if "rarity" not in details and read_rarity(note):
            details["rarity"] = read_rarity(note)
        elif note.isupper() or not read_rarity(note):
            details["set_code"] = note.upper()


def _is_rule(text: str) -> bool:
    is_marked = any(pattern.fullmatch(text) for pattern in (STATS, _LABELLED, _CREDIT, _FLAVOR))
    return not is_marked and bool(_split_notes(text)[0])


def _is_level_stats(text: str, above: str) -> bool:
    return above.startswith("LEVEL ") and STATS.fullmatch(text) is not None


def _split_cost(text: str) -> tuple[str, str]:
    """A name line's name and cost."""
    name, brace, rest = text.partition("{")
    cost = mana.from_braces(brace + rest)
    return (name.strip(), cost) if cost else (text, "")


def _read_cost(text: str) -> str | None:
    """The cost, if the line is nothing else."""
    if text.lower() in ("no cost", "-", "—", "–"):
        return ""
    if _BARE_COST.fullmatch(bare := text.replace(" ", "")):
        return mana.from_mse(bare)
    return mana.from_braces(text)


def _split_notes(text: str) -> tuple[str, list[str]]:
    """A line without the rarity and set at its end, and those."""
    notes: list[str] = []
    while len(notes) < 2 and (note := _NOTE.fullmatch(text, max(text.rfind("("), 0))):
        notes.insert(0, note[1])
        text = text[: note.start()].rstrip()
    return text, notes


def write_card_text(cards: Iterable[Card]) -> str:
    return "\n".join("".join(f"{line}\n" for line in _card_lines(card)) for card in cards)


def _card_lines(card: Card) -> Iterator[str]:
    for face in card.faces:
        is_front = face is card.faces[0]
        if not is_front:
            yield NEXT_FACE
        yield f"{face.name} {face.mana_cost}".rstrip()
        if not face.mana_cost and _bare_cost_after(face.name):
            yield "no cost"
        notes = [f"({note})" for note in (card.rarity[:1], card.set_code) if note and is_front]
        types = str(face.type_line)
        # A dash shows that a word which we do not know is a type.
        yield " ".join([types if may_be_type_line(types) else f"{types} —", *notes])
        yield from _body_lines(face)
    if card.layout != card.usual_layout:
        yield f"Layout: {card.layout}"
    if card.artist:
        yield f"(Illustrated by {card.artist}.)"
    if card.designer:
        yield f"(Designed by {card.designer}.)"


def _body_lines(face: Face) -> Iterator[str]:
    if face.color_indicator:
        yield f"Color indicator: {mana.color_names(face.color_indicator)}"
    above = ""
    for line in face.rules:
        # The label keeps a rule from being read back as some other part of the card.
        is_layout = line.text.isdigit() or line.text.startswith(("# ", NEXT_FACE)) or is_type_line(line.text)
        is_layout |= any(each.fullmatch(line.text) for each in (DIVIDER, KEYWORD_LINE))
        is_plain = not is_layout and (_is_rule(line.text) or _is_level_stats(line.text, above))
        yield (above := line.text if is_plain else f"Text: {line.text}")
    for at, text in enumerate(face.flavor):
        yield text if _FLAVOR.fullmatch(text) or (at and _ATTRIBUTION.fullmatch(text)) else f"Flavor: {text}"
    if face.power or face.toughness:
        yield f"{face.power or 0}/{face.toughness or 0}"
    if face.loyalty:
        yield f"Loyalty: {face.loyalty}"
    if face.defense:
        yield f"Defense: {face.defense}"
