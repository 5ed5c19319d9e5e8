"""Numbers, bounds and arithmetic."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import force_setattr, replace

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Fields
from cardlex.meaning.lower import fields as f
from cardlex.meaning.lower import operands

_BOUNDS = ("min", "max", "above", "below")
_BOUND_OF_RELATION = {"less": "below", "greater": "above", "at_most": "max", "at_least": "min"}
_BOUNDING = frozenset({*_BOUNDS, "relation"})
_SAYS_HOW_MANY = _BOUNDING | {"all"}
_COUNTS = ("amount", "energy", "tickets", "count", "number")
IN_A_CLAUSE = _SAYS_HOW_MANY | {*_COUNTS, "reference"}  # the fields that can give a verb its amount


def quantity(draft: Draft, node: Node, fields: Fields, label: str) -> Any:
    """How many or how much, from the field `label` or from bounds; None if the node does not say."""
    if label in fields:
        fields.pop("all", None)  # "each of the two"
        exact = f.take_operand(draft, node, fields, label)
        return _range(min=exact) if fields.pop("at_least", None) else exact
    if _SAYS_HOW_MANY.isdisjoint(fields):
        return None
    if not _BOUNDING.isdisjoint(fields) and (found := bound(draft, node, fields)):
        return found
    if not fields.pop("all", None):
        return None
    spared = f.take_operand(draft, node, fields, "all_but")
    return m.Every() if spared is None else m.Difference(m.Every(), spared)


def of_clause(draft: Draft, node: Node, fields: Fields) -> Any:
    for label in _COUNTS:
        if label in fields:
            break
    amount = quantity(draft, node, fields, label)
    if fields.get("reference") == ["that"]:  # "deals double that damage"
        del fields["reference"]
        amount = m.ThatMany(draft.reference(node, "amount", "amount"))
    if amount is not None and "factor" in fields:
        amount = m.Product((f.take_operand(draft, node, fields, "factor"), amount))
    if type(amount) is m.Fraction and "rounded" in fields:
        force_setattr(amount, "rounded", f.take(draft, node, fields, "rounded"))
    return amount


def bound(draft: Draft, node: Node, fields: Fields, compared: Callable[[], Any] | None = None) -> Any:
    """ "2 or less", "greater than its power". `compared` gives what a bare "greater" compares with."""
    relation = f.take(draft, node, fields, "relation")
    if relation is None:
        limits = {label: f.take_operand(draft, node, fields, label) for label in _BOUNDS if label in fields}
        return _range(**limits) if limits else None
    if "than" in fields:
        other = f.take_operand(draft, node, fields, "than")
    else:
        other = compared() if compared else m.ThatMany(draft.reference(node, "than", "amount"))
    if type(fields.get("by", [None])[0]) is int:  # "at least 10 greater than"
        margin = f.take(draft, node, fields, "by")
        other = m.Sum((other, margin if relation == "greater" else -margin))
        relation = (
            {"greater": "at_least", "less": "at_most"}[relation] if fields.pop("at_least", 0) else "equal"
        )
    if relation == "different":
        return m.Either((m.Range(below=other), m.Range(above=other)))
    return other if relation == "equal" else _range(**{_BOUND_OF_RELATION[relation]: other})


def _range(**limits: Any) -> m.Range:
    """ "More than two" is "three or more", and "up to two" is "two or fewer"."""
    if type(limits.get("above")) is int:
        limits["min"] = limits.pop("above") + 1
    if type(limits.get("below")) is int:
        limits["max"] = limits.pop("below") - 1
    if limits.get("min") == 0:
        del limits["min"]
    return m.Range(**limits)


def variable(draft: Draft, node: Node, name: str) -> Any:
    """The value that the text gives X or, failing that, the variable itself."""
    line = draft.scope.line
    found = [(at, each) for at, each in draft.definitions if each.get("variable") == name]
    later = [(at, each) for at, each in found if at == line and each.end >= node.start]
    if not found:
        mention = draft.begin(node, "variable")
        draft.variables.append(mention)
        return draft.finish(mention, m.Variable(name))  # type: ignore[arg-type]
    at, definition = later[0] if later else found[-1]
    if definition not in draft.lowered:
        scope, draft.scope = draft.scope, replace(draft.scope, line=at)
        draft.lowered[definition] = m.Variable(name)  # type: ignore[arg-type]  # in case it speaks of itself
        draft.lowered[definition] = _defined(draft, definition)
        draft.scope = scope
    return draft.lowered[definition]


def _defined(draft: Draft, node: Node) -> Any:
    fields = node.fields.copy()
    del fields["variable"]
    value = f.take_operand(draft, node, fields, "value") if "value" in fields else bound(draft, node, fields)
    if not fields:
        return draft.said_by(node, value) if type(value) is m.Range else value
    # "..., where X is its power as you activate this ability"
    return draft.said_by(node, m.Stuff("number", count=value, filters=f.as_filters(draft, node, fields)))


def times_each(draft: Draft, base: Any, counted: Node) -> Any:
    """So much "for each" of something."""
    return base if base == 0 else draft.said_by(counted, m.Product((base, count_of(draft, counted))))


def count_of(draft: Draft, counted: Node) -> Any:
    key = (counted, "count")
    if key not in draft.lowered:
        if counted.type == "sum":
            draft.lowered[key] = m.Sum(tuple(count_of(draft, each) for each in counted.children("term")))
        elif "short_of" in counted.fields:  # "for each card fewer than three in their hand"
            full = operands.operand(draft, counted.fields["short_of"][0], "amount", counted)
            draft.lowered[key] = m.Difference(full, count_of(draft, counted.with_fields(short_of=())))
        else:
            draft.lowered[key] = _counted(operands.operand(draft, counted, "counted", counted))
    return draft.lowered[key]


def _counted(term: Any) -> m.Count:
    return term if type(term) is m.Count else m.Count(term)


def _number_of(draft: Draft, node: Node, fields: Fields) -> Any:
    fields.pop("total", None)
    counted = _counted(operands.operand(draft, f.take(draft, node, fields, "of"), "counted", node))
    if extreme := f.take(draft, node, fields, "extreme"):
        return m.Property(("value",), counted, filters=(m.Most(extreme),))
    return counted


def _times_done(draft: Draft, node: Node, fields: Fields) -> Any:
    times = m.Count(f.take_operand(draft, node, fields, "of"))
    beyond = f.take(draft, node, fields, "beyond")
    return m.Count(m.Difference(times, beyond)) if beyond else times


def _sum(draft: Draft, node: Node, fields: Fields) -> Any:
    return m.Sum(tuple(operands.operand(draft, each, "amount", node) for each in fields.pop("term")))


def _times(draft: Draft, node: Node, fields: Fields) -> Any:
    if "of" not in fields:
        return bound(draft, node, fields)
    base = f.take_operand(draft, node, fields, "of")
    if counted := f.take(draft, node, fields, "for_each"):
        return times_each(draft, base, counted)
    return m.Product((f.take_operand(draft, node, fields, "factor"), base))


def _difference(draft: Draft, node: Node, fields: Fields) -> Any:
    if "from" in fields:
        return m.Difference(*(f.take_operand(draft, node, fields, label) for label in ("from", "take")))
    if "of" in fields:
        return m.Property(("difference",), f.several(draft, node, "of", fields.pop("of"), is_joint=True))
    return m.Property(("difference",), draft.reference(node, "of", "comparison"))


def _fraction(draft: Draft, node: Node, fields: Fields) -> Any:
    whole = f.take_operand(draft, node, fields, "of")
    if type(whole) is m.Zone:
        whole = m.Count(whole)
    divisor = f.take(draft, node, fields, "fraction") or 2
    return m.Fraction(m.Every() if whole is None else whole, divisor, f.take(draft, node, fields, "rounded"))


def _greatest(draft: Draft, node: Node, fields: Fields) -> Any:
    return m.Greatest(tuple(operands.operand(draft, each, "amount", node) for each in fields.pop("option")))


def _that_many(draft: Draft, node: Node, fields: Fields) -> Any:
    return m.ThatMany(draft.reference(node, "amount", "amount"))


def _bounded(draft: Draft, node: Node, fields: Fields) -> Any:
    return quantity(draft, node, fields, "count")


def _whole(lower: Callable[[Draft, Node, Fields], Any]) -> Callable[[Draft, Node, str], Any]:
    def lower_all_of_it(draft: Draft, node: Node, role: str) -> Any:
        fields = node.fields.copy()
        term = lower(draft, node, fields)
        for label in fields:
            draft.unlowered(node, f"the model has no place for {label} on {node.type}")
        return draft.said_by(node, term) if isinstance(term, m.Term) and not draft.origin(term) else term

    return lower_all_of_it


LOWER = {
    "number_of": _whole(_number_of),
    "amount_of": _whole(_number_of),
    "times_done": _whole(_times_done),
    "sum": _whole(_sum),
    "times": _whole(_times),
    "difference": _whole(_difference),
    "half": _whole(_fraction),
    "fraction": _whole(_fraction),
    "greatest": _whole(_greatest),
    "that_many": _whole(_that_many),
    "amount": _whole(_bounded),
    "margin": _whole(_bounded),
}
