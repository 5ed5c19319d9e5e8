"""Draws the words of one line."""

import math
from collections.abc import Collection
from functools import cache
from random import Random

from cardlex.cards.generating.chances import Chances
from cardlex.cards.generating.circumstances import CIRCUMSTANCES, Setting
from cardlex.engine.backwards.drawing import LEFT_OUT, SAID, Walk, Ways
from cardlex.engine.linking import Production, Step
from cardlex.meaning.writing.spelling import spelled

_MOST_WORDS = 40
_MOST_DEPTH = 60
# An odd way is more often wrong in a new place than a usual one. So the usual ones gain a little, and the
# build of a line may be only so surprising in all.
_SHARPNESS = 1.2
_FEWEST_CARDS = 5  # that have built a phrase so, in like circumstances
_MOST_SURPRISE = 15.5  # the logarithm of the odds against it


class DeadEndError(Exception):
    """The line has come to where no real card has been."""


def pick(rng: Random, counts: dict[str, int], sharpness: float = 1) -> str:
    if not counts:
        raise DeadEndError
    return rng.choices(list(counts), [count**sharpness for count in counts.values()])[0]


def _among(counts: dict[str, int], ways: Collection[str] | None) -> dict[str, int]:
    """Empty if an edit of the grammar has taken the usual ways, since the odd ones must not stand in."""
    left = {way: count for way, count in counts.items() if ways is None or way in ways}
    return left if 2 * sum(left.values()) >= sum(counts.values()) else {}


class LineDrawer:
    def __init__(self, ways: Ways, chances: Chances, rng: Random) -> None:
        self._ways, self._chances, self._rng = ways, chances, rng
        self._leading_to = cache(self._find_leading_to)

    def draw(self, setting: Setting, verb: str = "") -> str:
        """With a `verb`, the first effect that can have it does. Raises DeadEndError."""
        is_steered, surprise = bool(verb), 0.0

        def choose(walk: Walk, decision: str, ways: Collection[str] | None) -> str:
            nonlocal is_steered, surprise
            if len(walk.words) > _MOST_WORDS or len(walk.rules) > _MOST_DEPTH:
                raise DeadEndError
            counts = _among(
                self._chances.given(decision, lambda name: CIRCUMSTANCES[name](walk, setting)), ways
            )
            is_steered = is_steered and not any(each.node == verb for each in (*walk.open, *walk.closed))
            is_in_an_effect = "effect" in [each.label for each in walk.open[-2:]]
            if is_steered and is_in_an_effect and (wanted := self._toward(verb, walk.symbol, ways)):
                counts = {way: counts[way] for way in wanted if way in counts} or self._anyhow(
                    decision, wanted
                )
            elif verb and not counts and ways and not self._chances.in_all(decision):
                counts = dict.fromkeys(ways, 1)  # a verb that was taught since the counting
            if decision[0] in "[@":  # a word or a number, which does not change the build of the line
                return pick(self._rng, counts)
            way = pick(self._rng, counts, _SHARPNESS)
            surprise += math.log(sum(counts.values()) / counts[way])
            if surprise > _MOST_SURPRISE or (counts[way] < _FEWEST_CARDS and not verb):
                raise DeadEndError
            return way

        walk = Walk(self._ways, choose)
        walk.expand(self._ways.rules.starts["line"])
        return spelled(tuple(walk.words))

    def _anyhow(self, decision: str, ways: list[str]) -> dict[str, int]:
        """Most draws that real cards give no ground for are given up, so that those with one win."""
        counts = self._chances.in_all(decision)
        return {way: counts.get(way, 0) + 1 for way in ways} if self._rng.random() < 0.05 else {}

    def _toward(self, verb: str, number: int, ways: Collection[str] | None) -> list[str]:
        if ways is None or ways == (SAID, LEFT_OUT) or number not in self._leading_to(verb):
            return []
        if self._ways.rules.symbols[number].kind == "list":
            return [verb]
        productions = self._ways.productions(number).items()
        return [name for name, each in productions if _leads(each, verb, self._leading_to(verb))]

    def _find_leading_to(self, verb: str) -> set[int]:
        """The rules and word lists by which a phrase can come to have this verb."""
        symbols = self._ways.rules.symbols
        found = {
            at for at, each in enumerate(symbols) if each.kind == "list" and verb in self._ways.entries(at)
        }
        while more := {
            at
            for at, symbol in enumerate(symbols)
            if at not in found and any(_leads(each, verb, found) for each in symbol.productions)
        }:
            found |= more
        return found


def _leads(production: Production, verb: str, leading: set[int]) -> bool:
    def is_on_the_way(step: Step) -> bool:
        return step.symbol in leading and not step.mark and step.label in (None, "action")

    return production.source.node == verb or any(map(is_on_the_way, production.steps))
