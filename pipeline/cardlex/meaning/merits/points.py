"""The respects in which two like things can differ, as a tree of points."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from cardlex.meaning import model as m
from cardlex.meaning.merits.worth import HARMS, HELPS, UNCLEAR, Worth, direction, opposite

_SYMBOL = re.compile(r"\{[^}]*\}")


class Point(Struct, gc=False):
    """Two cards have the same point if its `what` is the same, and so is that of each point above it.

    If only one has it, its worth decides which is better. If both do, its rank and its details decide.
    """

    what: Any  # anything that can be written as JSON
    worth: Worth
    says: str | None  # of the card that is better here. %1 stands for its number, and %2 for the other's
    details: Sequence["Point"] = ()
    rank: int = 0  # the higher, the better
    is_ordered: bool = False  # it matters whether this comes before or after others that are


def number(name: str, amount: Any, worth: Worth, says: str) -> Point:
    """How much there is of something with this worth."""
    if type(amount) is int and direction(worth):
        return Point(name, UNCLEAR, says, (), amount * direction(worth))
    return Point((name, amount), UNCLEAR, None)


def narrowing(what: Any, worth: Worth, says: str) -> Point:
    """A limit on something with this worth. `says` is for a good thing that is free of it."""
    if worth == HARMS:
        says = "has a narrower drawback"
    if type(what) is m.Compare and type(bound := what.bound) is m.Range and direction(worth):
        for side, amount, sign in (("max", bound.max, 1), ("min", bound.min, -1)):
            if type(amount) is int and bound == m.Range(**{side: amount}):
                rank = amount * sign * direction(worth)
                return Point((what.value, side, what.roles, what.traits), opposite(worth), says, (), rank)
    return Point(what, opposite(worth) or UNCLEAR, says)


def mana_points(symbols: str, worth: Worth, cost: str) -> list[Point]:
    """A mana cost. One with no more mana in all, and no more of any symbol, is no harder to pay."""
    counts = Counter(_SYMBOL.findall(symbols))
    generic = sum(int(each[1:-1]) * counts.pop(each) for each in list(counts) if each[1:-1].isdigit())
    points = [Point("{X}", UNCLEAR, None)] * counts.pop("{X}", 0)
    less = "more" if worth == HELPS else "less"
    sign = direction(worth)
    if total := generic + counts.total():
        points.append(Point("mana", worth, f"{cost} takes {less} mana", (), total * sign))
    for symbol, count in counts.items():
        points.append(Point(symbol, worth, f"{cost} takes {less} {symbol}", (), count * sign))
    return points
