"""Instructions that hold others: sequences, choices, rules, replacements and delayed triggers."""

from typing import Any

from msgspec.structs import replace

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Fields
from cardlex.meaning.lower import clauses, effects, statements
from cardlex.meaning.lower import fields as f

_RULES = frozenset({"cant", "can", "must", "doesnt", "decline"})
_WAITING = frozenset({"delayed", "replace", "as_it_happens"})
# The nodes that may be more than one clause.
_COMPOUND = _RULES | _WAITING | {"sequence", "both", "choice", "either", "cause", "pay", "villainous_choice"}
_COMPOUND |= {"attack", "block"}
_DURATION_OF_PERIOD = {"this_turn": "end_of_turn", "this_combat": "end_of_combat"}
_MAY_HIDE_A_TIME = _RULES | _WAITING | {"prevent", "redirect", "deal_damage_as", "attack", "block"}
_MAY_HIDE_A_TIME |= {"change_cost", "gain_ability"}  # "spells you cast this turn cost {1} less"
SPECIAL = _COMPOUND | _MAY_HIDE_A_TIME  # the nodes that this module may have work with


def core(draft: Draft, node: Node, fields: Fields, role: str, multipliers: list[Node]) -> Any:
    """An instruction without its operators. What `fields` has beyond its members holds for each of them."""
    kind = node.type
    if kind not in _COMPOUND and "also" not in fields:
        return clauses.clause(draft, node, fields, role, m.Do, multipliers)
    if kind in ("sequence", "both"):
        return _sequence(draft, node, fields)
    if kind in ("choice", "either") or (kind == "pay" and "option" in fields):
        return _choice(draft, fields)
    if kind in _RULES:
        return _rules(draft, node, fields)
    if kind in _WAITING:
        return _waiting(draft, node, fields)
    if kind == "cause":
        player = f.take_operand(draft, node, fields, "subject")
        return m.Have(player, effects.effect(draft, f.take(draft, node, fields, "effect"), fields))
    if "also" in fields:  # "Put one into your hand and the rest into your graveyard."
        others, shared = f.take_nodes(fields, "also"), {"subject": fields["subject"]}
        first = clauses.clause(draft, node, fields, role, m.Do)
        return m.Together((first, *(effects.effect(draft, each, shared) for each in others)))
    if kind == "pay" and "mana" in fields and "life" in fields:
        life = {label: values for label, values in fields.items() if label != "mana"}
        del fields["life"]
        return m.Together(tuple(clauses.clause(draft, node, each, role, m.Do) for each in (fields, life)))
    if kind in ("attack", "block") and "if_able" in fields:
        del fields["if_able"]
        return draft.said_by(node, m.Rule("must", _ruled(draft, node, fields)))
    if kind == "villainous_choice" and "option" in fields:
        options = {"option": fields.pop("option")}
        return m.Then((clauses.clause(draft, node, fields, role, m.Do), _choice(draft, options)))
    return clauses.clause(draft, node, fields, role, m.Do, multipliers)


def _sequence(draft: Draft, node: Node, fields: Fields) -> Any:
    members = f.take_nodes(fields, "effect") or f.take_nodes(fields, "item")
    is_ordered = fields.pop("then", None) or any(map(_builds_on_earlier, members[1:]))
    found = tuple([effects.effect(draft, each, fields) for each in members])
    return m.Then(found) if is_ordered else m.Together(found)


def _builds_on_earlier(node: Node) -> bool:
    """In "search for a card and exile it", the order matters though no "then" says so."""
    thing = node.child("object")
    return bool(thing and (thing.type in ("it", "they") or thing.get("reference") in ("that", "rest")))


def _choice(draft: Draft, fields: Fields) -> m.Choice:
    scope, found = draft.scope, []
    options = f.take_nodes(fields, "option")
    fields.pop("joined", None)
    for arm, option in enumerate(options):
        draft.scope = replace(scope, branch=(*scope.branch, (options[0], arm)))
        found.append(effects.effect(draft, option, fields))
    draft.scope = scope
    return m.Choice(tuple(found))


def _rules(draft: Draft, node: Node, fields: Fields) -> Any:
    fields.pop("joined", None)  # what "can't attack or block" can do neither
    actions: list[tuple[Node, Fields]] = []
    for action in f.take_nodes(fields, "action"):
        if action.type == "either":
            shared = {
                label: values for label, values in action.fields.items() if label not in ("option", "joined")
            }
            actions += [(each, shared | each.fields) for each in action.children("option")]
        else:
            actions.append((action, action.fields))
    last = actions[-1][1]
    if "alone" in last and not any(own for _, own in actions[:-1]):  # "can't attack or block alone"
        actions = [(action, last) for action, _ in actions]
    rules = tuple(
        draft.said_by(node, m.Rule(node.type, _ruled(draft, action, fields | own)))  # type: ignore[arg-type]
        for action, own in actions
    )
    return rules[0] if len(rules) == 1 else m.Together(rules)


def _ruled(draft: Draft, node: Node, fields: Fields) -> Any:
    scope, draft.scope = draft.scope, replace(draft.scope, setting="rule")
    term = clauses.clause(draft, node, fields, "", m.Do)
    draft.scope = scope
    return term


def _waiting(draft: Draft, node: Node, fields: Fields) -> Any:
    scope = draft.scope
    draft.scope = replace(scope, branch=(*scope.branch, (node, 0)))
    event = statements.any_of(draft, f.take_nodes(fields, "event"), "event")
    label = "condition" if node.type == "replace" else "intervening"
    condition = statements.all_of(draft, f.take_nodes(fields, label))
    only = "next" if fields.pop("next", None) else "first" if fields.pop("nth_time", None) else None
    effect = effects.sentences(draft, f.take_nodes(fields, "effect"), fields)
    draft.scope = scope
    if node.type == "replace":
        return draft.said_by(node, m.Replace(event, effect, condition, only))  # type: ignore[arg-type]
    return draft.said_by(
        node, m.Delayed(event, effect, condition) if node.type == "delayed" else m.As(event, effect)
    )


def lift_times(node: Node, fields: Fields) -> None:
    """In "prevent all damage that would be dealt this turn", the turn is how long the prevention lasts."""
    if node.type not in _MAY_HIDE_A_TIME:
        if "as_though" in fields and fields.get("during") == ["this_turn"] and "duration" not in fields:
            fields["duration"] = [_DURATION_OF_PERIOD[str(fields.pop("during")[0])]]
        return
    for label in ("event", "action", "object", "subject"):
        values = fields.get(label)
        if not values or not isinstance(last := values[-1], Node):
            continue
        if label in ("object", "subject") and not _is_to_come(last):
            continue
        if found := _without_time(last, is_rule=label == "action"):
            fields[label] = [*values[:-1], found[0]]
            if isinstance(found[1], Node):
                fields["during"] = [*fields.get("during", ()), found[1]]
            elif "duration" not in fields:
                fields["duration"] = [_DURATION_OF_PERIOD[found[1]]]


def _is_to_come(phrase: Node) -> bool:
    return phrase.type == "damage" or (phrase.type == "object" and phrase.get("noun") == "spell")


def _without_time(node: Node, is_rule: bool) -> tuple[Node, Any] | None:
    if _is_to_come(node) and (that := node.child("that")):
        found = _without_time(that, is_rule=False)
        return found and (node.with_fields(that=[found[0]]), found[1])
    if node.type == "either" and "during" not in node.fields and (options := node.children("option")):
        found = _without_time(options[-1], is_rule)
        return found and (node.with_fields(option=[*options[:-1], found[0]]), found[1])
    time = node.get("during")
    if "tense" in node.fields or node.type == "step" or len(node.fields.get("during", ())) != 1:
        return None
    is_lifted = is_rule if isinstance(time, Node) else time in _DURATION_OF_PERIOD
    return (node.with_fields(during=()), time) if is_lifted else None
