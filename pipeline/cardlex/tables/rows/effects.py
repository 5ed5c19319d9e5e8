"""The rows of `effects`. Each carries what the operators above it say: "may", a condition, a duration."""

import re
from typing import Any, NamedTuple

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft
from cardlex.tables.rows.amounts import add_amount, amount_kind, amount_text
from cardlex.tables.rows.conditions import add_condition
from cardlex.tables.rows.costs import add_costs
from cardlex.tables.rows.effect_columns import action_name, detail_columns
from cardlex.tables.rows.limits import NOT_EFFECTS
from cardlex.tables.rows.names import listed, qualifiers, role, short_name
from cardlex.tables.rows.objects import add_objects, add_participants, amount_of
from cardlex.tables.rows.place import Place, Row, integer
from cardlex.tables.rows.triggers import add_triggers, event_name, events

_LISTS = (m.Then, m.Together, m.Choice)


class Operator(NamedTuple):
    term: Any
    is_otherwise: bool = False


def add_effects(place: Place, term: Any, columns: Row, above: tuple[Operator, ...] = ()) -> None:
    """`columns` has what holds for the whole ability or mode."""
    kind = type(term)
    if kind is m.Do:
        _add_action(place, term, term, columns, above)
    elif kind is m.Rule:
        _add_action(place, term, term.action, columns, above)
    elif kind in _LISTS:
        for each in m.parts(term):
            add_effects(place, each, columns, (*above, Operator(term)) if kind is m.Choice else above)
    elif (
        kind is m.RatherThan
        and str(getattr(term.of, "verb", "")).startswith("pay")
        and not _says_its_cost(term)
    ):
        around = tuple(each.term for each in above)
        add_costs(place, term, "alternative", any(type(each) is m.May for each in around), around)
    elif term is not None and kind is not m.Unlowered:
        if kind is m.Delayed:
            add_triggers(place, term)
        add_effects(place, term.effect, columns, (*above, Operator(term)))
        if kind is m.Unless and term.cost is not None:
            add_costs(place, term.cost, "unless", is_optional=True)
        elif kind in (m.If, m.While):
            add_effects(place, term.otherwise, columns, (*above, Operator(term, is_otherwise=True)))


def _says_its_cost(term: m.RatherThan) -> bool:
    """In "cast it by paying life rather than ...", the casting is an effect and the life is the cost."""
    return role(term.effect, "by_means") is not None


def _add_action(place: Place, whole: Any, action: m.Do, columns: Row, above: tuple[Operator, ...]) -> None:
    if action.verb in NOT_EFFECTS:
        return
    if action.verb == "additional_cost":
        add_costs(place, role(action, "cost"), "additional", around=tuple(each.term for each in above))
        return
    row = columns | _of_operators(place, above, columns["condition"])
    # Each kind of token or counter in a list has its own row.
    listing = role(action, "counters") or (action.object if action.verb == "create_token" else None)
    things = listed(listing) if type(listing) is not m.Sum else []
    if type(listing) is m.Counters and len(listing.kinds) > 1:
        things = [m.Counters((kind,), count=listing.count, filters=listing.filters) for kind in listing.kinds]
    is_choice = len(things) > 1 and type(listing) is not m.Both
    for thing in things or [None]:
        _add(place, whole, action, thing, row | {"is_alternative": row["is_alternative"] or is_choice}, above)
    for cost in (each.value for each in action.roles if each.name == "by_means"):
        add_costs(place, cost, "additional" if "additional" in action.traits else "alternative")


def _add(place: Place, whole: Any, action: m.Do, thing: Any, row: Row, above: tuple[Operator, ...]) -> None:
    draft = place.draft
    amount = amount_of(place, action, thing) if whole is action else None
    details = detail_columns(place, action, thing, is_rule=whole is not action)
    amount = details.pop("amount", amount)
    loops = [each.term.each for each in above if type(each.term) is m.ForEach]
    row |= details
    row["action"] = action_name(draft, whole)
    row["actor"] = None if action.subject is None else short_name(draft, action.subject)
    row["amount"], row["amount_kind"] = None if loops else integer(amount), amount_kind(amount)
    row["amount_text"] = amount_text(place, amount)
    if row["amount_text"] and action.verb in (
        "pump",
        "change_cost",
        "pay_mana",
    ):  # `stats` or `symbols` has the rest
        row["amount_text"] = re.sub(r"^-?\d+ (?=for each)", "", row["amount_text"])
    if loops:
        base = row["amount_text"] or ("" if integer(amount) is None else str(amount))
        row["amount_text"] = " ".join(
            filter(None, [base, *(f"for each {place.wording(each)}" for each in loops)])
        )
        row["amount_kind"] = "count" if type(amount) is int else row["amount_kind"]
    row["is_replacement"] = row["is_replacement"] or (
        action.verb in ("enter", "escape", "redirect") and whole is action
    )
    row["qualifiers"] = qualifiers(draft, (*details["qualifiers"], *_of_operators_left(draft, above)))
    row["text"] = place.wording(whole)
    owner = {"effect_id": place.add("effects", "effect_id", row)}

    _add_around(place, above, owner, before=True)
    is_one_token = thing is not None and action.verb == "create_token"
    shown = m.Do(action.verb, action.subject, thing, roles=action.roles) if is_one_token else action
    add_participants(place, shown, owner, tuple(each for each in action.roles if each.name != "by_means"))
    _add_around(place, above, owner, before=False)
    stats = [
        (name, role(each, name))
        for each in (action, thing, role(action, "is"))
        for name in ("power", "toughness")
    ]
    measured = [
        (name, value) for name, value in (*stats, ("value", role(action, "value"))) if value is not None
    ]
    for part, value in [*measured, *[("amount", amount)] * all(value is not amount for _, value in measured)]:
        add_amount(place, value, part, owner)
    for each in loops:
        add_amount(place, m.Count(each), "times", owner)
    for term, _ in above:
        if type(term) is m.Repeat:
            add_amount(place, term.times, "times", owner)


def _of_operators(place: Place, above: tuple[Operator, ...], intervening: str | None) -> Row:
    row: Row = {"is_optional": False, "is_delayed": False, "is_replacement": False, "is_alternative": False}
    conditions = [intervening]
    for term, is_otherwise in above:
        kind = type(term)
        if kind is m.May:
            row["is_optional"] = True
        elif kind is m.If or kind is m.While:
            conditions.append("otherwise" if is_otherwise else place.wording(term.condition) or "otherwise")
        elif kind is m.Until:
            is_stock = type(term.duration) is m.Lasts
            row["duration"] = term.duration.name if is_stock else place.wording(term.duration)
        elif kind is m.Unless:
            conditions.append(f"unless {place.wording(term)}")
        elif kind is m.Choice:
            row["is_alternative"] = True
        elif kind in (m.Delayed, m.Replace, m.As):
            # What a replacement sets up for later replaces nothing itself.
            row["is_delayed"] |= kind is m.Delayed
            row["is_replacement"], row["replaced_event"] = kind is not m.Delayed, None
            if kind is not m.As and term.condition is not None:
                conditions.append(place.wording(term.condition))
            if kind is not m.Delayed:
                row["replaced_event"] = event_name(place.draft, next(events(term.event)))
            if kind is m.Replace:
                conditions.append(place.wording(term.event))
        elif kind is m.Instead:
            row["is_replacement"] = True
    row["condition"] = " and ".join(filter(None, conditions)) or None
    return row


def _of_operators_left(draft: Draft, above: tuple[Operator, ...]) -> list[Any]:
    """What the operators say that no column holds."""
    durations = [term.duration for term, _ in above if type(term) is m.Until]
    # In "until your next turn, whenever ..., it gets -1/-0 until end of turn", `duration` has the inner one.
    found: list[Any] = [m.Role("until", each) for each in durations[:-1] if type(each) is m.Lasts]
    for term, _ in above:
        kind = type(term)
        if kind is m.During:
            found.append(m.Role("during", term.time))
        elif kind is m.Repeat:
            found.append(m.Role("repeats", term.times))
        elif kind is m.Replace and term.only:
            found.append(f"{term.only}_time")
        elif kind is m.RatherThan or (kind is m.Instead and type(term.of) is not m.Ref):
            found.append(m.Role("instead_of", term.of))
    return found


def _add_around(place: Place, above: tuple[Operator, ...], owner: Row, before: bool) -> None:
    """The conditions above an effect. What comes first in the text gets its rows first."""
    for term, is_otherwise in above:
        kind = type(term)
        if before:
            if kind is m.Have:
                add_objects(place, term.player, owner, "chooser", "subject")
            elif kind is m.Replace or kind is m.As:
                add_condition(place, term.event, "would" if kind is m.Replace else "as", owner)
            elif kind is m.ForEach:
                add_objects(place, term.each, owner, part="each")
        elif kind is m.If or kind is m.While:
            add_condition(place, term.condition, "if" if kind is m.If else "as_long_as", owner, is_otherwise)
        elif kind is m.Replace and term.condition is not None:
            add_condition(place, term.condition, "if", owner)
        elif kind is m.Unless:
            _add_unless(place, term, owner)
        elif kind is m.Until and type(term.duration) is not m.Lasts:
            relation = "until" if type(term.duration) is m.Ends else "for_as_long_as"
            add_condition(place, m.parts(term.duration)[0], relation, owner)
        elif kind in (m.During, m.Repeat, m.Instead, m.RatherThan):
            for each in m.parts(term):
                add_objects(place, None if each is term.effect else each, owner)


def _add_unless(place: Place, term: m.Unless, owner: Row) -> None:
    if term.condition is not None:
        add_condition(place, term.condition, "unless", owner)
        return
    payer = next((each.subject for each in (term.cost, *m.parts(term.cost)) if type(each) is m.Do), None)
    row: Row = {
        "relation": "unless",
        "test": "pay",
        "subject": None if payer is None else short_name(place.draft, payer),
    }
    row |= {"is_negated": False, "is_alternative": False, "is_past": False}
    row |= {"qualifiers": [], "text": place.wording(term)}
    place.add("conditions", "condition_id", row | owner)
