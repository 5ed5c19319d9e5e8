"""Events, conditions and relative clauses."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from cardlex.engine.backwards.sketches import Field, Part, Sketch, maybe, one_of, said
from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch import amounts, clauses, sharing
from cardlex.meaning.writing.sketch import fields as f
from cardlex.meaning.writing.sketch.telling import UNUSUAL, Telling, once


@once
def statement(telling: Telling, term: Any) -> list[Sketch]:
    match term:
        case m.Happens():
            return clauses.clause(telling, term)
        case m.Not(item=item):
            return [each.plus(said("negated", True)) for each in statement(telling, item)]
        case m.Moment(step=step, is_end=is_end):
            steps = f.operand(telling, step, "step")
            ending = [Sketch("end_of", said("step", *steps))]
            return ending if is_end else [each for each in steps if isinstance(each, Sketch)]
        case m.Did(subject=subject, is_ability=is_ability):
            return [Sketch("able" if is_ability else "did", *f.stated(telling, "subject", subject))]
        case m.Compare():
            parts = [*f.stated(telling, "subject", term.value), amounts.bound(telling, term.bound)]
            parts += [said("tense", "past")] * term.is_past
            return [Sketch("compare", *parts, *f.roles(telling, term.roles), *f.traits(telling, term.traits))]
        case m.And(items=members) | m.Or(options=members):
            node, label = ("both", "item") if type(term) is m.And else ("either", "option")
            return [
                Sketch(
                    node,
                    *shared,
                    f.in_any_order(telling, label, (statement(telling, each) for each in rest)),
                    *_JOINED,
                )
                for shared, rest in with_shared_parts(telling, members)
            ]
    return []


_JOINED = [maybe("joined", "and", "and_or", cost=UNUSUAL)]


def with_shared_parts(telling: Telling, members: Sequence[Any]) -> Iterator[tuple[list[Part], Sequence[Any]]]:
    """Ways to say a list of verbs: what is said once for all, and what is left of each."""
    shared: list[Part] = []
    if found := sharing.one_subject(telling, members):
        if type(found[0]) is not m.Gap:
            yield [], members
        shared, members = f.stated(telling, "subject", found[0]), found[1]
    yield shared, members
    if found := sharing.one_object(telling, members):
        shared, members = [*shared, *f.stated(telling, "object", found[0])], found[1]
        yield shared, members
    if same := sharing.same_roles(telling, members):
        shared, members = (
            [*shared, *f.roles(telling, same[0].roles), *f.traits(telling, same[0].traits)],
            same[1],
        )
        yield shared, members
    if all(type(each) is m.Happens for each in members):
        for label, name, value in (
            ("tense", "is_past", "past"),
            ("passive", "is_passive", True),
            ("mood", "mood", members[0].mood),
        ):
            if all(
                getattr(each, name) and getattr(each, name) == getattr(members[0], name) for each in members
            ):
                shared = [*shared, said(label, value)]
                members = [replace(each, **{name: None if name == "mood" else False}) for each in members]
                yield shared, members


def events(telling: Telling, term: Any) -> Part:
    """ "Whenever A or B" is one statement, and "whenever A and whenever B" two."""
    whole = Field("event", statement(telling, term))
    if type(term) is not m.Or or len(term.options) > 4:
        return one_of(whole)
    ways: list[Field | list[Field]] = [
        whole,
        [Field("event", statement(telling, each)) for each in term.options],
    ]
    for apart in term.options if len(term.options) == 3 else ():
        rest = m.Or(tuple(each for each in term.options if each is not apart))
        ways.append([Field("event", statement(telling, each)) for each in (apart, rest)])
    return one_of(*ways)


def condition(telling: Telling, label: str, term: Any, *marks: Part) -> list[Part]:
    if term is None:
        return []
    return [said(label, *(each.plus(*marks) if marks else each for each in statement(telling, term)))]
