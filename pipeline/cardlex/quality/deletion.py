"""Measures whether the meaning holds all that the tree does, by deleting one field at a time."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from cardlex.engine import Node
from cardlex.meaning.passes import understand, understood_lines
from cardlex.syntax.context import Context
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.passages import Passage, read_passage

FLAVOUR = "flavour, which has no rules meaning"
REFERENCE = "words that only tell what a reference points to"
IMPLIED = "what holds whether or not it is said"
JOINER = "a joiner that makes no difference there"


@dataclass
class Deletions:
    tried: int = 0
    excused: Counter[str] = field(default_factory=Counter)  # by reason
    unexplained: list[tuple[str, str]] = field(default_factory=list)  # `type.field`, and the line


def deletions(grammar: OracleGrammar, lines: Iterable[tuple[str, Context]]) -> Deletions:
    """Of these lines, it tries those that are understood by themselves."""
    found = Deletions()
    for text, context in lines:
        passage = read_passage(grammar, [text], context)
        if not (tree := passage.readings[0].tree) or not (whole := _meaning(passage, context)):
            continue
        nodes = tree.walk()
        parents = {child: (label, node) for node in nodes for label, child in node.parts}
        for node in nodes[1:]:
            fields, parts = node.fields, node.parts
            for label in fields.keys() - {"min_level"}:  # the passage has taken that, for all its lines
                node.fields = {name: values for name, values in fields.items() if name != label}
                node.parts = [part for part in parts if part[0] != label]
                is_unchanged = _meaning(passage, context) == whole
                node.fields, node.parts = fields, parts
                found.tried += 1
                if is_unchanged and (reason := _excuse(node, label, parents)):
                    found.excused[reason] += 1
                elif is_unchanged:
                    found.unexplained.append((f"{node.type}.{label}", text))
    return found


def _meaning(passage: Passage, context: Context) -> str | None:
    # Without a field that the grammar always gives, lowering may fail in any way. That is a change too.
    with suppress(LookupError, AttributeError, TypeError, ValueError, StopIteration):
        return understood_lines([passage], understand([passage], context))[0].meaning
    return None


def _excuse(node: Node, label: str, parents: dict[Node, tuple[str, Node]]) -> str | None:
    """Why the field may make no difference. docs/meaning.md lists these."""
    if label in ("ability_word", "flavor_word") or (label == "name" and node.type in ("mode", "result")):
        return FLAVOUR
    if label == "plural" or _is_in_a_reference(node, parents):
        return REFERENCE
    if label in ("joined", "then"):
        return JOINER
    return IMPLIED if _is_implied(node, label, parents) else None


def _is_implied(node: Node, label: str, parents: dict[Node, tuple[str, Node]]) -> bool:
    value = node.get(label)
    who = value.type if isinstance(value, Node) else None
    place, parent = parents[node]
    while parent.type in ("either", "both"):
        place, parent = parents[parent]
    match label:
        case "min":  # "up to two" starts at none
            return value == 0
        case "all" | "count" | "amount":  # "the number of Swamps", "for each 1 life", "is a creature"
            is_counted = place in ("for_each", "term", "is", "as", "quality") or parent.type in (
                "number_of",
                "amount_of",
            )
            return value == 1 and (is_counted or node.type in ("step", "add_mana"))
        case "of":  # "your opponents", "each player's upkeep"
            return (node.type, who) in (("player", "you"), ("step", "player")) or node.get("name") == "total"
        case "chooser" | "controller":  # "sacrifices a land of their choice", "return ... under your control"
            return who in ("they", "you") and bool(
                {node.type, parent.type} & {"sacrifice", "discard", "put", "return"}
            )
        case "zone" | "noun":  # "an artifact permanent on the battlefield", "discard a card from your hand"
            name = value.get("name") if isinstance(value, Node) else value
            return name in ("permanent", "battlefield") or (name, parent.type) == ("hand", "discard")
        case "owner":  # "you have no cards in your hand"
            return who == "you" and node.get("name") == "hand" and _is_under(node, "have", parents)
        case "subject":  # "you have seven cards in your graveyard"
            zone = (thing := node.child("object")) and thing.child("zone")
            return node.type == "have" and who == "you" and bool(zone and "owner" in zone.fields)
        case "each" | "if_able":  # "they each get +1/+1", "must attack if able"
            return True
        case "instead":  # in a replacement
            return node.type == "redirect" or _is_under(node, "replace", parents)
        case "than" | "object":  # "with less power than this creature", "cast this spell only"
            return node.type in ("test", "cast_only")
    return label in ("total", "quoted") and node.type in ("number_of", "amount_of", "keyword")


def _is_under(node: Node, kind: str, parents: dict[Node, tuple[str, Node]]) -> bool:
    return node.type == kind or (node in parents and _is_under(parents[node][1], kind, parents))


def _is_in_a_reference(node: Node, parents: dict[Node, tuple[str, Node]]) -> bool:
    while "reference" not in node.fields and node.type in ("kind", "either") and node in parents:
        node = parents[node][1]
    return "reference" in node.fields
