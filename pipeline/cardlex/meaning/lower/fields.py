"""Taking fields off a node, and turning those that are left into roles and traits."""

from collections.abc import Sequence
from typing import Any

from cardlex.engine import Node, Value
from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Fields
from cardlex.meaning.lower import operands

# The grammar sets these once for each word or joiner that shows them.
_MAY_REPEAT = frozenset({"joined", "then", "passive", "plural", "each", "tense", "all", "instead"})


def take(draft: Draft, node: Node, fields: Fields, label: str) -> Any:
    """The value of a field that has one at most."""
    values = fields.pop(label, None)
    if values is None:
        return None
    if len(values) > 1 and label not in _MAY_REPEAT:
        draft.report(node, f"{label.replace('_', ' ')} is given twice")
    return values[0]


def take_nodes(fields: Fields, label: str) -> list[Node]:
    return fields.pop(label, [])  # type: ignore[return-value]


def take_operand(draft: Draft, node: Node, fields: Fields, label: str) -> Any:
    if label not in fields:
        return None
    values = fields.pop(label)
    if len(values) == 1:
        return operands.operand(draft, values[0], label, node)
    return several(draft, node, label, values, is_joint=fields.get("joined", [None])[0] == "and")


def several(draft: Draft, node: Node, label: str, values: Sequence[Value], is_joint: bool) -> Any:
    if len(values) == 1:
        return operands.operand(draft, values[0], label, node)
    terms = tuple(operands.operand(draft, value, label, node) for value in values)
    return m.Both(terms) if is_joint else m.Either(terms)


def roles_and_traits(draft: Draft, node: Node, fields: Fields) -> tuple[tuple[m.Role, ...], tuple[str, ...]]:
    if not fields:
        return (), ()
    roles: list[m.Role] = []
    traits: list[str] = []
    declared_roles = draft.vocabulary["roles"]
    joined = take(draft, node, fields, "joined") if "joined" in fields else None
    for label, values in fields.items():
        first = values[0]
        if trait := label if first is True else type(first) is str and _trait(draft, label, first):
            if len(values) > 1:
                take(draft, node, {label: values}, label)
            traits.append(draft.word("traits", trait, node))
        elif label not in declared_roles:
            draft.unlowered(node, f"the model has no place for {label} on {node.type}")
            for value in values:
                if type(value) is Node:
                    roles.append(m.Role(label, operands.operand(draft, value, label, node)))
        elif len(values) > 1 and "either" in declared_roles[label].facts and joined != "and":
            roles.append(m.Role(label, several(draft, node, label, values, is_joint=False)))
        else:
            for value in values:
                roles.append(m.Role(label, operands.operand(draft, value, label, node)))
    if joined == "and_or":
        traits.append("and_or")
    return tuple(roles), tuple(traits)


def _trait(draft: Draft, label: str, word: str) -> str | None:
    """The declared trait, if there is one, that says this field has this word."""
    trait = f"not_{label}" if word == "false" else f"{label}_{word}"
    return trait if trait in draft.vocabulary["traits"] else None


def as_filters(draft: Draft, node: Node, fields: Fields) -> tuple[m.Filter, ...]:
    roles, traits = roles_and_traits(draft, node, fields)
    return (*roles, *map(m.Trait, traits)) if traits else roles
