"""Who or what a phrase points to."""

from collections.abc import Iterator
from functools import lru_cache

from cardlex.engine import Node
from cardlex.tables.rows.place import ABILITY_NODES

GROUPS = ("both", "either")
PRONOUNS = ("you", "it", "they")

_POINTS_BACK = (
    "that",
    "the",
    "chosen",
    "exiled",
    "revealed",
    "discarded",
    "sacrificed",
    "returned",
    "milled",
)
_REST = ("previous", "other", "rest")  # "put one here and the other there"
_DONE_BY = {
    "chosen": "choose",
    "exiled": "exile",
    "revealed": "reveal",
    "discarded": "discard",
    "milled": "mill",
}
_CLAUSES = ("event", "condition", "intervening", "effect", "unless", "cost", "option", "item")


def members(node: Node) -> list[Node]:
    """The parts of "A and B" or "A or B", or the node itself."""
    if node.type not in GROUPS:
        return [node]
    return [member for child in node.children("item", "option") for member in members(child)] or [node]


def is_self(node: Node, ability: Node) -> bool:
    """Whether a phrase is, or includes, the card itself."""
    if node.type == "it":
        node = antecedent(node, ability) or node
    return any(member.type == "self" for member in members(node))


def antecedent(node: Node, ability: Node) -> Node | None:
    """The likeliest meaning of "it", "them" or "that creature": the last earlier phrase that fits."""
    if node.type not in ("it", "they") and not _points_back(node):
        return None
    found = None
    for phrase, verb, is_topic in _phrases(ability):
        is_later = found is None or phrase.start > found.start
        if phrase.end <= node.start and is_later and _fits(node, phrase, verb, is_topic):
            found = phrase
    return found


def _points_back(node: Node) -> bool:
    if node.get("reference") in _REST:
        return "among" not in node.fields
    # "The creature with the greatest power" says for itself what it is.
    return node.get("reference") in _POINTS_BACK and not node.parts[1:] and not node.children("with", "that")


def _fits(node: Node, phrase: Node, verb: str, is_topic: bool) -> bool:
    parts = members(phrase)
    if node.type == "it":
        return is_topic and phrase.type != "player" and not _is_plural(phrase)
    if node.type == "they" or node.get("reference") in _REST:
        return is_topic and (phrase.type == "player" or "all" in phrase.fields or _is_plural(phrase))
    if node.type == "player":
        return any(each.type == "player" or each.get("noun") == "any" for each in parts)
    if (done_by := _DONE_BY.get(str(node.get("reference")))) and verb != done_by:
        return False
    wanted = set(node.fields.get("type", ()))
    types = {each for part in parts for kind in part.walk() for each in kind.fields.get("type", ())}
    return any(each.type == "object" for each in parts) and (not wanted or not types or bool(wanted & types))


def _is_plural(phrase: Node) -> bool:
    if phrase.type == "both" or phrase.get("plural"):
        return True
    most = phrase.get("count") or phrase.get("max")
    return most != 1 and bool(most or "min" in phrase.fields)


@lru_cache(maxsize=8)
def _phrases(ability: Node) -> list[tuple[Node, str, bool]]:
    return list(_phrases_under(ability, is_deed=False))


def _phrases_under(node: Node, is_deed: bool) -> Iterator[tuple[Node, str, bool]]:
    """Phrases with their verbs. A topic is a subject, a target or what is acted on, as in "cast a spell"."""
    subject = node.child("subject")
    is_deed = is_deed or (
        subject is not None and subject.type in ("you", "player", "they") and node.type != "control"
    )
    for label, child in node.parts:
        if (
            child.type in ("self", "object", "player", *GROUPS)
            and label not in _CLAUSES
            and not _is_verbs(child)
        ):
            if child.end > child.start and not _points_back(child) and "role" not in child.fields:
                is_topic = (
                    label in ("subject", "for_each")
                    or (label == "object" and is_deed)
                    or "target" in child.fields
                )
                yield child, node.type, is_topic
        elif child.type not in ABILITY_NODES:
            yield from _phrases_under(child, label in ("effect", "cost") or (is_deed and label == "option"))


def _is_verbs(group: Node) -> bool:
    return group.type in GROUPS and members(group)[0].type not in ("self", "object", "player", *PRONOUNS)


def short_name(node: Node, ability: Node) -> str:
    """you, self, each_opponent, target_creature, controller and the like."""
    if node.type in GROUPS and members(node) != [node]:
        joiner = "_and_" if node.type == "both" else "_or_"
        return joiner.join(short_name(member, ability) for member in members(node))
    if node.type == "it" and is_self(node, ability):
        return "self"
    if node.type not in ("player", "object"):
        return node.type
    noun = node.get("role") or node.get("who") or node.get("noun") or node.get("type") or "permanent"
    prefix = "target" if node.get("target") else "each" if node.get("all") else node.get("reference")
    return f"{prefix}_{noun}" if prefix else str(noun)
