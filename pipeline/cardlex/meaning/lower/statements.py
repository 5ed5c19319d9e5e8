"""Events, conditions and relative clauses."""

from typing import Any

from msgspec.structs import force_setattr, replace

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Fields
from cardlex.meaning.lower import amounts, clauses, operands
from cardlex.meaning.lower import fields as f

_SAME_IN_THE_PAST = ("cast", "put", "put_counter")


def statement(draft: Draft, node: Node, setting: str, role: str = "", shared: Fields | None = None) -> Any:
    scope = draft.scope
    if scope.setting != setting:
        draft.scope = replace(scope, setting=setting)
    term = _statement(draft, node, role, shared or {})
    draft.scope = scope
    return term


def any_of(draft: Draft, nodes: list[Node], setting: str) -> Any:
    if len(nodes) == 1:
        return statement(draft, nodes[0], setting)
    return m.Or(tuple(statement(draft, node, setting) for node in nodes))


def all_of(draft: Draft, nodes: list[Node]) -> Any:
    found = tuple(statement(draft, node, "condition") for node in nodes)
    return None if not found else found[0] if len(found) == 1 else m.And(found)


def _statement(draft: Draft, node: Node, role: str, shared: Fields) -> Any:
    if node.type == "step" or (node.type in ("both", "either") and not operands.is_about_verbs(node)):
        return draft.said_by(node, m.Moment(operands.operand(draft, node, "step", node)))
    fields = shared | node.fields
    fields.pop("as_long_as", None)  # the effect that it governs is a While
    is_negated = fields.pop("negated", None)
    term: Any
    if node.type in ("both", "either"):
        term = _joined(draft, node, role, fields)
    elif node.type == "end_of":
        term = m.Moment(f.take_operand(draft, node, fields, "step"), is_end=True)
    elif node.type in ("did", "able"):
        subject = f.take_operand(draft, node, fields, "subject")
        term = m.Did(draft.reference(node, "did", "did"), subject, is_ability=node.type == "able")
        if who := draft.mention_of(subject):
            draft.mentions[-1].parts["subject"] = who
    elif node.type == "compare":
        term = _comparison(draft, node, fields)
    else:
        term = clauses.clause(draft, node, fields, role, m.Happens)
    if type(term) is not m.Happens:  # which has its mention
        draft.said_by(node, term)
    return draft.said_by(node, m.Not(term)) if is_negated else term


def _joined(draft: Draft, node: Node, role: str, fields: Fields) -> m.And | m.Or:
    members = f.take_nodes(fields, "item") or f.take_nodes(fields, "option")
    fields.pop("joined", None)
    if "subject" in fields and "tense" in members[0].fields:
        # In "you've played a land or cast a spell", the second verb cannot show its tense.
        tense = members[0].fields["tense"]
        members = [
            each.with_fields(tense=tense) if each.type in _SAME_IN_THE_PAST else each for each in members
        ]
    found = tuple(_statement(draft, each, role, fields) for each in members)
    return m.And(found) if node.type == "both" else m.Or(found)


def _comparison(draft: Draft, node: Node, fields: Fields) -> m.Compare:
    value = operands.operand(draft, f.take(draft, node, fields, "subject"), "measured", node)
    bound = f.take_operand(draft, node, fields, "is")
    if bound is None:
        # "As though its power were 2 greater" compares it with what it really is.
        bound = amounts.bound(draft, node, fields, (lambda: value) if "by" in fields else None)
    is_past = bool(fields.pop("tense", None))
    return m.Compare(value, bound, is_past, *f.roles_and_traits(draft, node, fields))


def relative(draft: Draft, node: Node) -> Any:
    """A clause that lacks one of its parts, since the thing described stands for it."""
    described = draft.holder.node.type if draft.holder else ""
    term = statement(draft, node, "relative", "that")
    _fill_gap(term, is_a_thing=described in ("object", "player", "they"))
    return term


def _fill_gap(term: Any, is_a_thing: bool) -> None:
    if isinstance(term, m.And | m.Or | m.Not):
        for each in m.parts(term):
            _fill_gap(each, is_a_thing)
    elif isinstance(term, m.Compare):
        if isinstance(term.value, m.Property) and term.value.of is None:  # "whose power is"
            force_setattr(term.value, "of", m.Gap())
    elif term.subject is None:
        force_setattr(term, "subject", m.Gap())
    elif isinstance(term, m.Happens) and term.subject != m.PlayerOf("controller", m.Gap()):
        is_recipient = term.object is not None or (term.verb in ("deal_damage", "attach") and is_a_thing)
        force_setattr(term, "to" if is_recipient else "object", m.Gap())
