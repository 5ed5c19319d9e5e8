"""A duration, a limit, a target or an instruction must stand in an ability that can have it."""

from typing import Any

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning.check.repeats import check_repeats
from cardlex.meaning.draft import Draft, Mention, Scope
from cardlex.meaning.vocabulary import UNDECLARED

_MAY_HAVE_LIMIT = {
    "activate_only": m.Activated | m.Keyword,
    "trigger_only": m.Triggered,
    "cast_only": m.Static | m.Spell | m.Keyword,
}
_LASTING = (m.Rule, m.Delayed, m.Replace, m.As)
_CONDITIONAL = frozenset({m.If, m.While, m.Unless})
_LISTS = (m.Then, m.Together, m.Choice)


def check_abilities(draft: Draft) -> None:
    for until, node, scope in draft.durations:
        if not _lasts(draft, until.effect, may_run=type(until.duration) is m.Ends):
            draft.report(node, "a duration stands on something that is done at once", scope)
    for limited, node, scope in draft.limited:
        check_repeats(draft, limited.limits, node, scope)
        for limit in limited.limits:
            check_repeats(draft, limit.roles, node, scope)
            if not isinstance(limited, _MAY_HAVE_LIMIT.get(limit.name, m.Term)) and not _is_for_a_part(
                limited, limit
            ):
                draft.report(
                    draft.origin(limit) or node, "a limit stands on the wrong kind of ability", scope
                )
    for number in range(len(draft.abilities)):
        _check_ability(draft, number)
    for target in draft.targets:
        _check_target(draft, target)


def _check_ability(draft: Draft, number: int) -> None:
    ability, term = draft.abilities[number]
    node, scope, effect = ability.node, Scope(number, ability.line), term.effect
    if type(term) is m.Keyword and term.qualities:
        check_repeats(draft, term.qualities, node, scope)
    steps = effect.steps if type(effect) is m.Then else (effect,)
    for part in (getattr(term, "cost", None), getattr(term, "event", None), *steps):
        if type(part) is m.Together:
            check_repeats(draft, list(filter(_is_bare, part.effects)), node, scope)
        elif type(part) is m.Or:
            check_repeats(draft, part.options, node, scope)
    if type(effect) in _CONDITIONAL:
        _check_conditions(draft, effect, node, scope)
    elif type(effect) is m.As and type(effect.event) is m.Compare:
        draft.report(node, '"as" needs an event, and "as long as" a condition', scope)
    is_standing = type(term) is m.Static and number not in draft.continuing and draft.is_spell is False
    if is_standing and not term.modes and (reason := _not_static(draft, effect)):
        draft.report(node, reason, scope)


def _check_target(draft: Draft, target: Mention) -> None:
    scope = target.scope
    if scope.setting == "event" and not scope.branch:
        draft.report(target.node, "a trigger's event cannot have a target", scope)
    elif draft.is_spell is False and not scope.quote and scope.ability not in draft.continuing:
        ability = draft.abilities[scope.ability][1]
        if type(ability) is m.Static and not ability.modes and not _holds(ability, m.Delayed, m.RatherThan):
            draft.report(target.node, "a static ability has no target", scope)


def _check_conditions(draft: Draft, effect: Any, node: Node, scope: Scope) -> None:
    """Those around the whole of an ability's effect."""
    said = []
    while type(effect) in _CONDITIONAL:
        if type(effect) is m.While and _is_an_instruction(draft, effect.effect):
            draft.report(node, '"as long as" stands on something that is done at once', scope)
        said.append(effect if type(effect) is m.Unless else effect.condition)
        effect = effect.effect
    check_repeats(draft, said, node, scope)


def _is_an_instruction(draft: Draft, effect: Any) -> bool:
    """It is done and over. With a role such as "during each untap step", it may be a standing order."""
    verb = draft.verbs.get(effect.verb) if type(effect) is m.Do and not effect.is_passive else None
    if verb is None or any(each.name != "counters" for each in effect.roles):
        return False
    if effect.verb == "reveal":  # "Reveal the first card you draw each turn."
        return False
    return not {"once", "cost"}.isdisjoint(verb.facts) or effect.verb == "deal_damage"


def _is_bare(effect: Any) -> bool:
    """Unlike "sacrifice a land", these cannot be done twice over."""
    return type(effect) is m.Rule or (type(effect) is m.Do and "symbol" in effect.traits)


def _is_for_a_part(ability: Any, limit: m.Limit) -> bool:
    """A limit may belong to a delayed trigger, or to an ability that is granted."""
    return _holds(ability, m.Delayed if limit.name == "trigger_only" else m.Activated)


def _holds(ability: Any, *kinds: type) -> bool:
    terms = m.parts(ability)
    for each in terms:
        terms += m.parts(each)
    return any(type(each) in kinds for each in terms)


def _not_static(draft: Draft, effect: Any) -> str | None:
    """A permanent's static ability is simply true. An instruction needs a cost or a trigger."""
    while type(effect) in (m.Then, m.Together, m.If, m.May):
        if type(effect) is m.May and "once" not in _facts(draft, effect.effect):
            return None  # a permission
        effect = effect.effect if type(effect) in (m.If, m.May) else m.parts(effect)[0]
    if type(effect) is m.Until and effect.duration == m.Lasts("end_of_turn"):
        return "a static ability has no duration"
    if _is_an_instruction(draft, effect):
        return "an instruction on a permanent needs a cost or a trigger"
    return None


def _facts(draft: Draft, effect: Any) -> dict[str, str]:
    return draft.verbs.get(getattr(effect, "verb", ""), UNDECLARED).facts


def _lasts(draft: Draft, effect: Any, may_run: bool) -> bool:
    kind = type(effect)
    if kind is m.Do:
        verb = draft.verbs.get(effect.verb)
        if verb is None or "lasts" in verb.facts:
            return may_run or effect.verb not in ("exile", "reveal")
        return may_run and "runs" in verb.facts
    if kind is m.May and type(effect.effect) is m.Do:  # a permission
        verb = draft.verbs.get(effect.effect.verb)
        return verb is None or "once" not in verb.facts or bool(effect.effect.roles) or may_run
    if kind in _LASTING or kind is m.May:
        return True
    if kind is m.Until:
        return False
    for each in m.parts(effect) if kind in _LISTS else [getattr(effect, "effect", None)]:
        if each is None or _lasts(draft, each, may_run):
            return True
    return False
