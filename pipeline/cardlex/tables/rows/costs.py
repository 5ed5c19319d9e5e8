"""The rows of `costs`."""

from collections.abc import Iterable

from cardlex.engine import Node
from cardlex.tables.rows.actions import action_name, amount_of
from cardlex.tables.rows.effect_columns import zone_columns
from cardlex.tables.rows.objects import add_objects
from cardlex.tables.rows.place import Place, integer
from cardlex.tables.rows.references import is_self


def add_costs(place: Place, costs: Iterable[Node], role: str, is_optional: bool = False) -> None:
    for cost in costs:
        optional = is_optional or bool(cost.get("optional"))
        if cost.type in ("sequence", "both"):
            add_costs(place, cost.children("effect", "item"), role, optional)
        elif options := cost.children("option"):
            add_costs(place, options, role, is_optional=True)
        elif cost.type == "pay" and "mana" in cost.fields and "life" in cost.fields:
            add_costs(place, [cost.with_fields(life=()), cost.with_fields(mana=())], role, optional)
        else:
            _add(place, cost, role, optional)


def _add(place: Place, cost: Node, role: str, is_optional: bool) -> None:
    cost_id = place.add(
        "costs",
        "cost_id",
        cost,
        role=role,
        action=action_name(cost),
        amount=None if "for_each" in cost.fields else integer(amount_of(cost)),
        mana=cost.get("mana"),
        is_self=cost.type == "change_loyalty"
        or any(is_self(each, place.ability) for each in cost.children("object")),
        is_optional=is_optional,
    )
    origin = zone_columns(place, cost, cost.child("object"), cost.child("from"))["from_zone"]
    add_objects(place, cost.parts, {"cost_id": cost_id}, origin)
