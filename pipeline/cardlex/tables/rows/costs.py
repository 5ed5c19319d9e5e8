"""The rows of `costs`."""

from typing import Any

from msgspec.structs import replace

from cardlex.meaning import model as m
from cardlex.tables.rows.amounts import add_amount, amount_kind
from cardlex.tables.rows.conditions import add_condition
from cardlex.tables.rows.names import is_self, listed, role, zone_name
from cardlex.tables.rows.objects import add_objects, add_participants, amount_of
from cardlex.tables.rows.place import Place, integer
from cardlex.tables.rows.qualifiers import qualifiers
from cardlex.tables.rows.records import CostRow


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
    draft, paid = place.draft, cost.object
    amount = paid.count if type(paid) is m.Mana and cost.verb != "add_mana" else amount_of(place, cost)
    row = place.add(CostRow)
    row.role, row.action, row.is_optional = role_name, cost.verb, is_optional
    row.is_self = cost.verb == "change_loyalty" or is_self(draft, paid)
    row.text = place.wording(cost)
    if around and any(type(each) in (m.ForEach, m.Repeat) for each in around):
        row.amount_kind = "count"
    elif amount is not None:
        row.amount, row.amount_kind = integer(amount), amount_kind(amount)
    if cost.from_zones or cost.to_zones:
        row.from_zone, row.to_zone = zone_name(cost.from_zones), zone_name(cost.to_zones)
    rest: list[Any] = list(cost.traits)
    if cost.roles:
        rest += [each for each in cost.roles if each.name != "from"]
        kinds = [kind for each in listed(role(cost, "counters")) for kind in getattr(each, "kinds", ())]
        row.counter = kinds[0] if kinds else None
    if type(paid) is m.Mana:
        row.mana = paid.symbols or None
    elif type(paid) is m.Stuff or type(paid) is m.Property:
        rest.append(m.Role("object", paid))
    if cost.to and (position := role(cost.to, "position")) is not None:
        rest.append(m.Role("position", position))
    if rest:
        row.qualifiers = qualifiers(draft, rest)

    place = replace(place, cost_id=row.cost_id)
    add_participants(place, cost, cost.roles)
    add_amount(place, amount, "amount")
    add_amount(place, role(paid, "x"), "x")
    for each in around:
        if type(each) in (m.If, m.While):
            add_condition(place, each.condition, "if")
        elif type(each) is m.ForEach:
            add_objects(place, each.each)
            add_amount(place, m.Count(each.each), "times")
        elif type(each) is m.RatherThan:
            add_objects(place, each.of)
