"""Instructions, and the operators around them. The tree has them as fields; the model nests them."""

from itertools import repeat
from operator import attrgetter
from typing import Any

from msgspec.structs import force_setattr, replace

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Fields
from cardlex.meaning.lower import clauses, compounds, operands, statements
from cardlex.meaning.lower import fields as f

_OPERATORS = frozenset(
    {"condition", "unless", "optional", "for_each", "duration", "during", "repeats", "where"}
    | {"instead", "instead_of", "rather_than", "otherwise"}
)
_START = attrgetter("start")


def sentences(draft: Draft, nodes: list[Node], shared: Fields | None = None) -> Any:
    """Several sentences in a row, or None for none."""
    if len(nodes) == 1 and nodes[0].type != "define" and "otherwise" not in nodes[0].fields:
        return effect(draft, nodes[0], shared or {})
    scope = draft.scope
    steps: list[Any] = []
    numbers: list[int] = []
    for node in nodes:
        if node.type == "define":
            continue  # each X is replaced by it
        if len(nodes) > 1:
            draft.sentences += 1
            draft.scope = replace(scope, sentence=draft.sentences)
        if "otherwise" in node.fields:
            _add_otherwise(draft, node, steps, numbers, shared or {})
        else:
            steps.append(effect(draft, node, shared or {}))
            numbers.append(draft.scope.sentence)
    draft.scope = scope
    if len(steps) < 2:
        return steps[0] if steps else None
    paragraph = m.Then(tuple(steps))
    draft.paragraphs.append((paragraph, numbers))
    return paragraph


def _add_otherwise(draft: Draft, node: Node, steps: list[Any], numbers: list[int], shared: Fields) -> None:
    decision = next(filter(None, map(_last_decision, reversed(steps))), None)
    scope = draft.scope
    if decision:
        draft.scope = replace(scope, branch=(*scope.branch, (draft.origin(decision.condition), 1)))
        force_setattr(decision, "otherwise", effect(draft, node, shared))
    else:  # after "you may" or "unless", it is "if you don't"
        declined = m.Not(m.Did(draft.reference(node, "did", "otherwise")))
        draft.scope = replace(scope, branch=(*scope.branch, (node, 0)))
        steps.append(m.If(declined, effect(draft, node, shared)))
        numbers.append(scope.sentence)
    draft.scope = scope


def _last_decision(term: Any) -> m.If | m.While | None:
    if isinstance(term, m.If | m.While):
        return _last_decision(term.otherwise) if term.otherwise else term
    inner = term.steps[-1] if type(term) is m.Then else term.effects[-1] if type(term) is m.Together else None
    inner = inner or getattr(term, "effect", None)
    return _last_decision(inner) if inner else None


def in_setting(draft: Draft, node: Node, setting: str, role: str = "") -> Any:
    """An instruction that is not simply carried out: a cost, or what a rule speaks of."""
    scope, draft.scope = draft.scope, replace(draft.scope, setting=setting)
    term = effect(draft, node, {}, role)
    draft.scope = scope
    return term


def costs(draft: Draft, nodes: list[Node]) -> Any:
    scope, draft.scope = draft.scope, replace(draft.scope, setting="cost")
    found = []
    for node in nodes:
        found.append(effect(draft, node, {}))
    draft.scope = scope
    return None if not found else found[0] if len(found) == 1 else m.Together(tuple(found))


def effect(draft: Draft, node: Node, shared: Fields, role: str = "") -> Any:
    """`shared` has what the sentence says once for several verbs, such as their subject."""
    fields = shared | node.fields
    if node.type in compounds.SPECIAL or "as_though" in fields or "also" in fields:
        compounds.lift_times(node, fields)
        if _OPERATORS.isdisjoint(fields):
            return compounds.core(draft, node, fields, role, [])
    elif _OPERATORS.isdisjoint(fields):
        return clauses.clause(draft, node, fields, role, m.Do)
    return _with_operators(draft, node, fields, role)


def _with_operators(draft: Draft, node: Node, fields: Fields, role: str) -> Any:
    scope = draft.scope
    own: Fields = {}
    for label in _OPERATORS.intersection(fields):
        if label != "during" or type(fields[label][0]) is Node:  # "this turn" is no step
            own[label] = fields.pop(label)
    subject = fields["subject"][0] if "subject" in fields else None
    conditions, counted = f.take_nodes(own, "condition"), f.take_nodes(own, "for_each")
    if node.type == "replace":  # a condition after its event is its own
        fields["condition"] = [each for each in conditions if _follows_the_event(each, node)]
        conditions = [each for each in conditions if each not in fields["condition"]]
    if len(counted) > 1 and len({draft.lines[scope.line][each.start : each.end] for each in counted}) == 1:
        draft.report(node, "the same thing is said twice")
    one = {}
    for label in ("optional", "duration", "repeats", "instead_of", "rather_than"):
        if label in own:
            one[label] = f.take(draft, node, own, label)

    is_optional, is_instead = "optional" in one, "instead" in own or "instead_of" in one
    if conditions or is_instead or is_optional or counted:
        decided_by = [*conditions, node] if is_instead else conditions
        draft.scope = replace(
            scope,
            branch=(*scope.branch, *zip(decided_by, repeat(0))),
            is_optional=scope.is_optional or is_optional,
            is_looped=scope.is_looped or bool(counted),
        )
    # "For each creature, its controller ..." is about each in turn, and multiplies nothing.
    multipliers: list[Node] = []
    loops: list[Node] = []
    for each in counted:
        (loops if _points_back(node, each) else multipliers).append(each)
    term = compounds.core(draft, node, fields, role, multipliers)
    for each in multipliers:
        term = m.ForEach(operands.operand(draft, each, "each", node), term)
    if "repeats" in one:
        term = m.Repeat(term, operands.operand(draft, one["repeats"], "repeats", node))
    if "rather_than" in one:
        term = m.RatherThan(term, operands.operand(draft, one["rather_than"], "rather_than", node))
    if is_optional:
        term = m.May(None if subject is None else operands.operand(draft, subject, "subject", node), term)
    if "instead_of" in one:
        term = m.Instead(term, operands.operand(draft, one["instead_of"], "instead_of", node))
    elif is_instead and node.type != "redirect" and not _is_in_replacement(draft):
        term = m.Instead(term, draft.reference(node, "instead", "instead"))
    draft.scope = scope
    if "duration" in one:
        term = m.Until(term, lower_duration(draft, node, one["duration"]))
        draft.durations.append((term, node, scope))
    for time in own.get("during", ()):
        term = m.During(operands.operand(draft, time, "during", node), term)
    for each in f.take_nodes(own, "unless"):
        term = _unless(draft, term, each)
    for each in sorted(conditions + loops, key=_START, reverse=True) if conditions or loops else ():
        if each in loops:
            term = m.ForEach(operands.operand(draft, each, "each", node), term)
        else:
            wrapper = m.While if "as_long_as" in each.fields else m.If
            term = wrapper(statements.statement(draft, each, "condition"), term)
    return term


def _follows_the_event(condition: Node, replacement: Node) -> bool:
    return any(event.end <= condition.start for event in replacement.children("event"))


def _is_in_replacement(draft: Draft) -> bool:
    return any(node is not None and node.type == "replace" for node, _ in draft.scope.branch)


def _points_back(node: Node, counted: Node) -> bool:
    return any(
        each.start >= counted.end and (each.type in ("it", "they") or "reference" in each.fields)
        for each in node.walk()
    )


def _unless(draft: Draft, term: Any, node: Node) -> m.Unless:
    members = node.children("option", "item") if node.type in ("either", "both") else [node]
    is_cost = all(
        {"tense", "passive", "negated"}.isdisjoint(each.fields)
        and (each.type == "pay" or (each.type in draft.verbs and "cost" in draft.verbs[each.type].facts))
        for each in members
    )
    if is_cost:
        scope, draft.scope = draft.scope, replace(draft.scope, is_optional=True)
        cost = in_setting(draft, node, "cost")
        draft.scope = scope
        return draft.said_by(node, m.Unless(term, cost=cost))
    return draft.said_by(node, m.Unless(term, condition=statements.statement(draft, node, "condition")))


def lower_duration(draft: Draft, node: Node, duration: Any) -> Any:
    if not isinstance(duration, Node):
        return m.Lasts(draft.word("durations", duration, node))
    term: Any
    if condition := duration.child("condition"):
        term = m.AsLongAs(statements.statement(draft, condition, "duration"))
    elif step := duration.child("step"):
        term = m.Ends(m.Moment(operands.operand(draft, step, "until", node), duration.type == "until_end_of"))
    else:
        term = m.Ends(statements.any_of(draft, duration.children("event"), "duration"))
    return draft.said_by(duration, term)
