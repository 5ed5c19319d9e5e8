"""Type lines, with or without their dash."""

import re
from dataclasses import dataclass
from functools import cache

from cardlex.syntax.grammar import load_grammar

# Found on old cards and on tokens, but not in rules text, and so not in the lexicon.
_OTHER_TYPES = ("Tribal", "Summon", "Interrupt", "Token", "Emblem", "Stickers")
_DASH = re.compile(r" ?(?:[—–―]|--) ?| [-−] ?|- ")
_LONGEST = 200


@cache
def supertypes() -> frozenset[str]:
    return frozenset(word.capitalize() for word in load_grammar().words("supertype"))


@cache
def card_types() -> frozenset[str]:
    return frozenset(word.capitalize() for word in (*load_grammar().words("card_type"), *_OTHER_TYPES))


@dataclass(frozen=True)
class TypeLine:
    words: tuple[str, ...]  # before the dash
    subtypes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " — ".join(" ".join(part) for part in (self.words, self.subtypes) if part)

    def __contains__(self, word: str) -> bool:
        return word in self.words or word in self.subtypes

    @property
    def supertypes(self) -> list[str]:
        return [word for word in self.words if word in supertypes()]

    @property
    def types(self) -> list[str]:
        return [word for word in self.words if word not in supertypes()]

    @property
    def is_spell(self) -> bool:
        return "Instant" in self.words or "Sorcery" in self.words


def read_type_line(text: str) -> TypeLine:
    if text.islower() or text.isupper():
        text = re.sub(r"[\w']+", lambda word: word[0].capitalize(), text)
    known = supertypes() | card_types()
    # "Creature-Elf" has a dash, and "Assembly-Worker" has none.
    text = re.sub(
        r"\b(\w+)-(?=\w)", lambda word: f"{word[1]} — " if word[1] in known else word[0], text, count=1
    )
    before, *after = _DASH.split(text, maxsplit=1)
    words = [word.capitalize() if word.capitalize() in known else word for word in before.split()]
    if after:
        subtypes = after[0].split()
    else:
        last = max((at for at, word in enumerate(words) if word in card_types()), default=len(words))
        words, subtypes = words[: last + 1], words[last + 1 :]
    if "Plane" in words and subtypes:
        return TypeLine(tuple(words), (" ".join(subtypes),))
    return TypeLine(tuple(words), tuple(re.findall(r"Time Lord\b|\S+", " ".join(subtypes))))


def is_type_line(text: str) -> bool:
    """Whether this can only be a type line: "Creature Elf" is, and "Enchant creature" is not."""
    if len(text) > _LONGEST or re.search(r'[.:;"{}•]', text):
        return False
    line = read_type_line(text)
    return bool(line.types) and card_types().issuperset(line.types) and _is_titled(line.subtypes[:1])


def may_be_type_line(text: str) -> bool:
    """Whether this will do where a type line is due. Designers invent types, and misspell them."""
    if len(text) > _LONGEST or re.search(r'[.:;"{}•]', text):
        return False
    line = read_type_line(text)
    is_marked = bool(_DASH.search(text) or line.supertypes) or not card_types().isdisjoint(text.split())
    return is_type_line(text) or (is_marked and bool(line.words) and _is_titled(line.words))


def _is_titled(words: tuple[str, ...]) -> bool:
    return not any(word[0].islower() for word in words)
