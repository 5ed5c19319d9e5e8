"""The last pass: finds what is good English, and even good templating, but cannot be Magic."""

from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning import zones
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.sorts import (
    PERMANENT,
    Sorts,
    described_sorts,
    fit,
    heads,
    members,
    sorts_of,
    wanted_sorts,
)
from cardlex.meaning.vocabulary import THINGS

_LIMITS = {
    "activate_only": m.Activated | m.Keyword,
    "trigger_only": m.Triggered,
    "cast_only": m.Static | m.Spell | m.Keyword,
}


def check(draft: Draft) -> None:
    for mention in draft.mentions:
        kind = type(mention.term)
        if kind is m.Do or kind is m.Happens:
            _check_clause(draft, mention)
        elif mention.parent and kind is not m.Variable:
            _check_place(draft, mention)
        if kind is m.Objects or kind is m.Kind or kind is m.Players:
            _check_description(draft, mention)
    for until, node, scope in draft.durations:
        if not _lasts(draft, until.effect, type(until.duration) is m.Ends):
            draft.report(node, "a duration stands on something that is done at once", scope)
    for ability, node, scope in draft.limited:
        for limit in ability.limits:
            if not isinstance(ability, _LIMITS.get(limit.name, m.Term)) and not _sets_up(ability, limit):
                draft.report(
                    draft.origin(limit) or node, "a limit stands on the wrong kind of ability", scope
                )


def _sets_up(ability: Any, limit: m.Limit) -> bool:
    """A limit may belong to a delayed trigger in the ability, or to a Class's or a Saga's own."""
    terms = [ability]
    for each in terms:
        terms += m.parts(each)
    return limit.name == "trigger_only" and any(type(each) is m.Delayed for each in terms)


def _named(sorts: Sorts) -> str:
    name = next(
        (each for each in ("player", "permanent", "card", "spell", "ability") if each in sorts), min(sorts)
    )
    return {"ability": "an ability", "counters": "counters", "mana": "mana"}.get(name, f"a {name}")


def _check_clause(draft: Draft, clause: Mention) -> None:
    term, verb = clause.term, draft.verb(clause)
    if not verb.name:
        return
    if term.amount is not None and "amount" not in verb.facts:
        draft.report(clause.node, f"{verb.name} takes no amount", clause.scope)
    if (
        type(term) is m.Do
        and clause.scope.setting in ("effect", "cost")
        and (needs := verb.sorts.get("needs"))
    ):
        said = {role.name for role in term.roles} | {
            role for role in needs if getattr(term, role, None) is not None
        }
        if needs.isdisjoint(said) and not term.is_passive:
            draft.report(clause.node, f"{verb.name} lacks its {min(needs)}", clause.scope)
    if term.verb == "draw" and term.from_zones != ("library",):
        draft.report(clause.node, "cards are drawn only from a library", clause.scope)
    if term.verb == "create_token" and type(term) is m.Do and (tokens := clause.parts.get("object")):
        for token in members(tokens, draft):
            _check_token(draft, token)
    _check_repeats(draft, clause, term.roles)


def _check_token(draft: Draft, token: Mention) -> None:
    if type(token.term) is m.Objects and "creature" in heads(token.term.filters):
        said = {each.name for each in token.term.filters if type(each) is m.Role}
        has_defining_ability = any(
            type(each) is m.Has and type(each.what) is m.Static for each in token.term.filters
        )
        if said.isdisjoint(("power", "copy_of", "value", "property")) and not has_defining_ability:
            later = draft.lines[token.scope.line][token.node.end :]
            if "power" not in later:
                draft.report(token.node, "a creature token lacks its power and toughness", token.scope)


def _check_place(draft: Draft, mention: Mention) -> None:
    if type(mention.term) in (m.Both, m.Either) or (mention.wanted and not mention.antecedent):
        return
    wanted = wanted_sorts(draft, mention)
    if "any" in wanted:
        return
    found = sorts_of(draft, mention)
    if fit(found, wanted):
        return
    parent = mention.parent
    assert parent
    while type(parent.term) in (m.Both, m.Either) and parent.parent:
        parent = parent.parent
    if _may_have_become(draft, mention, parent, found, wanted):
        return
    if parent.is_clause:
        place = "subject" if mention.role == "subject" and not parent.term.is_passive else "object"
        draft.report(
            mention.node, f"{_named(found)} cannot be the {place} of {parent.term.verb}", mention.scope
        )
    else:
        draft.report(mention.node, f"{_named(found)} stands where {_named(wanted)} must", mention.scope)


def _may_have_become(draft: Draft, mention: Mention, parent: Mention, found: Sorts, wanted: Sorts) -> bool:
    """A card put onto the battlefield is a permanent, and text names things for what they will be."""
    if found.isdisjoint(THINGS - {"ability"}) or wanted.isdisjoint(THINGS - {"ability"}):
        return False
    if (
        mention.antecedent
        or mention.parts.keys() & {"among", "that"}
        or type(mention.term) in (m.Rest, m.Host)
    ):
        return True
    return type(mention.term) is m.This and not draft.is_spell


def _check_description(draft: Draft, mention: Mention) -> None:
    filters = mention.term.filters
    if len(filters) < 2 and not (filters and type(filters[0]) is m.CardType):
        return
    _check_repeats(draft, mention, filters)
    if type(mention.term) is not m.Objects:
        return
    sorts = described_sorts(draft, filters)
    nouns = [each for each in filters if type(each) is m.Noun]
    for each in filters:
        if type(each) is m.State and sorts and (entry := draft.vocabulary["states"].get(each.name)):
            if not fit(sorts, entry.sorts.get("sort", THINGS)):
                draft.report(mention.node, f"{_named(sorts)} cannot be {each.name}", mention.scope)
        elif (
            type(each) is m.Role and each.name == "zone" and sorts == PERMANENT and not _is_arriving(mention)
        ):
            held = [draft.vocabulary["zones"].get(name) for name in zones.names(draft, each.value)]
            if held and not any(zone is None or fit(sorts, zone.sorts.get("holds", THINGS)) for zone in held):
                draft.report(mention.node, "outside the battlefield it is a card", mention.scope)
        elif type(each) is m.CardType and "permanent" not in sorts and not nouns and mention.term.is_target:
            draft.report(mention.node, f'"{each.name}" needs "spell" or "card"', mention.scope)


def _is_arriving(mention: Mention) -> bool:
    """ "Play lands from your graveyard" names them for what they will be."""
    return any(
        above.is_clause and above.term.verb in ("play", "play_additional_land", "enter", "cast")
        for above in mention.ancestors()
    )


def _check_repeats(draft: Draft, mention: Mention, parts: tuple[Any, ...]) -> None:
    if len(parts) > 1:
        said = [_wording(draft, mention, each) for each in parts]
        if len(set(said)) < len(said):
            draft.report(mention.node, "the same thing is said twice", mention.scope)


def _wording(draft: Draft, mention: Mention, term: Any) -> Any:
    node = draft.origin(term.value if type(term) is m.Role else term)
    if node is None or node.end == node.start:
        return term
    return type(term), getattr(term, "name", ""), draft.lines[mention.scope.line][node.start : node.end]


def _lasts(draft: Draft, effect: Any, may_run: bool) -> bool:
    kind = type(effect)
    if kind is m.Do:
        verb = draft.verbs.get(effect.verb)
        if verb is None or "lasts" in verb.facts:
            return may_run or effect.verb not in ("exile", "reveal")
        return may_run and "runs" in verb.facts
    if kind in (m.Rule, m.Delayed, m.Replace, m.As, m.May):
        return kind is not m.May or type(effect.effect) is not m.Do or _may_be_allowed(draft, effect.effect)
    if kind is m.Until:
        return False
    inner = m.parts(effect) if kind in (m.Then, m.Together, m.Choice) else [getattr(effect, "effect", None)]
    return any(each is None or _lasts(draft, each, may_run) for each in inner)


def _may_be_allowed(draft: Draft, action: m.Do) -> bool:
    verb = draft.verbs.get(action.verb)
    return verb is None or not verb.facts.keys().isdisjoint(("lasts", "runs", "cost"))
