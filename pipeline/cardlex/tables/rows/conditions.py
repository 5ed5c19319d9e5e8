"""The rows of `conditions`."""

from typing import Any

from cardlex.meaning import model as m
from cardlex.tables.rows import amounts
from cardlex.tables.rows.names import qualifiers, role, short_name
from cardlex.tables.rows.objects import add_objects
from cardlex.tables.rows.place import Place, Row


def add_condition(
    place: Place, term: Any, relation: str, owner: Row, is_negated: bool = False, is_alternative: bool = False
) -> None:
    """A row for each statement in a condition, and the objects that it names if they have none yet."""
    kind = type(term)
    if kind in (m.And, m.Or, m.Not):
        is_choice = kind is (m.And if is_negated else m.Or)
        for each in m.parts(term):
            add_condition(
                place, each, relation, owner, is_negated != (kind is m.Not), is_alternative or is_choice
            )
        return
    draft, text = place.draft, place.wording(term)
    subject = getattr(term, "subject", None)
    row = {
        "relation": relation,
        "test": term.verb
        if kind is m.Happens
        else "able"
        if getattr(term, "is_ability", False)
        else kind.__name__.lower(),
        "subject": None if subject is None else short_name(draft, subject),
        "is_negated": is_negated,
        "is_alternative": is_alternative,
        "is_past": getattr(term, "is_past", False) or _is_an_earlier_cast(term, relation, is_negated),
        "qualifiers": qualifiers(draft, _details(term)),
        "text": text,
    }
    owner = owner | {"condition_id": place.add("conditions", "condition_id", row | owner)}
    add_objects(place, term, owner)
    if kind is m.Compare:
        amounts.add_comparison(place, term, is_negated, owner)
        amounts.add_amount(place, term.value, "value", owner)
    elif kind is m.Happens:
        for thing in amounts.counted_in(term):
            amounts.add_bound_on(place, thing, is_negated, owner, text)
            if type(thing) is m.Compare:
                amounts.add_comparison(place, thing, is_negated, owner)
        amounts.add_amount(place, term.amount, "amount", owner)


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
