"""Finds the right lowering for a field's value."""

from typing import Any

from cardlex.engine import Node, Value
from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft
from cardlex.meaning.lower import abilities, amounts, effects, filters, phrases, statements

_ABILITIES = frozenset({"keyword", "spell", "static", "activated", "triggered"})
_GROUPS = frozenset({"both", "either", "choice"})


def operand(draft: Draft, value: Value, role: str, node: Node) -> Any:
    """`node` holds the value, and is the place of any problem with a plain one."""
    if type(value) is not Node:
        return value if type(value) is int else _word(draft, str(value), role, node)
    if value in draft.lowered:
        term = draft.lowered[value]
        if draft.holder and (mention := draft.mention_of(term)):
            draft.holder.parts.setdefault(role, mention)
        return term
    lower = phrases.LOWER.get(value.type) or amounts.LOWER.get(value.type, _lower_other)
    term = draft.lowered[value] = lower(draft, value, role)
    return term


def _lower_other(draft: Draft, node: Node, role: str) -> Any:
    """What is neither a phrase nor an amount."""
    if node.type in _ABILITIES:
        return abilities.inner_ability(draft, node, role)
    if node.type == "test":
        return filters.test(draft, node)
    if node.type == "most":
        return filters.most(draft, node)
    if node.type in _GROUPS and not is_about_verbs(node):
        return phrases.group(draft, node, role)
    declared = draft.vocabulary["roles"].get(role)
    if declared and (setting := declared.facts.get("holds")):
        return effects.in_setting(draft, node, setting, role)
    return statements.statement(
        draft, node, "relative" if draft.scope.setting == "relative" else "condition", role
    )


def is_about_verbs(node: Node) -> bool:
    while node.type in _GROUPS and (members := node.children("item", "option")):
        node = members[0]
    return not (
        node.type in phrases.LOWER
        or node.type in amounts.LOWER
        or node.type in _ABILITIES
        or node.type in ("test", "most", *_GROUPS)
    )


def _word(draft: Draft, word: str, role: str, node: Node) -> Any:
    declared = draft.vocabulary["roles"].get(role)
    if declared and "name" in declared.facts:
        return m.Named(word)
    if word[0] == "{" and word != "{T}":
        return phrases.symbols(draft, node, word)
    if word.lstrip("-") in ("X", "Y"):
        value = amounts.variable(draft, node, word[-1])
        return m.Product((-1, value)) if word[0] == "-" else value
    if word in draft.vocabulary["words"]:
        return m.Word(word)
    if word in draft.vocabulary["steps"]:
        return m.Step(word)
    if word in draft.vocabulary["properties"]:
        return m.Property((word,))
    if quality := filters.quality(draft, word):
        return m.Kind(filters=(quality,))
    return draft.unlowered(node, f"'{word}' is not among the declared words")
