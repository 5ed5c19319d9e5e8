"""The rows of `amounts` and `comparisons`, and the columns that say what kind of amount a row has."""

from collections.abc import Iterator
from math import prod
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft
from cardlex.tables.rows.names import listed, noun_of, role, short_name
from cardlex.tables.rows.place import Place, integer
from cardlex.tables.rows.qualifiers import qualifiers
from cardlex.tables.rows.records import AmountRow, ComparisonRow, Row

_KINDS: dict[Any, str] = {
    m.Variable: "x",
    m.Count: "count",
    m.Property: "property",
    m.Ref: "property",  # "that number"
    m.ThatMany: "that_many",
    m.Range: "range",
    m.Either: "range",
    m.Every: "all",
}
_OPERATORS = {"min": ">=", "max": "<=", "above": ">", "below": "<"}
_HOLD_FILTERS = frozenset({m.And, m.Or, m.Not, m.That})
_MEASURES = (m.Variable, m.Count, m.Property, m.ThatMany, m.Ref, m.Every)


def amount_kind(amount: Any) -> str | None:
    if amount is None:
        return None
    if type(amount) is int:
        return "fixed"
    if type(amount) is m.Stuff:
        return amount_kind(amount.count)
    if type(amount) is m.Mana and amount.symbols and amount.count is None and "X" not in amount.symbols:
        return "fixed"  # "with mana cost {1}"
    if type(amount) is m.Product and type(amount.factors[0]) is int:
        # "2 life for each Elf" is a count, and "-X" is X.
        inner = amount_kind(amount.factors[1])
        if inner == "count" or abs(amount.factors[0]) == 1:
            return inner
    return _KINDS.get(type(amount), "arithmetic")


def amount_text(place: Place, amount: Any) -> str | None:
    if amount is None or type(amount) is int:
        return None
    if type(amount) is m.Variable:
        return str(amount.name)
    if type(amount) is m.Product and _is_for_each(place, amount):
        base = amount.factors[0]
        return f"{base if type(base) is int else amount_text(place, base)} for each {place.wording(amount)}"
    if type(amount) is m.Product and not place.draft.origin(amount):
        factor, inner = amount.factors[0], amount_text(place, amount.factors[1])
        return inner if factor == -1 else f"{factor} times {inner}"
    if type(amount) is m.ThatMany and not place.draft.origin(amount):
        return "that much"
    return place.wording(amount) or None


def _is_for_each(place: Place, product: m.Product) -> bool:
    node = place.draft.origin(product)
    return node is not None and place.draft.lowered.get((node, "count")) is product.factors[1]


def add_amount(place: Place, amount: Any, part: str) -> None:
    """A row for each thing that an amount measures. Call it after the objects in it have their rows."""
    if amount is None or type(amount) is int or type(amount) is m.Every:
        return
    kind, text = amount_kind(amount), amount_text(place, amount)
    if type(amount) is m.Range:
        _add_bounds(place, part, amount, False, text)
    for measure, factor, divisor, addend in _measures(amount, 1, 1, 0):
        row = place.add_detail(AmountRow)
        row.part, row.amount_kind, row.text = part, kind, text
        row.factor, row.divisor, row.addend = factor, divisor, addend
        row.qualifiers = qualifiers(place.draft, [amount])
        _set_measure(place, row, measure)


def _measures(amount: Any, factor: int, divisor: int, addend: int) -> Iterator[tuple[Any, int, int, int]]:
    kind = type(amount)
    if kind in _MEASURES:
        yield amount, factor, divisor, addend
    elif kind is m.Difference:
        less = integer(amount.minus) or 0
        yield from _measures(amount.of, factor, divisor, addend - less * factor)
        yield from _measures(amount.minus, -factor, divisor, addend + (integer(amount.of) or 0) * factor)
    elif kind is not int:
        addend += factor * sum(each for each in amount.terms if type(each) is int) if kind is m.Sum else 0
        factor *= prod(each for each in amount.factors if type(each) is int) if kind is m.Product else 1
        divisor *= amount.divisor if kind is m.Fraction else 1
        for each in m.parts(amount):
            yield from _measures(each, factor, divisor, addend)


def _set_measure(place: Place, row: Row, measure: Any) -> None:
    draft = place.draft
    thing: Any = measure.of if type(measure) in (m.Count, m.Property, m.ThatMany) else None
    row.measure_kind = amount_kind(measure)
    if thing or type(measure) is m.Property:
        row.measures = _name(draft, measure if type(measure) is m.Property else thing)
    if type(thing) in (m.Property, m.Counters):
        thing = next(
            (each.value for each in thing.filters if type(each) is m.Role), getattr(thing, "of", None)
        )
    elif thing is None and type(measure) is m.Property:
        thing = next((each.value for each in measure.filters if type(each) is m.Role), None)
    mentions = map(draft.mention_of, listed(thing))
    ids = (place.sheet.object_ids.get(each) for each in mentions if each)
    row.object_id = next((each for each in ids if each is not None), None)


def _name(draft: Draft, term: Any) -> str:
    """What is counted or measured: creature, card, power, +1/+1, damage."""
    mention = draft.mention_of(term)
    meant = mention.entity if mention else None
    term = meant.term if meant else term
    if type(term) in (m.Property, m.Zone):
        return "_or_".join(term.names)
    if type(term) is m.Counters:
        return "counter"
    if type(term) is m.Variable:
        return "x"
    if type(term) is m.Count:
        return _name(draft, term.of)
    if type(term) in (m.Do, m.Happens):
        return str(term.verb)
    if meant and type(term) in (m.Objects, m.Players, m.Rest):
        return noun_of(draft, meant)
    return str(term.name) if type(term) is m.Stuff else short_name(draft, term)


def add_comparisons(place: Place, filters: Any, object_id: int, is_negated: bool = False) -> None:
    """The bounds in a description, such as "with power 2 or less"."""
    for each in filters:
        if type(each) is m.Compare:
            add_comparison(place, each, is_negated, object_id)
        elif type(each) in _HOLD_FILTERS:
            add_comparisons(place, m.parts(each), object_id, is_negated != (type(each) is m.Not))


def add_comparison(place: Place, compare: m.Compare, is_negated: bool, object_id: int | None = None) -> None:
    value = compare.value
    name = (
        _name(place.draft, value.of if type(value) is m.Count else value)
        if isinstance(value, m.Term)
        else "number"
    )
    if m.Trait("total") in getattr(value, "filters", ()):
        name = f"total_{name}"
    _add_bounds(place, name, compare.bound, is_negated, place.wording(compare), object_id)


def counted_in(statement: m.Happens) -> list[Any]:
    things = listed(statement.subject) + listed(statement.object)
    if statement.roles:
        things += listed(role(statement, "counters")) + listed(role(statement, "with"))
    return things


def add_bound_on(place: Place, thing: Any, is_negated: bool, said_in: Any) -> None:
    """How many a condition or trigger asks for: "three or more artifacts", "no cards in hand"."""
    count = getattr(thing, "count", None)
    if type(count) is m.Range or (type(count) is int and count != 1):
        is_exact = count == 0 or m.Trait("exactly") in thing.filters or type(thing) is m.Stuff
        bound = m.Range(min=count) if type(count) is int and not is_exact else count
        if type(bound) is m.Range and bound.min is not None and m.Trait("compared_more") in thing.filters:
            # "At least 7 life more than your starting life total" is no fixed number.
            bound = m.Range(min=m.Sum((role(thing, "than"), bound.min)))
        object_id = (
            place.sheet.object_ids.get(mention) if (mention := place.draft.mention_of(thing)) else None
        )
        name = "count" if type(thing) in (m.Objects, m.Players) else _name(place.draft, thing)
        if name in ("mana_value", "power", "toughness"):  # "five or more mana values among cards"
            name = f"distinct_{name}"
        _add_bounds(place, name, bound, is_negated, place.wording(said_in), object_id)


def _add_bounds(
    place: Place, name: str, bound: Any, is_negated: bool, text: str | None, object_id: int | None = None
) -> None:
    mark = "alternative" if type(bound) is m.Either else None  # "mana value 2 or 3"
    for each in listed(bound):
        limits = (
            [(_OPERATORS[key], getattr(each, key)) for key in _OPERATORS]
            if type(each) is m.Range
            else [("=", each)]
        )
        for operator, limit in limits:
            if limit is not None:
                row = place.add_detail(ComparisonRow)
                row.property, row.operator, row.value = name, operator, integer(limit)
                row.object_id, row.is_negated, row.text = object_id, is_negated, text
                row.amount_kind = amount_kind(limit)
                row.qualifiers = qualifiers(place.draft, (None if type(limit) is int else limit, mark))
