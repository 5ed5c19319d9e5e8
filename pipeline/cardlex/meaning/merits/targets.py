"""What a target may be, as points: each kind of thing that it allows, and each filter that narrows it."""

from functools import lru_cache
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.merits.points import Point, narrowing
from cardlex.meaning.merits.worth import HARMS, HELPS, NEUTRAL, Worth

_WIDER = "has wider targets"
_PERMANENTS = ("artifact", "battle", "creature", "enchantment", "land", "planeswalker")
_SPELLS = ("instant", "sorcery")
_KINDS = {
    "any": ("battle", "creature", "planeswalker", "opponent", "you"),
    "player": ("opponent", "you"),
    "opponent": ("opponent",),
    "permanent": _PERMANENTS,
}
_OFF_THE_BATTLEFIELD = ("spell", "card", "ability", "source")


@lru_cache(maxsize=500)
def realm(filters: tuple[Any, ...]) -> str:
    """Spell, card and so on; empty for permanents and players, which "any target" mixes."""
    return "".join(
        each.name for each in filters if type(each) is m.Noun and each.name in _OFF_THE_BATTLEFIELD
    )


def breadth(filters: tuple[Any, ...]) -> list[Point]:
    kinds: list[Any] = []
    limits = []
    for each in sorted(filters, key=lambda each: each != m.CardType("creature")):
        if type(each) is m.Noun and each.name in _OFF_THE_BATTLEFIELD:
            continue
        if kinds or not (kinds := _kinds(each)):
            limits.append(each)
    kinds = kinds or [*_PERMANENTS, *(_SPELLS if realm(filters) else ())]
    excluded = [each.item.name for each in limits if type(each) is m.Not and type(each.item) is m.CardType]
    if len(kinds) > 1 and "land" in excluded:  # players take "nonland permanent" to cover "creature"
        limits.remove(m.Not(m.CardType("land")))
    if all(kind in _SPELLS for kind in kinds):
        limits.append(m.Not(m.CardType("creature")))
    return [
        *(Point(kind, HELPS, _WIDER) for kind in kinds if kind not in excluded),
        *(narrowing(limit, HELPS, _WIDER) for limit in limits),
    ]


def _kinds(term: Any) -> list[Any]:
    if type(term) is m.Or:
        return [kind for option in term.options for kind in _kinds(option) or [option]]
    if type(term) is m.Noun:
        return list(_KINDS.get(term.name, ()))
    return [term.name] if type(term) is m.CardType else []


def can_be_player(filters: tuple[Any, ...]) -> bool:
    return any("opponent" in _kinds(each) for each in filters)


@lru_cache(maxsize=500)
def of_needing(count: Any, filters: tuple[Any, ...]) -> tuple[Worth, list[Point]]:
    """The worth of having such a target, and its details."""
    return HARMS if is_needed(count, filters) else NEUTRAL, [*breadth(filters), *_how_many(count)]


@lru_cache(maxsize=500)
def is_needed(count: Any, filters: tuple[Any, ...]) -> bool:
    """Whether the ability cannot be used without it. There is always a player to target."""
    is_up_to = type(count) is m.Range and count.min is None
    return not is_up_to and not can_be_player(filters)


def _how_many(count: Any) -> list[Point]:
    least, most = (count.min or 0, count.max) if type(count) is m.Range else (count, count)
    if type(least) is not int or type(most) is not int:
        return [Point(count, HELPS | HARMS, None)]
    return [
        Point("least", HARMS, "needs fewer targets", (), -least),
        Point("most", HELPS, "takes %1 targets, not %2", (), most),
    ]
