"""Who or what a phrase points to, in a word or two."""

from collections.abc import Iterator

from cardlex.oracle.rows.place import ABILITY_NODES
from cardlex.parser import Node

GROUPS = ("both", "either")
_PLAYERS = ("you", "player", "they")


def members(node: Node) -> list[Node]:
    """The parts of "A and B" or "A or B", or the node itself."""
    if node.type not in GROUPS:
        return [node]
    return [member for child in node.children("item", "option") for member in members(child)]


def is_self(node: Node, ability: Node) -> bool:
    """Whether a phrase is, or includes, the card itself. "It" is the last thing that the text was about."""
    if node.type == "it":
        earlier = [topic for topic in _topics(ability, is_effect=False) if topic.end <= node.start]
        return bool(earlier) and max(earlier, key=lambda topic: topic.start).type == "self"
    return any(member.type == "self" for member in members(node))


def _topics(node: Node, is_effect: bool) -> Iterator[Node]:
    """Subjects, targets and what is acted on; not things named in passing, as in "blocks a creature"."""
    subject = node.child("subject")
    is_deed = (is_effect or (subject is not None and subject.type in _PLAYERS)) and node.type not in (
        "control",
        "have",
    )
    for label, child in node.parts:
        if child.type in ("self", "object", *GROUPS) and label not in ("event", "condition", "effect"):
            is_topic = label == "subject" or (label == "object" and is_deed) or child.get("target")
            if is_topic and child.end > child.start:
                yield child
        elif child.type not in ABILITY_NODES and label != "cost":
            yield from _topics(child, label == "effect")


def short_name(node: Node, ability: Node) -> str:
    """you, self, each_opponent, target_creature, controller and the like."""
    if node.type in GROUPS:
        joiner = "_and_" if node.type == "both" else "_or_"
        return joiner.join(short_name(member, ability) for member in members(node))
    if node.type == "it" and is_self(node, ability):
        return "self"
    if node.type not in ("player", "object"):
        return node.type
    noun = node.get("role") or node.get("who") or node.get("noun") or node.get("type") or "permanent"
    prefix = "target" if node.get("target") else "each" if node.get("all") else node.get("reference")
    return f"{prefix}_{noun}" if prefix else str(noun)
