"""Each role must hold the sort of thing that its verb takes."""

import re

from cardlex.meaning import model as m
from cardlex.meaning.draft import LISTS, Draft, Mention
from cardlex.meaning.sorts import Sorts, fit, heads, sorts_of, wanted_sorts
from cardlex.meaning.vocabulary import THINGS

_CARDS_IN_ANY_ZONE = THINGS - {"ability"}
_MAY_BE_NARROWED = ("subject", "by", "except_by")  # by the rest of the clause
_MAY_MAKE_A_CREATURE = re.compile(r"(?<!arget )(?<!his )(?<!nchanted )(?<!quipped )creature")
_NEVER_CREATURES = frozenset({"land", "enchantment"})  # unless the ability makes them so


def named(sorts: Sorts) -> str:
    name = next(
        (each for each in ("player", "permanent", "card", "spell", "ability") if each in sorts), min(sorts)
    )
    return {"ability": "an ability", "counters": "counters", "mana": "mana"}.get(name, f"a {name}")


def check_place(draft: Draft, mention: Mention) -> None:
    if type(mention.term) in LISTS or (mention.wanted and not mention.antecedent):
        return
    wanted = wanted_sorts(draft, mention)
    is_open = "any" in wanted and mention.role not in _MAY_BE_NARROWED
    if is_open or mention.node.get("name") == "pile":  # a pile is both things and a place
        return
    parent = mention.above_lists()
    clause = parent if parent and parent.is_clause else None
    found = sorts_of(draft, mention)
    if clause and (narrower := _narrower(draft, clause, mention.role)):
        wanted = narrower
    if fit(found, wanted) or _may_have_become(draft, mention, found, wanted):
        if clause and _needs_a_creature(draft, clause, mention.role) and _is_no_creature(draft, mention):
            draft.report(mention.node, f"{clause.term.verb} needs a creature here", mention.scope)
    elif clause:
        place = "subject" if mention.role == "subject" and not clause.term.is_passive else "object"
        draft.report(
            mention.node, f"{named(found)} cannot be the {place} of {clause.term.verb}", mention.scope
        )
    else:
        draft.report(mention.node, f"{named(found)} stands where {named(wanted)} must", mention.scope)


def _needs_a_creature(draft: Draft, clause: Mention, role: str) -> bool:
    is_agent = role in ("by", "except_by") and clause.term.is_passive
    return ("subject" if is_agent else role) in clause.verb.sorts.get("creature", ())


def _narrower(draft: Draft, clause: Mention, role: str) -> Sorts | None:
    """What the verb takes, where the rest of the clause rules some of its sorts out."""
    term, verb = clause.term, clause.verb
    if (
        role == "subject"
        and clause.scope.setting == "rule"
        and not term.is_passive
        and term.verb in ("block", "untap")
    ):
        has_object = term.object is not None or any(each.name == "with" for each in term.roles)
        return (
            None
            if has_object and term.verb == "untap"
            else frozenset({"permanent", *["player"] * has_object})
        )
    if role == "by" and term.verb == "become_target":
        return frozenset({"spell", "ability", "player"})
    if role == "subject" and term.verb == "leave" and term.from_zones == ("battlefield",):
        return frozenset({"permanent"})
    if role == "subject" and term.verb == "deal_damage" and "combat" in term.traits and not term.is_passive:
        return frozenset({"permanent"})
    if role == "subject" and term.verb == "pump" and "perpetual" not in draft.lines[clause.scope.line]:
        return frozenset({"permanent"})
    if role == "subject" and term.verb == "change_cost":
        return frozenset({"spell", "ability", "card", "cost"})
    if role == "object" and (counters := clause.parts.get("counters")):
        is_for_permanents = any(_is_for_permanents(kind) for kind in getattr(counters.term, "kinds", ()))
        return frozenset({"permanent", "card"}) if is_for_permanents else None
    if role == "subject" and term.verb == "become" and (state := _state(term)):
        return (
            draft.vocabulary["states"][state].sorts.get("sort")
            if state in draft.vocabulary["states"]
            else None
        )
    if role == "subject" and verb.name in ("gain_ability", "lose_ability", "become"):
        return None if _suits_a_player(draft, term) else THINGS - {"ability"} | _of_stack(term)
    return None


def _state(term: m.Do) -> str | None:
    kinds = (each.value for each in term.roles if each.name == "state" and type(each.value) is m.Kind)
    return next((each.name for kind in kinds for each in m.parts(kind) if type(each) is m.State), None)


def _of_stack(term: m.Do) -> Sorts:
    is_keyword = any(type(each.value) is m.Keyword for each in term.roles)
    return frozenset() if is_keyword else frozenset({"ability"})


def _is_for_permanents(kind: str) -> bool:
    return "/" in kind or kind in ("flying", "loyalty", "stun", "shield")


def _suits_a_player(draft: Draft, term: m.Do) -> bool:
    values = [each.value for each in term.roles if each.name in ("ability", "is", "state")]
    values = [inner for each in values for inner in (m.parts(each) if type(each) is m.Either else [each])]
    for_players = draft.vocabulary["keywords_of_players"]
    return all(
        each.name in for_players
        if type(each) is m.Keyword
        else not isinstance(each, m.Kind | m.Objects) or m.State("poisoned") in each.filters
        for each in values
    )


def _may_have_become(draft: Draft, mention: Mention, found: Sorts, wanted: Sorts) -> bool:
    """A card put onto the battlefield is a permanent, and text names things for what they will be."""
    if found.isdisjoint(_CARDS_IN_ANY_ZONE) or wanted.isdisjoint(_CARDS_IN_ANY_ZONE):
        return False
    if (
        mention.antecedent
        or mention.parts.keys() & {"among", "that"}
        or type(mention.term) in (m.Rest, m.Host)
    ):
        return True
    return type(mention.term) is m.This and not draft.is_spell


def _is_no_creature(draft: Draft, mention: Mention) -> bool:
    if type(mention.term) is not m.Objects or not (said := heads(mention.term.filters)):
        return False
    never = _NEVER_CREATURES | {"artifact"} if mention.term.is_target else _NEVER_CREATURES
    return said <= never and not _MAY_MAKE_A_CREATURE.search(" ".join(draft.lines))
