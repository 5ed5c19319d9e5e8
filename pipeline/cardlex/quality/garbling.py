"""Measures how strict the grammar is, by garbling lines that it reads."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from cardlex.syntax.context import Context
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.reader import read_line
from cardlex.tables.rows.place import without_reminders

_Words = list[str]
_SYLLABLES = ("blor", "fim", "grax", "plin", "quoz", "snib", "vurk", "zef")


def _with_nonsense(
    words: _Words, dice: random.Random, case: Callable[[str], str] = str.lower
) -> _Words | None:
    at = dice.randrange(len(words) + 1)
    return [*words[:at], case("".join(dice.sample(_SYLLABLES, 2))), *words[at:]]


def _with_capitalised_nonsense(words: _Words, dice: random.Random) -> _Words | None:
    """Such a word can pass for part of a name or a flavour word."""
    return _with_nonsense(words, dice, str.capitalize)


def _shuffled(words: _Words, dice: random.Random) -> _Words | None:
    if len(set(words)) < 2:
        return None
    while (shuffled := dice.sample(words, len(words))) == words:
        pass
    return shuffled


def _cut_off(words: _Words, dice: random.Random) -> _Words | None:
    """With a full stop put back, since a line without one would fail for that alone."""
    places = [at for at, word in enumerate(words[:-1]) if word in ("the", "of")]
    if not places:
        return None
    at = dice.choice(places)
    return [*words[:at], words[at] + "."]


WAYS: dict[str, Callable[[_Words, random.Random], _Words | None]] = {
    "a nonsense word put in": _with_nonsense,
    "words shuffled": _shuffled,
    'cut off after "the" or "of"': _cut_off,
    "a capitalised nonsense word put in": _with_capitalised_nonsense,
}


@dataclass
class GarblingRate:
    way: str
    tried: int = 0
    accepted: list[str] = field(default_factory=list)


def garbling_rates(
    grammar: OracleGrammar, lines: Iterable[tuple[str, Context]], seed: int
) -> list[GarblingRate]:
    """Garble each line in each way that applies to it, and see whether it still parses."""
    dice = random.Random(seed)
    rates = [GarblingRate(name) for name in WAYS]
    for line, context in lines:
        words = without_reminders(line).split()
        for rate in rates:
            if garbled := WAYS[rate.way](words, dice):
                rate.tried += 1
                text = " ".join(garbled)
                if read_line(grammar, text, context.narrowed(text)).status == "parsed":
                    rate.accepted.append(text)
    return rates
