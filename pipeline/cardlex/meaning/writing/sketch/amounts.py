"""Numbers, bounds and arithmetic."""

from typing import Any

from cardlex.engine.backwards.sketches import Field, Option, Part, Sketch, listed, one_of, said
from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch import fields as f
from cardlex.meaning.writing.sketch import statements
from cardlex.meaning.writing.sketch.telling import LAST_RESORT, LESS_USUAL, Telling, once

_RELATION_OF_BOUND = {"below": "less", "above": "greater", "max": "at_most", "min": "at_least"}


def amount(telling: Telling, term: Any) -> list[Option]:
    """Empty if the term is no amount, or is a property."""
    match term:
        case m.Variable(name=name):
            return [name]
        case m.Product(factors=(-1, m.Variable(name=name))):
            return [f"-{name}"]
        case m.Count(of=of):
            return [*_count(telling, of)]
        case m.ThatMany():
            return [Sketch("that_many")]
        case m.Sum(terms=terms):
            return [
                Sketch("sum", f.in_any_order(telling, "term", (f.operand(telling, each) for each in terms)))
            ]
        case m.Product(factors=(first, second)):
            found = [
                Sketch("times", *f.stated(telling, "factor", a), *f.stated(telling, "of", b))
                for a, b in ((first, second), (second, first))
            ]
            if scaled := for_each(telling, term):
                found.append(Sketch("times", *f.stated(telling, "of", scaled[0]), scaled[1]))
            return [*found]
        case m.Difference(of=of, minus=minus):
            return [Sketch("difference", *f.stated(telling, "from", of), *f.stated(telling, "take", minus))]
        case m.Fraction():
            return [_fraction(telling, term)]
        case m.Greatest(options=options):
            return [Sketch("greatest", listed("option", (f.operand(telling, each) for each in options)))]
        case m.Range():
            ways = one_of(*_bounds(telling, term))
            return [Sketch(kind, ways) for kind in ("amount", "times", "margin")]
    return []


def _count(telling: Telling, of: Any) -> list[Sketch]:
    if type(of) is m.Difference and type(of.of) is m.Count:
        return [each.plus(*f.stated(telling, "beyond", of.minus)) for each in _count(telling, of.of.of)]
    if isinstance(of, m.Happens | m.And | m.Or | m.Not):
        times = Sketch("times_done", said("of", *statements.statement(telling, of)))
        return [Sketch("number_of", said("of", times))]
    whole = said("of", *f.operand(telling, of, "counted"))
    is_measured = type(telling.meant(of)) in (m.Mana, m.Stuff)
    return [Sketch(kind, whole) for kind in ("number_of", "amount_of")[: 1 + is_measured]]


def _fraction(telling: Telling, term: m.Fraction) -> Sketch:
    of = term.of.of if type(term.of) is m.Count and type(term.of.of) is m.Zone else term.of
    parts = [] if type(of) is m.Every else f.stated(telling, "of", of)
    parts += [said("rounded", term.rounded)] if term.rounded else []
    return (
        Sketch("half", *parts)
        if term.divisor == 2
        else Sketch("fraction", said("fraction", term.divisor), *parts)
    )


def for_each(telling: Telling, term: Any) -> tuple[Any, Part] | None:
    """An amount as so much "for each" of something."""
    base: Any = 1
    counted = term
    if type(term) is m.Product and len(term.factors) == 2:
        base, counted = sorted(term.factors, key=is_counted)
    return (base, said("for_each", *each_one(telling, counted))) if is_counted(counted) else None


def is_counted(term: Any) -> bool:
    if type(term) is m.Difference:
        return type(term.of) is int and type(term.minus) is m.Count
    return type(term) is m.Count or (type(term) is m.Sum and all(map(is_counted, term.terms)))


@once
def each_one(telling: Telling, counted: Any) -> list[Option]:
    if isinstance(counted, m.Difference):  # "for each card fewer than three in their hand"
        short_of = f.stated(telling, "short_of", counted.of)
        return [
            each.plus(*short_of, cost=LAST_RESORT)
            for each in each_one(telling, counted.minus)
            if isinstance(each, Sketch)
        ]
    if isinstance(counted, m.Sum):
        return [Sketch("sum", listed("term", (each_one(telling, each) for each in counted.terms)))]
    of = counted.of
    if type(of) is m.Difference and type(of.of) is m.Count:
        beyond = f.stated(telling, "beyond", of.minus)
        return [each.plus(*beyond) for each in each_one(telling, of.of) if isinstance(each, Sketch)]
    if isinstance(of, m.Happens | m.And | m.Or | m.Not):
        return [Sketch("times_done", said("of", *statements.statement(telling, of)))]
    return f.operand(telling, of, "each counted")


def quantity(telling: Telling, term: Any, *labels: str) -> list[Part]:
    """How many or how much, in a field with any of these labels or as bounds."""
    ways: list[Field | list[Field]] = []
    match term:
        case None:
            return []
        case m.Every():
            return [said("all", True)]
        case m.Difference(of=m.Every(), minus=spared):
            return [said("all", True), *f.stated(telling, "all_but", spared)]
        case m.Range(min=lowest):
            ways += _bounds(telling, term)
            if term == m.Range(min=lowest) and lowest is not None:
                ways.append([Field("at_least", [True]), Field(labels[0], f.operand(telling, lowest))])
        case m.Fraction(of=m.Every(), divisor=divisor, rounded=None):
            ways.append(Field("fraction", [divisor]))
        case m.Either(options=options) if all(type(each) is int for each in options):
            ways += [
                [Field(label, f.operand(telling, each)) for each in options]
                for label in labels
                if label == "number"
            ]
    return [one_of(*ways, *(Field(label, f.operand(telling, term, label)) for label in labels))]


def _bounds(telling: Telling, term: m.Range) -> list[list[Field]]:
    limits = {name: value for name in _RELATION_OF_BOUND if (value := getattr(term, name)) is not None}
    plain = [Field(name, f.operand(telling, value)) for name, value in limits.items()]
    ways = [plain] if plain else []
    if limits.keys() <= {"max"}:
        ways.append([Field("min", [0]), *plain])
    if len(limits) == 1:
        ((name, value),) = limits.items()
        if type(value) is int and name in ("min", "max"):  # "more than two"
            ways.append(
                [Field("above", [value - 1], 1.0) if name == "min" else Field("below", [value + 1], 1.0)]
            )
        else:
            ways += _relation(telling, _RELATION_OF_BOUND[name], value)
    return ways


def _relation(telling: Telling, relation: str, other: Any) -> list[list[Field]]:
    ways = [[Field("relation", [relation]), Field("than", f.operand(telling, other))]]
    if type(other) is m.ThatMany:
        ways.append([Field("relation", [relation], LESS_USUAL)])
    if type(other) is m.Sum and len(other.terms) == 2 and type(margin := other.terms[0]) is int:
        by = [Field("relation", ["greater" if margin > 0 else "less"]), Field("by", [abs(margin)])]
        by += [Field("at_least", [True])] * (relation != "equal")
        ways.append([*by, Field("than", f.operand(telling, other.terms[1]))])
        ways += [[by[0]._replace(cost=-LAST_RESORT), *by[1:]]] * (type(other.terms[1]) is m.ThatMany)
    return ways


def bare_relation(term: Any, names: tuple[str, ...]) -> str | None:
    """ "With lesser power" compares with the same statistic of what the ability is about."""
    limits = (
        {name: getattr(term, name) for name in _RELATION_OF_BOUND} if type(term) is m.Range else {"": term}
    )
    (name, other), *more = [each for each in limits.items() if each[1] is not None] or [("", None)]
    is_alike = type(other) is m.Property and other.names == names and type(other.of) in (m.Ref, m.This)
    return _RELATION_OF_BOUND.get(name, "equal") if is_alike and not more else None


def bound(telling: Telling, term: Any) -> Part:
    """What a value is compared with."""
    match term:
        case m.Range():
            return one_of(*_bounds(telling, term))
        case m.Either(options=(m.Range() as first, m.Range())):
            return one_of(*_relation(telling, "different", first.below or first.above))
        case m.Either(options=options) if all(type(each) in (int, m.Mana) for each in options):
            return listed("is", (f.operand(telling, each) for each in options), is_ordered=True)
    exact = Field("is", f.operand(telling, term))
    return one_of(exact) if type(term) in (int, m.Word) else one_of(exact, *_relation(telling, "equal", term))
