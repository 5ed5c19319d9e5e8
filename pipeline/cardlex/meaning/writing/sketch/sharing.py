"""What several verbs say once: their subject, their object, or when they happen."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch.telling import Telling, Where, once

_LIST_OF: dict[type, str] = {
    m.Then: "steps",
    m.Together: "effects",
    m.Choice: "options",
    m.And: "items",
    m.Or: "options",
}
_WRAPPERS = (
    *(m.If, m.While, m.Unless, m.ForEach, m.Repeat, m.Until, m.During, m.Instead, m.RatherThan, m.Delayed),
    Where,
)


@once
def without_subject(telling: Telling, term: Any) -> tuple[Any, Any] | None:
    """The one subject of an effect or statement, and the rest of it."""
    kind = type(term)
    if kind in (m.Do, m.Happens, m.Did):
        return None if term.subject is None else (term.subject, replace(term, subject=None))
    if kind in _LIST_OF:
        shared = one_subject(telling, getattr(term, _LIST_OF[kind]))
        return shared and (shared[0], kind(shared[1]))
    if kind is m.Have:
        return term.player and (term.player, replace(term, player=None))
    name = "action" if kind is m.Rule else "item" if kind is m.Not else "effect"
    if kind in (m.Rule, m.Not, m.May) or (kind in _WRAPPERS and not getattr(term, "otherwise", None)):
        if not (found := without_subject(telling, getattr(term, name))):
            return None
        if kind is m.May:
            return _described(term.player, found[0]), m.May(None, found[1])
        return found[0], replace(term, **{name: found[1]})
    return None


def _described(*mentions: Any) -> Any:
    """Of several mentions of one thing, the one that says what it is."""
    stated = [each for each in mentions if each is not None]
    return next((each for each in stated if type(each) is not m.Ref), stated[0])


def one_subject(telling: Telling, members: Sequence[Any]) -> tuple[Any, tuple[Any, ...]] | None:
    found = [without_subject(telling, each) for each in members]
    if not all(found) or len({telling.entity(each[0]) for each in found if each}) != 1:
        return None
    return _described(*(each[0] for each in found if each)), tuple(each[1] for each in found if each)


def one_object(telling: Telling, members: Sequence[Any]) -> tuple[Any, tuple[Any, ...]] | None:
    """ "Tap or untap target creature"."""
    things = [each.object if isinstance(each, m.Do | m.Happens) else None for each in members]
    if None in things or len(set(map(telling.entity, things))) != 1:
        return None
    return _described(*things), tuple(replace(each, object=None) for each in members)


def same_roles(telling: Telling, members: Sequence[Any]) -> tuple[m.Do, tuple[Any, ...]] | None:
    """The roles and traits that all have, in a clause of their own: "attacked or blocked this turn"."""
    if not all(isinstance(each, m.Do | m.Happens) for each in members):
        return None

    def key(role: m.Role) -> object:
        return role.name, role.value if type(role.value) in (int, m.Word) else telling.entity(role.value)

    keys = set.intersection(*({key(role) for role in each.roles} for each in members))
    traits = set.intersection(*(set(each.traits) for each in members))
    if not keys and not traits:
        return None
    roles = [role for each in members for role in each.roles]
    shared = tuple(
        m.Role(same[0].name, _described(*(role.value for role in same)))
        for same in (
            [role for role in roles if key(role) == each]
            for each in dict.fromkeys(map(key, roles))
            if each in keys
        )
    )
    rest = tuple(
        replace(
            each,
            roles=tuple(role for role in each.roles if key(role) not in keys),
            traits=tuple(trait for trait in each.traits if trait not in traits),
        )
        for each in members
    )
    return m.Do("", roles=shared, traits=tuple(sorted(traits))), rest
