"""Roles and traits as fields, and the right sketch for any value."""

from collections.abc import Iterable, Sequence
from typing import Any

from cardlex.engine.backwards.sketches import Field, Option, Part, Sketch, listed, one_of, said
from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch import (
    abilities,
    amounts,
    effects,
    filters,
    phrases,
    references,
    statements,
)
from cardlex.meaning.writing.sketch.telling import Otherwise, Sketched, Telling, Where, once

_LONGEST_FREE_LIST = 5  # the generator tries every order of a list up to this long


@once
def operand(telling: Telling, term: Any, role: str = "") -> list[Option]:
    match term:
        case int():
            return [Sketch("margin", said("count", term))] if role == "margin" else [term]
        case Sketched(sketch=sketch):
            return [sketch]
        case m.You():
            return [references.YOU]
        case m.This():
            return [*references.this(telling, term)]
        case m.Host():
            return [*references.host(telling, term)]
        case m.Ref() | m.Linked():
            return [*references.reference(telling, term)]
        case m.Word(name=name):
            return [name, Sketch("word", said("word", name))]
        case m.Named(name=name):
            return [name, Sketch("word", said("name", name))]
        case m.Most():
            return [filters.most(telling, term)]
        case m.Keyword() | m.Spell() | m.Static() | m.Activated() | m.Triggered():
            return [*abilities.granted(telling, term)]
        case m.Lasts() | m.Ends() | m.AsLongAs():
            return effects.duration(telling, term)
        case m.Compare() | m.And() if filters.is_test(term):
            return [*filters.tests(telling, term)]
        case m.Happens() | m.Moment() | m.Did() | m.Compare() | m.And() | m.Or() | m.Not():
            return [*statements.statement(telling, term)]
    if isinstance(term, m.Effect | Where | Otherwise):
        return [*effects.effect(telling, term)]
    return amounts.amount(telling, term) or phrases.phrase(telling, term, role)


def stated(telling: Telling, label: str, term: Any) -> list[Part]:
    """A field for a value, if there is one. "A or B" may be one node, or two values."""
    if term is None or type(term) is m.Gap:
        return []
    whole = Field(label, operand(telling, term, label))
    members = term.options if type(term) is m.Either else term.items if type(term) is m.Both else ()
    declared = telling.vocabulary["roles"].get(label)
    if not members or term.id or (declared and "either" not in declared.facts):
        return [one_of(whole)]
    several = in_any_order(telling, label, (operand(telling, each, label) for each in members))
    joined = "and" if type(term) is m.Both else "and_or" if term.is_inclusive else None
    if joined and not several.is_ordered:
        fields = [*several.fields, (1 << several.cells, Field("joined", [joined]))]
        several = Part(several.cells + 1, fields)
    return [several._replace(fields=[((1 << several.cells) - 1, whole), *several.fields])]


def in_any_order(telling: Telling, label: str, members: Iterable[Sequence[Option]]) -> Part:
    fields = [Field(label, options) for options in members]
    if len(fields) <= _LONGEST_FREE_LIST:
        return listed(label, [each.options for each in fields])
    ranked = sorted(fields, key=lambda one: sum(telling.style.order_cost(one, other) for other in fields))
    return listed(label, [each.options for each in ranked], is_ordered=True)


def roles(telling: Telling, own: Iterable[m.Role]) -> list[Part]:
    values: dict[str, list[Any]] = {}
    for each in own:
        values.setdefault(each.name, []).append(each.value)
    parts = []
    for label, terms in values.items():
        if label == "this_way":
            parts.append(said("this_way", True))
        elif label == "on" and type(terms[0]) is m.Gap:  # "enchanted creature with a counter on it"
            parts.append(said(label, references.IT))
        elif len(terms) == 1:
            parts += stated(telling, label, terms[0])
        else:
            parts.append(in_any_order(telling, label, (operand(telling, each, label) for each in terms)))
            parts.append(one_of(Field("joined", ["and"]), []))
    return parts


def traits(telling: Telling, names: Iterable[str]) -> list[Part]:
    return [one_of(*trait_fields(telling, name)) for name in names]


def trait_fields(telling: Telling, name: str) -> list[Field]:
    """The trait face_down is the field `face` with the value `down`, and not_combat a false `combat`."""
    if name in ("and_or", "jointly"):
        return [Field("joined", ["and" if name == "jointly" else name])]
    found = [Field(name, [True])]
    found += [Field(name[:at], [name[at + 1 :]]) for at, letter in enumerate(name) if letter == "_"]
    found += [Field(name[4:], ["false"])] * name.startswith("not_")
    known = telling.features
    return [each for each in found if each.label in known or (each.label, each.options[0]) in known] or found
