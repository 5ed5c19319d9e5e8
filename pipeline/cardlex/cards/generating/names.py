"""Invented names, from the words of names.toml."""

import tomllib
from pathlib import Path
from random import Random

from cardlex.cards.files.type_lines import TypeLine

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def invent_name(rng: Random, kind: str, type_line: TypeLine) -> str:
    def word(words: str) -> str:
        return rng.choice(words.split())

    place = word(_WORDS["starts"]) + word(_WORDS["ends"])
    noun = word(_WORDS["nouns"][kind.split()[-1]])
    if kind.startswith("Legendary"):
        given = word(_WORDS["given_starts"]) + word(_WORDS["given_ends"])
        return f"{given}, {place} {noun}"
    is_by_type = "Creature" in kind and type_line.subtypes and rng.random() < 0.5
    return f"{place} {type_line.subtypes[-1] if is_by_type else noun}"
