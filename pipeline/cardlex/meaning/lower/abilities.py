"""Whole abilities, with their modes and limits."""

from typing import Any

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Fields, Scope
from cardlex.meaning.lower import amounts, effects, operands, statements
from cardlex.meaning.lower import fields as f
from cardlex.syntax.passages import Ability

_NO_RULES_MEANING = ("ability_word", "flavor_word", "quoted")
_CLASSES = {
    "keyword": m.Keyword,
    "spell": m.Spell,
    "static": m.Static,
    "activated": m.Activated,
    "triggered": m.Triggered,
}


def lower(draft: Draft, ability: Ability) -> None:
    number, node = len(draft.abilities), ability.node
    draft.scope, draft.definitions = Scope(number, ability.line), []
    outer = _add_definitions(draft, node)
    own = _ability(draft, node)
    if ability.modes:
        own["modes"] = _modes(draft, ability)
    _drop_definitions(draft, outer)
    if ability.min_level is not None:
        own["level"] = m.Range(min=ability.min_level, max=ability.max_level)
    draft.abilities.append((ability, _built(draft, node, own)))
    # A spell's later lines, and an "instead" line, go on from the lines above.
    if node.type == "spell" or (
        node.type == "static" and (draft.is_spell or "instead" in draft.lines[ability.line])
    ):
        draft.continuing.add(number)


def _modes(draft: Draft, ability: Ability) -> tuple[m.Mode, ...]:
    scope, modes = draft.scope, []
    for arm, (line, node) in enumerate(ability.modes):
        draft.sentences += 1
        draft.scope = Scope(scope.ability, line, sentence=draft.sentences, branch=((ability.node, arm),))
        header = _add_definitions(draft, node)
        modes.append(_mode(draft, node))
        _drop_definitions(draft, header)
    draft.scope = scope
    return tuple(modes)


def inner_ability(draft: Draft, node: Node, role: str) -> Any:
    """An ability that text grants or names. One in quotation marks has references of its own."""
    if node.type == "keyword":
        return _built(draft, node, _ability(draft, node))
    scope, holder = draft.scope, draft.holder
    is_quoted = role != "mode"
    draft.scope = Scope(
        scope.ability, scope.line, node if is_quoted else scope.quote, scope.sentence, "effect", scope.branch
    )
    draft.holder = None
    outer = _add_definitions(draft, node)
    term = _built(draft, node, _ability(draft, node))
    _drop_definitions(draft, outer)
    draft.scope, draft.holder = scope, holder
    return term


def _built(draft: Draft, node: Node, own: dict[str, Any]) -> Any:
    if node.type == "activated":
        own.setdefault("cost", m.Unlowered())  # its header did not parse
    elif node.type == "triggered":
        own.setdefault("event", m.Unlowered())
    term = _CLASSES[node.type](**own)
    if term.limits:
        draft.limited.append((term, node, draft.scope))
    if node.type == "keyword" and draft.done_by_keyword(term):
        return draft.finish(draft.begin(node, "keyword"), term)
    return draft.said_by(node, term)


def _add_definitions(draft: Draft, node: Node) -> list[tuple[int, Node]]:
    """Makes this part's "where X is" known, and gives back the definitions that were known before."""
    outer, line = draft.definitions, draft.lines[draft.scope.line]
    if "X is" in line or "Y is" in line:
        own, found = [node], []
        for each in own:
            own += [child for label, child in each.parts if label != "ability" or child.type == "keyword"]
            found += [(draft.scope.line, each)] * (each.type == "define")
        draft.definitions = sorted(found, key=lambda pair: pair[1].start) or outer
    return outer


def _drop_definitions(draft: Draft, outer: list[tuple[int, Node]]) -> None:
    if draft.definitions is not outer:
        for _, definition in draft.definitions:
            if definition not in draft.lowered:
                draft.report(definition, "X is defined but not used")
    draft.definitions = outer


def _ability(draft: Draft, node: Node) -> dict[str, Any]:
    fields = node.fields.copy()
    own: dict[str, Any] = {}
    if node.type == "keyword":
        own["name"] = str(fields.pop("name")[0])
        if not fields:
            return own
        own["amount"] = f.take_operand(draft, node, fields, "amount")
        if "quality" in fields:
            own["qualities"] = _qualities(draft, f.take_nodes(fields, "quality"))
        fields.pop("where", None)
    if "cost" in fields:
        own["cost"] = effects.costs(draft, f.take_nodes(fields, "cost"))
    if "event" in fields:
        own["event"] = statements.any_of(draft, f.take_nodes(fields, "event"), "event")
        if "condition" in fields:
            own["condition"] = statements.all_of(draft, f.take_nodes(fields, "condition"))
    own["effect"], own["limits"] = _body(draft, fields)
    if fields:
        own |= _rest_of(draft, node, fields)
    return own


def _rest_of(draft: Draft, node: Node, fields: Fields) -> dict[str, Any]:
    for label in _NO_RULES_MEANING:
        fields.pop(label, None)
    fields.pop("min_level", None)  # the passage knows the level, since it holds for the lines below too
    own = {
        "heading": f.take(draft, node, fields, "keyword"),
        "tickets": f.take(draft, node, fields, "tickets"),
        "cleaved": tuple(fields.pop("cleaved", ())),
    }
    if node.type == "keyword":
        own["roles"], traits = f.roles_and_traits(draft, node, fields)
        fields = {trait: [] for trait in traits}
    for label in fields:
        draft.unlowered(node, f"the model has no place for {label} on an ability")
    return own


def _qualities(draft: Draft, nodes: list[Node]) -> tuple[Any, ...]:
    return tuple(
        draft.said_by(node, m.Stuff("extra_turn"))
        if node.type == "extra_turn"
        else operands.operand(draft, node, "quality", node)
        for node in nodes
    )


def _body(draft: Draft, fields: Fields) -> tuple[Any, tuple[m.Limit, ...]]:
    said: list[Node] = []
    restrictions: list[Node] = []
    for node in f.take_nodes(fields, "effect"):
        (restrictions if node.type == "cast_only" else said).append(node)
    if "restriction" in fields:
        restrictions += f.take_nodes(fields, "restriction")
    effect = effects.sentences(draft, said)
    return effect, tuple([_limit(draft, each) for each in restrictions]) if restrictions else ()


def _limit(draft: Draft, node: Node) -> m.Limit:
    fields = node.fields.copy()
    fields.pop("object", None)  # always the spell itself
    if "subject" in fields:
        fields["by"] = fields.pop("subject")
    name = draft.word("limits", node.type, node)
    return draft.said_by(node, m.Limit(name, *f.roles_and_traits(draft, node, fields)))


def _mode(draft: Draft, node: Node) -> m.Mode:
    fields = node.fields.copy()
    fields.pop("name", None)  # a flavour word
    cost = effects.costs(draft, f.take_nodes(fields, "cost"))
    value = amounts.quantity(draft, node, fields, "number") or f.take_operand(draft, node, fields, "number")
    value = f.take(draft, node, fields, "paws") if value is None else value
    abilities = tuple(inner_ability(draft, each, "mode") for each in f.take_nodes(fields, "ability"))
    effect, limits = _body(draft, fields)
    roles, traits = f.roles_and_traits(draft, node, fields)
    for trait in traits:
        draft.unlowered(node, f"the model has no place for {trait} on a mode")
    return draft.said_by(node, m.Mode(cost, value, effect, abilities, roles, limits))
