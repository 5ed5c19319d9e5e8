"""The rows of `triggers`."""

from collections.abc import Iterator

from cardlex.oracle.rows.objects import add_again, add_objects, zone_name
from cardlex.oracle.rows.place import Place
from cardlex.oracle.rows.references import GROUPS, is_self, short_name
from cardlex.parser import Node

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


def _events(node: Node, subject: Node | None = None) -> Iterator[tuple[Node, Node | None]]:
    subject = node.child("subject") or subject
    if node.type in GROUPS:
        for member in node.children("item", "option"):
            yield from _events(member, subject)
    else:
        yield node, subject


def event_names(node: Node) -> list[str]:
    return [_name(event, subject) for event, subject in _events(node)]


def _name(event: Node, subject: Node | None) -> str:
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
    conditions = trigger.children("condition")
    seen: list[Node] = []
    for event, subject in (each for node in trigger.children("event") for each in _events(node)):
        is_players = subject is not None and subject.type in ("you", "player", "they")
        step_of = next(
            (each.child("of") or each for each in reversed(event.walk()) if each.type == "step"), None
        )
        player = subject if is_players else step_of if event.type == "step" else None
        concerned = event.children("object") if is_players else [subject] if subject else []
        trigger_id = place.add(
            "triggers",
            "trigger_id",
            event,
            event=_name(event, subject),
            is_self=event.type == "chapter" or any(is_self(each, place.ability) for each in concerned),
            player=_player(place, player),
            is_combat=event.type == "deal_damage"
            and any(each.get("combat") is True for each in [event, *event.children("object", "subject")]),
            is_delayed=is_delayed,
            condition=" and ".join(map(place.words, conditions)) or None,
        )
        owner = {"trigger_id": trigger_id}
        parts = [(label, child) for label, child in event.parts if label != "subject"]
        if subject in seen and subject:
            add_again(place, "subject", subject, owner)
        elif subject:
            parts.insert(0, ("subject", subject))
        add_objects(place, [*parts, *(("condition", each) for each in conditions if not seen)], owner)
        seen.append(subject or event)


def _player(place: Place, node: Node | None) -> str | None:
    if node is None:
        return None
    if node.type == "step":
        return "each_player" if node.get("all") else None
    return short_name(node, place.ability)
