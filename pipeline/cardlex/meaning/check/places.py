"""Each role must hold the sort of thing that its verb takes."""

import re

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.sorts import PERMANENT, Sorts, fit, heads, role_sorts, sorts_of, wanted_sorts
from cardlex.meaning.vocabulary import THINGS

_CARDS_IN_ANY_ZONE = THINGS - {"ability"}
_MAY_BE_NARROWED = ("subject", "by", "except_by")  # by the rest of the clause
_CHANGING = ("gain_ability", "lose_ability", "become")
_NARROWING = {"block", "untap", "become_target", "leave", "deal_damage", "pump", "change_cost", *_CHANGING}
_MAY_MAKE_A_CREATURE = re.compile(r"(?<!arget )(?<!his )(?<!nchanted )(?<!quipped )creature")
NEVER_CREATURES = frozenset({"land", "enchantment"})  # unless the ability makes them so


def named(sorts: Sorts) -> str:
    name = next(
        (each for each in ("player", "permanent", "card", "spell", "ability") if each in sorts), min(sorts)
    )
    return {"ability": "an ability", "counters": "counters", "mana": "mana"}.get(name, f"a {name}")


def check_place(draft: Draft, mention: Mention) -> None:
    clause, role = mention.parent, mention.role
    if clause is None:
        return
    if clause.is_clause:
        wanted = role_sorts(draft, clause, role)
    else:
        wanted, above = wanted_sorts(draft, mention), mention.above_lists()
        clause = above if above and above.is_clause else None
    if "any" in wanted and role not in _MAY_BE_NARROWED:
        return
    if clause and (clause.term.verb in _NARROWING or "counters" in clause.parts):
        wanted = _narrower(draft, clause, role) or wanted
    found = sorts_of(draft, mention)
    if found.isdisjoint(wanted) and not (
        fit(found, wanted) or _may_have_become(draft, mention, found, wanted)
    ):
        _report(draft, mention, _misfit(clause, role, found, wanted))
    elif (
        clause
        and "creature" in clause.verb.sorts
        and _needs_a_creature(clause, role)
        and _is_no_creature(draft, mention)
    ):
        _report(draft, mention, f"{clause.term.verb} needs a creature here")


def _misfit(clause: Mention | None, role: str, found: Sorts, wanted: Sorts) -> str:
    if clause is None:
        return f"{named(found)} stands where {named(wanted)} must"
    place = "subject" if role == "subject" and not clause.term.is_passive else "object"
    return f"{named(found)} cannot be the {place} of {clause.term.verb}"


def _report(draft: Draft, mention: Mention, reason: str) -> None:
    if mention.node.get("name") != "pile":  # a pile is both things and a place
        draft.report(mention.node, reason, mention.scope)


def _needs_a_creature(clause: Mention, role: str) -> bool:
    is_agent = role in ("by", "except_by") and clause.term.is_passive
    return ("subject" if is_agent else role) in clause.verb.sorts["creature"]


def _narrower(draft: Draft, clause: Mention, role: str) -> Sorts | None:
    """What the verb takes, where the rest of the clause rules some of its sorts out."""
    if role == "subject":
        return _narrower_subject(draft, clause)
    if role == "by" and clause.term.verb == "become_target":
        return frozenset({"spell", "ability", "player"})
    if role == "object" and (counters := clause.parts.get("counters")):
        is_for_permanents = any(map(_is_for_permanents, getattr(counters.term, "kinds", ())))
        return frozenset({"permanent", "card"}) if is_for_permanents else None
    return None


def _narrower_subject(draft: Draft, clause: Mention) -> Sorts | None:
    term, verb = clause.term, clause.term.verb
    if verb == "pump":
        return None if "perpetual" in draft.lines[clause.scope.line] else PERMANENT
    if verb == "deal_damage":
        return PERMANENT if "combat" in term.traits and not term.is_passive else None
    if verb == "become" and (state := _state(term)):
        declared = draft.vocabulary["states"].get(state)
        return declared.sorts.get("sort") if declared else None
    if clause.verb.name in _CHANGING:
        return None if _suits_a_player(draft, term) else _having_abilities(term)
    if verb in ("block", "untap") and clause.scope.setting == "rule" and not term.is_passive:
        if term.object is None and all(each.name != "with" for each in term.roles):
            return PERMANENT
        return None if verb == "untap" else frozenset({"permanent", "player"})
    if verb == "leave" and term.from_zones == ("battlefield",):
        return PERMANENT
    return frozenset({"spell", "ability", "card", "cost"}) if verb == "change_cost" else None


def _state(term: m.Do) -> str | None:
    kinds = (each.value for each in term.roles if each.name == "state" and type(each.value) is m.Kind)
    return next((each.name for kind in kinds for each in m.parts(kind) if type(each) is m.State), None)


def _having_abilities(term: m.Do) -> Sorts:
    """An ability on the stack can have no keyword."""
    for each in term.roles:
        if type(each.value) is m.Keyword:
            return _CARDS_IN_ANY_ZONE
    return THINGS


def _is_for_permanents(kind: str) -> bool:
    return "/" in kind or kind in ("flying", "loyalty", "stun", "shield")


def _suits_a_player(draft: Draft, term: m.Do) -> bool:
    for role in term.roles:
        if role.name in ("ability", "is", "state"):
            for each in m.parts(role.value) if type(role.value) is m.Either else [role.value]:
                if type(each) is m.Keyword and each.name not in draft.vocabulary["keywords_of_players"]:
                    return False
                if isinstance(each, m.Kind | m.Objects) and m.State("poisoned") not in each.filters:
                    return False
    return True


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
    never = NEVER_CREATURES | {"artifact"} if mention.term.is_target else NEVER_CREATURES
    return said <= never and not _MAY_MAKE_A_CREATURE.search(" ".join(draft.lines))
