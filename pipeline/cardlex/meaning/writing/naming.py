"""What a card calls itself in today's Oracle wording."""

import re
from typing import NamedTuple

from cardlex.meaning.writing.style import OWN_NAME
from cardlex.syntax.kinds import SPELL_TYPES

# The first that the card has is its word.
_NOUNS = (
    *("Aura", "Equipment", "Vehicle", "Spacecraft", "Saga", "Class", "Case", "Room", "Siege"),
    *("Attraction", "Contraption"),
    *("creature", "land", "artifact", "enchantment", "battle", "scheme", "conspiracy"),
)


class Naming(NamedTuple):
    name: str = ""
    noun: str | None = None  # after "this"; "" for a card that goes by its name, and None without a type line
    is_spell: bool | None = None

    def put_in(self, text: str) -> str:
        return text.replace(OWN_NAME, self.name) if self.name else text


def naming_of(name: str, type_line: str) -> Naming:
    words = set(re.split(r"[\s—–-]+", type_line.title())) - {""}
    if not words:
        return Naming(name)
    is_spell = not SPELL_TYPES.isdisjoint(words)
    if is_spell or "Planeswalker" in words or (name and "Legendary" in words and "Saga" not in words):
        return Naming(name, "", is_spell)
    nouns = ("creature", *_NOUNS) if "Saga" not in words else _NOUNS
    return Naming(name, next((noun for noun in nouns if noun.title() in words), ""), is_spell)
