"""What a user asks of the cards, read from what they typed."""

import re
from typing import NamedTuple

from cardlex.cards.files.type_lines import TypeLine, card_types, read_type_line, supertypes
from cardlex.cards.generating.frames import KINDS, kind_of
from cardlex.common.errors import CardlexError
from cardlex.common.spelling import did_you_mean
from cardlex.meaning.vocabulary import load_vocabulary
from cardlex.syntax.grammar import load_grammar

_COLORS = {
    "white": "W",
    "blue": "U",
    "black": "B",
    "red": "R",
    "green": "G",
    "colorless": "C",
    "colourless": "C",
}
_MOOD = re.compile(r"(?:cant|can|must|doesnt)_")


class Wishes(NamedTuple):
    type_line: TypeLine | None = None
    colors: str | None = None  # in WUBRG order; empty for colourless
    action: str = ""


def read_wishes(type_line: str | None, colors: str | None, action: str | None) -> Wishes:
    return Wishes(
        None if type_line is None else _type_line(type_line),
        None if colors is None else _colors(colors),
        "" if action is None else _action(action),
    )


def _type_line(typed: str) -> TypeLine:
    """A subtype may stand alone: "aura" is an Enchantment — Aura, and "elf" a Creature — Elf."""
    line = read_type_line(typed.strip().title()[:100])
    words = [word for word in (*line.words, *line.subtypes) if word in supertypes() | card_types()]
    subtypes = [word for word in (*line.words, *line.subtypes) if word not in words]
    known = load_grammar().words("known_subtype")
    if card_types().isdisjoint(words):
        if unknown := [word for word in subtypes if word not in known]:
            raise CardlexError(
                f"'{unknown[0]}' is no type.{did_you_mean(unknown[0], [*card_types(), *known])}"
            )
        words += next((kind.split()[:1] for kind in KINDS if kind.split()[-1] in subtypes), ["Creature"])
    if "Battle" in words and not subtypes:
        subtypes = ["Siege"]
    if "Planeswalker" in words and "Legendary" not in words:
        words.insert(0, "Legendary")
    found = TypeLine(tuple(words), tuple(subtypes))
    if kind_of(found) is None or (found.is_spell and len({*found.types} - {"Kindred"}) > 1):
        names = ", ".join(dict.fromkeys(kind.split()[-1] for kind in KINDS))
        raise CardlexError(f"Cards of the type {found} cannot be generated. These can: {names}.")
    return found


def _colors(typed: str) -> str:
    words = re.findall(r"[^\W_]+", typed.lower())
    letters = "".join(_COLORS.get(word, word.upper()) for word in words if word != "and")
    if not re.fullmatch("[WUBRG]+|C", letters):
        raise CardlexError(
            f"'{typed}' names no colours. Give letters such as ub, names such as red, or c for none."
        )
    return "".join(color for color in "WUBRG" if color in letters)


def _action(typed: str) -> str:
    action = re.sub(r"[\s-]+", "_", typed.strip().lower().replace("'", ""))
    verbs = load_vocabulary()["verbs"]
    if action not in verbs and not _MOOD.match(action):
        hint = did_you_mean(action, verbs, "The data dictionary lists them.")
        raise CardlexError(f"There is no action '{typed}'.{hint}")
    return action
