"""Whole abilities, with their modes and limits."""

from typing import Any

from msgspec.structs import replace

from cardlex.engine.backwards.sketches import HEAD, WORD, Field, Part, Sketch, listed, maybe, one_of, said
from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch import amounts, effects, statements, variables
from cardlex.meaning.writing.sketch import fields as f
from cardlex.meaning.writing.sketch.sentences import sentences
from cardlex.meaning.writing.sketch.telling import UNUSUAL, Telling, once


@once
def ability(telling: Telling, term: Any) -> list[Sketch]:
    """An ability without its modes and its level, or one mode."""
    found = [_plain(telling, term)]
    for lettered, definitions in variables.with_variables(telling, term):
        if lettered.effect is not None:
            defined = replace(lettered, effect=variables.defined(lettered.effect, definitions))
            found.append(_plain(telling, defined).plus(cost=variables.cost(lettered, definitions)))
        elif type(term) is m.Keyword:
            found.append(_plain(telling, lettered).plus(variables.where(telling, definitions)))
    return found


def granted(telling: Telling, term: Any) -> list[Sketch]:
    found = ability(telling, term)
    return [each.plus(maybe("quoted", True)) for each in found] if type(term) is m.Keyword else found


def _plain(telling: Telling, term: Any) -> Sketch:
    parts = [*sentences(telling, term.effect), *_costs(telling, getattr(term, "cost", None))]
    parts += [_limit(telling, each) for each in term.limits]
    if type(term) is m.Mode:
        return _mode(telling, term, parts)
    parts += [said("keyword", term.heading)] if term.heading else []
    parts += [maybe(WORD, "—", cost=-UNUSUAL)] * bool(term.modes)
    if type(term) is m.Triggered:
        parts += [
            statements.events(telling, term.event),
            *statements.condition(telling, "condition", term.condition),
        ]
    elif type(term) is m.Keyword:
        parts += [
            said("name", term.name),
            *f.stated(telling, "amount", term.amount),
            *f.roles(telling, term.roles),
        ]
        qualities = [f.operand(telling, each, "quality") for each in term.qualities]
        parts += [f.in_any_order(telling, "quality", qualities)] if qualities else []
    return Sketch(str(term.__struct_config__.tag), *parts)


def _costs(telling: Telling, cost: Any) -> list[Part]:
    if type(cost) is not m.Together:
        return [said("cost", *effects.effect(telling, cost))] if cost else []
    return [f.in_any_order(telling, "cost", (effects.effect(telling, each) for each in cost.effects))]


def _limit(telling: Telling, limit: m.Limit) -> Part:
    roles = [replace(each, name="subject") if each.name == "by" else each for each in limit.roles]
    parts = [*f.roles(telling, roles), *f.traits(telling, limit.traits)]
    if limit.name != "cast_only":
        return said("restriction", Sketch(limit.name, *parts))
    sketch = Sketch(limit.name, *parts, said("object", *f.operand(telling, m.This())))
    return one_of(Field("effect", [sketch]), Field("restriction", [sketch]))


def _mode(telling: Telling, mode: m.Mode, parts: list[Part]) -> Sketch:
    parts += f.roles(telling, mode.roles)
    if mode.abilities:
        parts.append(listed("ability", (ability(telling, each) for each in mode.abilities), is_ordered=True))
    is_by_paws = any("by_paws" in each.traits for each in telling.clauses)
    if mode.value is None:
        return Sketch("mode", *parts)
    return Sketch(
        "mode",
        one_of(Field(HEAD, ["mode"]), Field(HEAD, ["result"])),
        *parts,
        *amounts.quantity(telling, mode.value, "paws" if is_by_paws else "number"),
    )
