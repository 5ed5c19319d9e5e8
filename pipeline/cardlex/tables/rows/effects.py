"""The rows of `effects`. What a sentence says once (a subject, a duration, "may") holds for each verb."""

from typing import NamedTuple

from cardlex.engine import Node, Value
from cardlex.tables.rows.actions import action_name, amount_of
from cardlex.tables.rows.costs import add_costs
from cardlex.tables.rows.effect_columns import detail_columns, zone_columns
from cardlex.tables.rows.objects import add_again, add_objects
from cardlex.tables.rows.place import Place, integer
from cardlex.tables.rows.references import members, short_name
from cardlex.tables.rows.triggers import add_triggers, event_names

_WRAPPERS = frozenset({"sequence", "choice", "cause", "delayed", "replace", "as_it_happens"})
_NOT_EFFECTS = frozenset({"define", "limit_value", "limit_reduction", "cast_only"})
_MODAL_VERBS = frozenset({"cant", "can", "must", "doesnt", "decline"})
_PAST = {
    "counter_spell": "countered",
    "become_target": "targeted",
    "cast": "cast",
    "spend": "spent",
    "put": "put",
    "deal_damage": "dealt_damage",
    "copy": "copied",
    "tap": "tapped",
    "untap": "untapped",
    "equip": "equipped",
    "turn_face_up": "turned_face_up",
    "put_counter": "put",
    "choose": "chosen",
}
_PAYABLE = frozenset(
    {
        "pay",
        "sacrifice",
        "discard",
        "return",
        "exile",
        "tap",
        "reveal",
        "mill",
        "put",
        "remove_counter",
        "put_counter",
        "waterbend",
        "blight",
        "behold",
        "collect_evidence",
        "forage",
    }
)
_INNER = ("effect", "option", "also")


class Scope(NamedTuple):
    unlisted: list[
        tuple[str, Node]
    ]  # parts of the sentence that no row has listed; the next effect takes them
    trigger_event: str | None = None
    mode_no: int | None = None
    subject: Node | None = None
    object: Node | None = None
    origin: Node | None = None
    duration: Value | None = None
    conditions: tuple[str, ...] = ()
    is_optional: bool = False
    is_delayed: bool = False
    is_replacement: bool = False
    replaced_event: str | None = None
    multipliers: tuple[Node, ...] = ()
    definitions: tuple[Node, ...] = ()


def add_effects(place: Place, node: Node, scope: Scope) -> None:
    if node.type in _NOT_EFFECTS:
        return
    if node.type == "additional_cost":
        add_costs(place, node.children("cost"), "additional")
        return
    if any(each.type == "pay" for each in node.children("rather_than")):
        add_costs(place, [node], "alternative")
        return
    if node.get("passive") and (subject := node.child("subject")):
        # "Those tokens are created" has no actor.
        label = "counters" if subject.type == "counters" else "object"
        node = node.with_fields(subject=(), **{label: [*node.fields.get(label, ()), subject]})
    scope = _narrowed(place, node, scope)
    if node.type == "delayed":
        add_triggers(place, node, is_delayed=True)
    elif node.type in _MODAL_VERBS:
        for action in (each for child in node.children("action") for each in _verbs(child)):
            scope.unlisted.extend(action.parts)
            _add(place, node, f"{node.type}_{_verb_name(action)}", scope, action)
    elif node.type not in _WRAPPERS:
        _add(place, node, "must_" + node.type if _is_requirement(node) else action_name(node), scope, node)
    if node.type in _WRAPPERS or node.type in ("villainous_choice", "put"):
        for inner in node.children(*_INNER):
            add_effects(place, inner, scope)
    for unless in node.children("unless"):
        _add_unless_costs(place, unless)
    add_costs(place, node.children("by_means"), "additional" if node.get("additional") else "alternative")


def _is_requirement(node: Node) -> bool:
    return node.type in ("attack", "block") and bool(node.get("if_able"))


def _verbs(node: Node) -> list[Node]:
    return [each.with_fields(passive=[True]) if node.get("passive") else each for each in members(node)]


def _verb_name(action: Node) -> str:
    if action.get("passive") or action.type == "become_target":
        return "be_" + _PAST.get(action.type, action.type.removesuffix("e") + "ed")
    return action_name(action)


def _add_unless_costs(place: Place, condition: Node) -> None:
    deeds = [
        each
        for each in members(condition)
        if each.type in _PAYABLE and not each.get("tense") and not each.get("passive")
    ]
    add_costs(place, deeds, "unless", is_optional=True)


def _narrowed(place: Place, node: Node, scope: Scope) -> Scope:
    conditions = [place.words(each) for each in node.children("condition", "intervening")]
    conditions += ["unless " + place.words(each) for each in node.children("unless")]
    if node.get("otherwise"):
        conditions.append("otherwise")
    if node.type in ("replace", "as_it_happens"):
        scope = scope._replace(replaced_event=event_names(node.children("event")[0])[0], is_replacement=True)
    if node.type == "replace":
        conditions += map(place.words, node.children("event"))
    skipped = (*_INNER, "action", "by_means", *(("event", "intervening") if node.type == "delayed" else ()))
    paid = [each for each in node.children("unless") if any(part.type in _PAYABLE for part in members(each))]
    scope.unlisted.extend(
        (label, child) for label, child in node.parts if label not in skipped and child not in paid
    )
    return scope._replace(
        subject=node.child("subject") or scope.subject,
        object=node.child("object") if node.type in _WRAPPERS else scope.object,
        origin=node.child("from") or scope.origin,
        duration=node.get("duration") or scope.duration,
        conditions=(*scope.conditions, *conditions),
        is_optional=scope.is_optional or bool(node.get("optional")),
        is_delayed=scope.is_delayed or node.type == "delayed",
        is_replacement=scope.is_replacement or "instead" in node.fields,
        multipliers=(*scope.multipliers, *node.children("for_each")),
        definitions=(*scope.definitions, *node.children("where")),
    )


def _add(place: Place, node: Node, action: str, scope: Scope, verb: Node) -> None:
    amount = amount_of(verb) if verb is node else None
    details = detail_columns(verb, bool(scope.multipliers))
    if verb is node:
        details |= zone_columns(place, verb, verb.child("object") or scope.object, scope.origin)
    effect_id = place.add(
        "effects",
        "effect_id",
        node,
        action=action,
        trigger_event=scope.trigger_event,
        actor=short_name(scope.subject, place.ability) if scope.subject else None,
        amount=None if scope.multipliers else integer(amount),
        amount_text=_amount_text(place, amount, scope),
        is_optional=scope.is_optional,
        is_delayed=scope.is_delayed,
        is_replacement=scope.is_replacement or action in ("enter", "escape", "redirect"),
        replaced_event=scope.replaced_event,
        mode_no=scope.mode_no,
        duration=_duration(place, verb, scope.duration),
        condition=" and ".join(scope.conditions) or None,
        **details,
    )
    owner = {"effect_id": effect_id}
    listed = [child for _, child in scope.unlisted]
    for label, shared in (("subject", scope.subject), ("object", scope.object)):
        if shared and shared not in listed:
            add_again(place, label, shared, owner)
    add_objects(
        place, sorted(scope.unlisted, key=lambda part: part[1].start), owner, details.get("from_zone")
    )
    scope.unlisted.clear()


def _amount_text(place: Place, amount: Value | None, scope: Scope) -> str | None:
    words = place.words(amount) if isinstance(amount, Node) else "" if amount is None else str(amount)
    for definition in scope.definitions:
        if definition.get("variable") == amount and (value := definition.child("value")):
            words = place.words(value)
    if scope.multipliers:
        return " ".join(
            filter(None, [words, *(f"for each {place.words(each)}" for each in scope.multipliers)])
        )
    return words if words and type(amount) is not int else None


def _duration(place: Place, verb: Node, duration: Value | None) -> str | None:
    if isinstance(duration, Node):
        return place.words(duration)
    # "Prevent all damage that would be dealt this turn", "can't be blocked this turn except by ..."
    scoped = verb.type == "prevent" or verb.get("passive") or verb.get("as_though")
    parts = [
        verb,
        *(
            that
            for damage in verb.children("object")
            if damage.type == "damage"
            for that in damage.children("that")
        ),
    ]
    if duration is None and scoped and any(each.get("during") == "this_turn" for each in parts):
        return "end_of_turn"
    return None if duration is None else str(duration)
