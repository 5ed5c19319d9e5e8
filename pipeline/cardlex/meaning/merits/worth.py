"""Whether something helps or harms, and the lists of grammar/meaning/worth.txt that say so."""

import re
from functools import cache, lru_cache
from typing import Any, TypeAlias

from cardlex.meaning import model as m
from cardlex.meaning.vocabulary import load_vocabulary

# These are bits, so `|` gives the worth of several things together.
Worth: TypeAlias = int
NEUTRAL, HELPS, HARMS, UNCLEAR = range(4)
WORTH_NAMES = ("neutral", "helps", "harms", "unclear")

_STATS_COUNTER = re.compile(r"([+-]\d+)/([+-]\d+)")


def opposite(worth: Worth) -> Worth:
    return (NEUTRAL, HARMS, HELPS, UNCLEAR)[worth]


def direction(worth: Worth) -> int:
    """1 if more of such a thing is better, -1 if less is, and 0 if neither."""
    return (0, 1, -1, 0)[worth]


@cache
def listed(subject: str, entry: str) -> dict[str, str]:
    """The words of one list, each with what follows its colon."""
    words = load_vocabulary()[f"worth_of_{subject}"][entry].facts
    if subject == "keywords":
        return {word.replace("_", " "): value.replace("_", " ") for word, value in words.items()}
    return words


@lru_cache(maxsize=500)
def of_keyword(name: str) -> Worth:
    found = (worth for worth in (HELPS, HARMS, NEUTRAL) if name in listed("keywords", WORTH_NAMES[worth]))
    return next(found, UNCLEAR)


def of_counters(counters: Any) -> Worth:
    if type(counters) is not m.Counters or not counters.kinds:
        return UNCLEAR
    return _of_kinds(counters.kinds)


@lru_cache(maxsize=500)
def _of_kinds(kinds: tuple[str, ...]) -> Worth:
    worth = NEUTRAL
    for kind in kinds:
        if stats := _STATS_COUNTER.fullmatch(kind):
            worth |= of_number(int(stats[1])) | of_number(int(stats[2]))
        elif kind in listed("counters", "helps"):
            worth |= HELPS
        else:
            worth |= HARMS if kind in listed("counters", "harms") else of_keyword(kind)
    return worth


def is_a_tally(counters: Any) -> bool:
    """Whether they do nothing themselves, and only count something for another ability."""
    kinds: tuple[str, ...] = getattr(counters, "kinds", ())
    return len(kinds) == 1 and not _STATS_COUNTER.fullmatch(kinds[0]) and kinds[0] not in ("lore", "time")


def of_number(amount: Any) -> Worth:
    """What adding it to a power or toughness does for the creature."""
    if type(amount) is int:
        return HELPS if amount > 0 else HARMS if amount < 0 else NEUTRAL
    if type(amount) is m.Product:
        return HARMS if any(of_number(factor) == HARMS for factor in amount.factors) else HELPS
    return UNCLEAR if amount is None or type(amount) is m.Difference else HELPS


@cache
def of_move(origins: tuple[str, ...], destinations: tuple[str, ...]) -> Worth:
    """What it does for the owner of the card that moves."""
    steps = reversed(load_vocabulary()["worth_of_zones"].values())
    height = {zone: number for number, step in enumerate(steps) for zone in step.facts}
    if not origins or not destinations or not height.keys() >= {*origins, *destinations}:
        return UNCLEAR
    worth = NEUTRAL
    for origin in origins:
        for destination in destinations:
            worth |= of_number(height[destination] - height[origin])
    return worth
