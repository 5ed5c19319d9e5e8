"""The rows of `costs`."""

from typing import Any

from cardlex.meaning import model as m
from cardlex.tables.rows.amounts import add_amount, amount_kind
from cardlex.tables.rows.conditions import add_condition
from cardlex.tables.rows.names import is_self, listed, qualifiers, role, zone_name
from cardlex.tables.rows.objects import add_objects, add_participants, amount_of
from cardlex.tables.rows.place import Place, integer


def add_costs(
    place: Place, cost: Any, role_name: str, is_optional: bool = False, around: tuple[Any, ...] = ()
) -> None:
    """`around` has the operators that the cost stands under."""
    kind = type(cost)
    if kind is m.Do:
        _add(place, cost, role_name, is_optional, around)
    elif kind in (m.Then, m.Together, m.Choice):
        for each in m.parts(cost):
            add_costs(place, each, role_name, is_optional or kind is m.Choice, around)
    elif kind is m.Rule:
        _add(place, cost.action, role_name, is_optional, around)
    elif (inner := getattr(cost, "effect", None)) is not None:
        add_costs(place, inner, role_name, is_optional or kind is m.May, (*around, cost))


def _add(place: Place, cost: m.Do, role_name: str, is_optional: bool, around: tuple[Any, ...]) -> None:
    draft = place.draft
    is_mana = type(cost.object) is m.Mana
    amount = (
        cost.object.count
        if type(cost.object) is m.Mana and cost.verb != "add_mana"
        else amount_of(place, cost)
    )
    is_repeated = any(type(each) in (m.ForEach, m.Repeat) for each in around)
    kinds = [kind for each in listed(role(cost, "counters")) for kind in getattr(each, "kinds", ())]
    rest = [each for each in cost.roles if each.name != "from"]
    rest += [m.Role("object", cost.object)] if isinstance(cost.object, m.Stuff | m.Property) else []
    if (position := role(cost.to, "position")) is not None:
        rest.append(m.Role("position", position))
    row = {
        "role": role_name,
        "action": cost.verb,
        "amount": None if is_repeated else integer(amount),
        "amount_kind": "count" if is_repeated else amount_kind(amount),
        "mana": getattr(cost.object, "symbols", None) or None if is_mana else None,
        "is_self": cost.verb == "change_loyalty" or is_self(draft, cost.object),
        "is_optional": is_optional,
        "from_zone": zone_name(cost.from_zones),
        "to_zone": zone_name(cost.to_zones),
        "counter": kinds[0] if kinds else None,
        "qualifiers": qualifiers(draft, (*rest, *cost.traits)),
        "text": place.wording(cost),
    }
    owner = {"cost_id": place.add("costs", "cost_id", row)}
    add_participants(place, cost, owner)
    add_amount(place, amount, "amount", owner)
    add_amount(place, role(cost.object, "x"), "x", owner)
    for each in around:
        if type(each) in (m.If, m.While):
            add_condition(place, each.condition, "if", owner)
        elif type(each) is m.ForEach:
            add_objects(place, each.each, owner)
            add_amount(place, m.Count(each.each), "times", owner)
        elif type(each) is m.RatherThan:
            add_objects(place, each.of, owner)
