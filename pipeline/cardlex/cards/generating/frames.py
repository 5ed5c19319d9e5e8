"""The parts of a card around its text: which there are, and the facts that decide them."""

import re
from collections.abc import Sequence

from cardlex.cards.files.type_lines import TypeLine

# A kind is a type line that is worded in a way of its own. A card is of the first whose last word it has.
KINDS = (
    "Legendary Planeswalker",
    "Enchantment — Saga",
    "Enchantment — Aura",
    "Artifact — Equipment",
    "Artifact — Vehicle",
    "Battle — Siege",
    "Legendary Creature",
    "Artifact Creature",
    "Creature",
    "Land",
    "Instant",
    "Sorcery",
    "Artifact",
    "Enchantment",
)
MOST_ABILITIES = 3
OWN_MANA = "{M}"  # stands for a symbol of one of the card's colours

# Each is decided knowing those before it. Those of `facts_of_text` come between the two.
BEFORE_THE_TEXT = ("kind", "colors", "has X", "lines")
AFTER_THE_TEXT = ("race", "class", "mana value", "symbols", "power", "toughness", "loyalty", "defense")

_OWNERS_OF_FIGURES = {
    "race": ("Creature",),
    "class": ("Creature",),
    "power": ("Creature", "Vehicle"),
    "toughness": ("Creature", "Vehicle"),
    "loyalty": ("Planeswalker",),
    "defense": ("Siege",),
}
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}


def decision(name: str) -> str:
    """Its name among the chances, where rules of the grammar are called "kind" and "colors" too."""
    return f"the card's {name}"


def kind_of(type_line: TypeLine) -> str | None:
    for kind in KINDS:
        words = kind.split()
        if all(word in type_line for word in (words if "Creature" in words else words[-1:])):
            return kind
    return None


def positions(kind: str, lines: int) -> list[str]:
    """Keywords come first and Equip comes last; chapters and loyalty abilities go by their numbers."""
    if kind.endswith(("Saga", "Planeswalker")):
        return [f"{at} of {lines}" for at in range(1, lines + 1)]
    return ["only"] if lines == 1 else ["first", *["later"] * (lines - 2), "last"]


def facts_of_text(colors: str, text: str, actions: Sequence[str]) -> dict[str, str]:
    """What a card's cost and size go by. It is a rough guide to how much the card does, and no more."""
    words = re.findall(r"\w+", re.sub(r"\{.*?\}", "", text.lower()))
    numbers = [int(word) if word.isdecimal() else _NUMBERS.get(word, 0) for word in words]
    return {
        "color count": str(len(colors)),
        "action": "".join(actions[:1]),
        "last action": "".join(actions[-1:]),
        "greatest number": str(min(max(numbers, default=0), 7)),
        "scope": next((word for word in ("all", "each", "target") if word in words), ""),
        "opening": "".join(words[:1]),
    }


def has_figure(kind: str, name: str) -> bool:
    """Whether a card of this kind has that one of `AFTER_THE_TEXT`."""
    owners = _OWNERS_OF_FIGURES.get(name)
    return owners is None or kind.endswith(owners)
