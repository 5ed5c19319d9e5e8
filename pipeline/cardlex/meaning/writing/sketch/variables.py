"""An amount that is not fixed may be said by a letter, and defined at the end: "where X is"."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from cardlex.engine.backwards.sketches import Part, Sketch, listed, said
from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch import fields as f
from cardlex.meaning.writing.sketch import filters
from cardlex.meaning.writing.sketch.telling import (
    LAST_RESORT,
    LESS_USUAL,
    UNUSUAL,
    Telling,
    Where,
    rewritten,
    role,
    walk,
    without,
)

_GRANTED = (m.Activated, m.Triggered, m.Static, m.Spell)
_WORKED_OUT = (
    m.Count,
    m.Property,
    m.Sum,
    m.Product,
    m.Difference,
    m.Fraction,
    m.Greatest,
    m.Ref,
    m.Linked,
    m.Stuff,
)
_NUMBER_FIELDS = ("amount", "count", "bound", "times", "min", "max", "above", "below")
_NUMBER_ROLES = ("power", "toughness", "x", "position", "depth", "beneath", "repeats")


def with_variables(telling: Telling, ability: Any) -> Iterator[tuple[Any, tuple[m.Role, ...]]]:
    """The ability with X, or X and Y, for its amounts in each way, and what they stand for."""
    terms = list(
        walk(ability, lambda term: term is ability or not isinstance(term, (*_GRANTED, m.Linked, m.Mode)))
    )
    taken = {term.name for term in terms if type(term) is m.Variable}
    letters: list[Any] = [letter for letter in "XY" if letter not in taken]
    uses: dict[Any, list[Any]] = {}
    inside: set[int] = set()
    for term in terms:
        for amount in _amounts(term) if id(term) not in inside else ():
            uses.setdefault(_sameness(amount), []).append(amount)
            inside.update(map(id, walk(amount)))
    groups = list(uses.values())[:3]
    choices = (
        [[each] for each in groups] + [groups] * (len(groups) == 2) + [groups[::-1]] * (len(groups) == 2)
    )
    for chosen in (each for each in choices if len(each) <= len(letters)):
        named = {
            id(use): m.Variable(letter) for letter, each in zip(letters, chosen, strict=False) for use in each
        }
        definitions = tuple(
            m.Role(letter, max(each, key=lambda use: sum(type(term) is not m.Ref for term in walk(use))))
            for letter, each in zip(letters, chosen, strict=False)
        )
        yield rewritten(ability, lambda term, named=named: _lettered(term, named)), definitions  # type: ignore[misc]


def _amounts(term: Any) -> Iterator[Any]:
    values = [getattr(term, name, None) for name in _NUMBER_FIELDS]
    values += [term.value] if type(term) is m.Role and term.name in _NUMBER_ROLES else []
    for value in values:
        if type(value) is m.Product and value.factors[0] == -1 and len(value.factors) == 2:
            value = value.factors[1]
        if type(value) in _WORKED_OUT and not any(
            type(each) in (m.Every, m.Variable)
            for each in m.parts(value)[:1]
            if type(value) in (m.Difference, m.Fraction)
        ):
            yield value


def _sameness(amount: Any) -> Any:
    """A second use of X points to what the first describes."""
    return rewritten(amount, lambda term: m.Ref(term.id) if getattr(term, "id", 0) else None)


def _lettered(term: Any, named: dict[int, m.Variable]) -> Any:
    if type(term) is m.Mana:
        if term.symbols == "{1}" and id(term.count) in named:
            return replace(term, symbols=f"{{{named[id(term.count)].name}}}", count=None)
        if id(role(term, "x")) in named:
            return without(term, "x")
    return named.get(id(term))


def defined(effect: Any, definitions: tuple[m.Role, ...]) -> Any:
    """The definitions go with the first step that uses one."""
    if type(effect) is m.Then:
        at = next((at for at, step in enumerate(effect.steps) if _uses(step, definitions)), 0)
        steps = list(effect.steps)
        steps[at] = defined(steps[at], definitions)
        return m.Then(tuple(steps))
    if type(effect) in (m.If, m.Delayed, m.Replace, m.As) and _uses(effect.effect, definitions):
        return replace(effect, effect=defined(effect.effect, definitions))
    return Where(effect, definitions)


def _uses(effect: Any, definitions: tuple[m.Role, ...]) -> bool:
    letter = definitions[0].name
    return any(term == m.Variable(letter) or letter in getattr(term, "symbols", "") for term in walk(effect))  # type: ignore[arg-type]


def cost(lettered: Any, definitions: tuple[m.Role, ...]) -> float:
    """Oracle keeps X for what "for each" and "equal to" would say badly."""
    terms = list(walk(lettered))
    uses = sum(type(term) is m.Variable for term in terms)
    is_a_boost = any(
        type(term) is m.Do and term.verb == "pump" and _uses(term, definitions) for term in terms
    )
    if is_a_boost:
        return UNUSUAL if type(lettered) is m.Static else -LESS_USUAL * (uses > 1)
    if uses > 1:
        return -LAST_RESORT
    is_of_things = any(
        type(term) in (m.Objects, m.Counters) and type(term.count) is m.Variable for term in terms
    )
    return -LESS_USUAL if is_of_things and type(definitions[0].value) is not m.Count else LESS_USUAL


def where(telling: Telling, definitions: tuple[m.Role, ...]) -> Part:
    return listed(
        "where", ([_definition(telling, each.name, each.value)] for each in definitions), is_ordered=True
    )


def _definition(telling: Telling, letter: str, value: Any) -> Sketch:
    parts = []
    if type(value) is m.Stuff and value.name == "number":  # "its power as you activate this ability"
        parts, value = filters.described(telling, value.filters, "define"), value.count
    return Sketch("define", said("variable", letter), *f.stated(telling, "value", value), *parts)
