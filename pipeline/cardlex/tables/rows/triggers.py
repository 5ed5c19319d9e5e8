"""The rows of `triggers`."""

from cardlex.engine import Node
from cardlex.tables.rows.objects import add_again, add_objects, zone_name
from cardlex.tables.rows.place import Place
from cardlex.tables.rows.references import GROUPS, is_self, short_name

# What permanents do is named as the cards say it; what players do keeps the name of the action.
_ACTIVE = {
    "enter": "enters",
    "die": "dies",
    "attack": "attacks",
    "block": "blocks",
    "leave": "leaves",
    "deal_damage": "deals_damage",
    "become_target": "becomes_target",
    "transform": "transforms",
    "did": "reflexive",
}
_PASSIVE = {"deal_damage": "is_dealt_damage", "block": "becomes_blocked", "attack": "is_attacked"}
_FIRST_MAIN_PHASE = ("main_phase", 1)


def _events(node: Node) -> list[Node]:
    """The two events of "it enters or attacks", each with the subject and whatever else they share."""
    options = node.children("item", "option") if node.type in GROUPS else []
    shared = {label: values for label, values in node.fields.items() if label not in ("item", "option")}
    return [each for option in options for each in _events(option.with_fields(**shared | option.fields))] or [
        node
    ]


def event_names(node: Node) -> list[str]:
    return [_name(event) for event in _events(node)]


def _name(event: Node) -> str:
    if event.type == "step":
        is_first_main = (event.get("name"), event.get("ordinal")) == _FIRST_MAIN_PHASE
        return "precombat_main_phase" if is_first_main else str(event.get("name"))
    if event.type == "become" and event.get("state"):
        return f"becomes_{event.get('state')}"
    if event.type == "tap" and event.get("for"):
        return "tapped_for_mana"
    if event.type in ("put", "return") and (zone := zone_name(event.child("to"))):
        return f"put_into_{zone}"
    if event.type == "leave" and (zone := zone_name(event.child("from"))) != "battlefield":
        return f"leaves_{zone}"
    if event.get("negated"):
        return "state"
    if event.get("passive") and event.type in _PASSIVE:
        return _PASSIVE[event.type]
    return (
        "state"
        if event.type in ("be", "have", "control", "there_is", "compare")
        else _ACTIVE.get(event.type, event.type)
    )


def add_triggers(place: Place, trigger: Node, is_delayed: bool) -> None:
    conditions = trigger.children("intervening" if is_delayed else "condition")
    listed: list[Node] = []
    for whole in trigger.children("event"):
        for event in _events(whole):
            subject = event.child("subject")
            is_players = subject is not None and subject.type in ("you", "player", "they")
            concerned = event.children("object" if is_players and not event.get("passive") else "subject")
            trigger_id = place.add(
                "triggers",
                "trigger_id",
                whole,
                event=_name(event),
                is_self=event.type == "chapter" or any(is_self(each, place.ability) for each in concerned),
                player=short_name(subject, place.ability) if subject and is_players else _whose(place, event),
                is_combat=any(
                    each.get("combat") is True for each in (event, *event.children("object", "subject"))
                ),
                is_delayed=is_delayed,
                condition=" and ".join(map(place.words, conditions)) or None,
            )
            owner = {"trigger_id": trigger_id}
            parts = [*event.parts, *(("condition", each) for each in conditions)]
            for label, part in parts:
                if part in listed and label in ("subject", "object"):
                    add_again(place, label, part, owner)
            add_objects(place, [(label, part) for label, part in parts if part not in listed], owner)
            listed += [part for _, part in parts]


def _whose(place: Place, event: Node) -> str | None:
    """Whose step it is: "your upkeep", "combat on your turn", "each end step"."""
    steps = [each for each in event.walk() if each.type == "step"] if event.type == "step" else []
    for step in steps:
        if player := step.child("of"):
            return short_name(player, place.ability)
    return "each_player" if any(step.get("all") for step in steps) else None
