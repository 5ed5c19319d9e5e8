"""What the reader must know of the face that a line is on: its names, its types and what was learnt."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from cardlex.syntax.kinds import SPELL_TYPES
from cardlex.syntax.learnt import LearntWord, perhaps_in
from cardlex.syntax.slots import own_names


class Context(NamedTuple):
    names: tuple[str, ...] = ()  # see slots.own_names
    is_spell: bool | None = None  # an instant or sorcery; None where there is no type line
    subtypes: tuple[str, ...] = ()  # those that the lexicon lacks
    has_x: bool | None = None  # its mana cost has {X}; None where the cost is not known
    words: tuple[LearntWord, ...] = ()  # keywords that the lexicon lacks

    def narrowed(self, text: str) -> "Context":
        """Without what cannot matter to this text, so that equal text on two cards is parsed once."""
        names, is_spell, subtypes, has_x, words = self
        if has_x is None and not (names or subtypes or words):
            return self
        names = tuple([name for name in names if name in text or _may_be_garbled(name, text)])
        subtypes = subtypes and tuple([each for each in subtypes if stem(each) in text])
        words = words and perhaps_in(text, words)
        return Context(names, is_spell, subtypes, has_x if "X" in text else None, words)


NO_CONTEXT = Context()


def _may_be_garbled(name: str, text: str) -> bool:
    """The text has all its words, and a stray one among them must not make a new name."""
    return " " in name and all(map(text.__contains__, name.split()))


def stem(subtype: str) -> str:
    """What any text that names the subtype contains: a plural may change a last "y" or "f"."""
    return subtype[:-1] if subtype[-1:] in "yf" else subtype


def face_context(
    name: str,
    text: str,
    types: Collection[str],
    supertypes: Collection[str] = (),
    subtypes: Sequence[str] = (),
    mana_cost: str | None = None,
    words: Sequence[LearntWord] = (),
) -> Context:
    """The context of a face. `subtypes` and `words` were learnt, from this face or from others."""
    names = own_names(name, "Legendary" in supertypes or "Planeswalker" in types)
    is_spell = not SPELL_TYPES.isdisjoint(types) if types else None
    has_x = None if mana_cost is None else "{X}" in mana_cost
    return Context(tuple(names), is_spell, tuple(subtypes), has_x, tuple(words)).narrowed(text)


def type_line_context(name: str, text: str, type_line: str) -> Context:
    """The context of a face, from a type line as typed: "Legendary Creature — Elf"."""
    types, *subtypes = re.split(r"\s[-–—]+\s", type_line, maxsplit=1)
    words = types.title().split()
    return face_context(name, text, words, words or ["Legendary"], " ".join(subtypes).split())
