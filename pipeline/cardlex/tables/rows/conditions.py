"""The rows of `conditions`."""

from typing import Any

from msgspec.structs import replace

from cardlex.meaning import model as m
from cardlex.tables.rows import amounts
from cardlex.tables.rows.names import role, short_name
from cardlex.tables.rows.objects import add_objects
from cardlex.tables.rows.place import Place
from cardlex.tables.rows.qualifiers import qualifiers
from cardlex.tables.rows.records import ConditionRow, Row


def add_condition(
    place: Place, term: Any, relation: str, is_negated: bool = False, is_alternative: bool = False
) -> None:
    """A row for each statement in a condition, and the objects that it names if they have none yet."""
    kind = type(term)
    if kind in (m.And, m.Or, m.Not):
        is_choice = kind is (m.And if is_negated else m.Or)
        for each in m.parts(term):
            add_condition(place, each, relation, is_negated != (kind is m.Not), is_alternative or is_choice)
        return
    test = (
        term.verb
        if kind is m.Happens
        else "able"
        if getattr(term, "is_ability", False)
        else kind.__name__.lower()
    )
    row = _add(place, term, relation, test, getattr(term, "subject", None))
    row.is_negated, row.is_alternative = is_negated, is_alternative
    row.is_past = getattr(term, "is_past", False) or _is_an_earlier_cast(term, relation, is_negated)
    row.qualifiers = qualifiers(place.draft, _details(term))
    place = replace(place, condition_id=row.condition_id)
    add_objects(place, term)
    if kind is m.Compare:
        amounts.add_comparison(place, term, is_negated)
        amounts.add_amount(place, term.value, "value")
    elif kind is m.Happens:
        for thing in amounts.counted_in(term):
            amounts.add_bound_on(place, thing, is_negated, term)
            if type(thing) is m.Compare:
                amounts.add_comparison(place, thing, is_negated)
        amounts.add_amount(place, term.amount, "amount")


def add_unless(place: Place, term: m.Unless) -> None:
    if term.condition is not None:
        add_condition(place, term.condition, "unless")
    else:
        payer = next((each.subject for each in (term.cost, *m.parts(term.cost)) if type(each) is m.Do), None)
        _add(place, term, "unless", "pay", payer)


def _add(place: Place, term: Any, relation: str, test: str, subject: Any) -> Row:
    row = place.add(ConditionRow)
    row.cost_id, row.trigger_id, row.effect_id = place.cost_id, place.trigger_id, place.effect_id
    row.relation, row.test, row.text = relation, test, place.wording(term)
    row.subject = None if subject is None else short_name(place.draft, subject)
    return row


def _is_an_earlier_cast(term: Any, relation: str, is_negated: bool) -> bool:
    """The verb of "if you cast it from your hand" does not show its tense, as "don't" and "didn't" do."""
    if type(term) is not m.Happens or term.verb != "cast" or relation not in ("if", "intervening", "unless"):
        return False
    is_plain = not is_negated and not term.is_passive and not term.mood and role(term, "this_way") is None
    return is_plain and type(term.object) in (m.This, m.Ref)


def _details(term: Any) -> list[Any]:
    if type(term) is m.Happens:
        own = [
            m.Role(name, value)
            for name in ("object", "to", "amount")
            if (value := getattr(term, name)) is not None
        ]
        is_plain = type(term.subject) in (m.You, m.This, m.Objects, m.Players, m.Ref, m.Host, m.PlayerOf)
        own += [] if is_plain or term.subject is None else [m.Role("subject", term.subject)]
        return [*own, *term.roles, *term.traits, *["passive"] * term.is_passive, *filter(None, [term.mood])]
    if type(term) is m.Compare:
        return [term.value, *term.roles, *term.traits]
    return [term.of] if type(term) is m.Did else m.parts(term)
