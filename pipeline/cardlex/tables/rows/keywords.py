"""The rows of `keywords`: whether the card has a keyword, has it at times, grants it or only mentions it."""

from typing import Any

from cardlex.meaning import model as m
from cardlex.tables.rows.names import PLAIN_WORDS, SENTENCES, has_own_rows, is_self, role
from cardlex.tables.rows.place import Place, integer
from cardlex.tables.rows.records import KeywordRow

_SUFFIX = {"landwalk": "walk", "typecycling": "cycling"}
_AT_TIMES = (m.If, m.While, m.Unless, m.Until, m.During, m.May, m.Replace, m.As, m.Choice)
_LISTS = (m.Then, m.Together, m.Choice)
_HOLD_NONE = PLAIN_WORDS | SENTENCES | {m.This, m.You, m.Ref, m.Every, m.Lasts}
_GIVING_ROLES = ("ability", "is", "as", "counters")


def add_keywords(place: Place, ability: Any) -> None:
    is_granted = place.ability.is_granted
    # It applies only at some level, or under some choice.
    is_gated = place.ability.min_level is not None or place.ability.parent_id is not None
    heading = getattr(ability, "heading", None)
    own = (
        "grants" if is_granted else "conditional" if is_gated or heading in ("max speed", "solved") else "has"
    )
    if heading:
        row = place.add(KeywordRow)
        row.keyword = row.family = row.text = heading
        row.relation = "grants" if is_granted else "has"
    if type(ability) is m.Keyword:
        _add(place, ability, own)
    always = own if (type(ability) is m.Static and not heading) or is_granted else "conditional"
    for each in m.parts(ability):
        if each is ability.effect:
            _in_effect(place, each, always)
        elif type(each) is not m.Mode:
            _within(place, each, "mentions")


def _in_effect(place: Place, effect: Any, own: str) -> None:
    """`own` is the relation of a keyword that the effect gives the card itself."""
    kind = type(effect)
    if kind is not m.Do:
        own = "conditional" if own == "has" and kind in _AT_TIMES else own
        inner = (getattr(effect, "effect", None), getattr(effect, "otherwise", None))
        for each in m.parts(effect):
            if kind in _LISTS or each is inner[0] or each is inner[1]:
                _in_effect(place, each, own)
            else:
                _within(place, each, "mentions")
        return
    relation = "mentions"
    if effect.verb in ("gain_ability", "become", "enter", "escape"):
        relation = own if is_self(place.draft, effect.subject) else "grants"
    elif effect.verb in ("create_token", "get_emblem", "get_boon", "put", "return"):
        relation = "grants"
    for each in m.parts(effect):
        if type(each) is m.Role and each.name == "exception":
            _in_effect(place, each.value, own)
        else:
            is_given = each.name in _GIVING_ROLES if type(each) is m.Role else effect.verb == "create_token"
            _within(place, each, relation if is_given else "mentions")


def _within(place: Place, term: Any, relation: str) -> None:
    kind = type(term)
    if kind in _HOLD_NONE or (kind is m.Keyword and has_own_rows(place.draft, term)):
        return
    if kind is m.Keyword:
        _add(place, term, relation)
    for each in m.parts(term):
        is_given = kind is not m.Keyword and (type(each) is not m.Role or each.name in _GIVING_ROLES)
        _within(place, each, relation if is_given and type(each) is not m.That else "mentions")


def _add(place: Place, keyword: m.Keyword, relation: str) -> None:
    if id(keyword) in place.sheet.keywords:  # in a subject that two verbs share
        return
    place.sheet.keywords.add(id(keyword))
    name = family = keyword.name
    partner = role(keyword, "partner") or role(keyword, "group")
    quality = ", ".join(map(place.wording, keyword.qualities)) or (partner and partner.name)
    # "Landwalk of the chosen type" has no one-word name.
    if name in _SUFFIX and quality and all(type(each) is m.Kind for each in keyword.qualities):
        name = f"{quality}{_SUFFIX[name]}".lower()
    costs: list[Any] = [keyword.cost] if keyword.cost else []
    for each in costs:
        costs += m.parts(each)
    row = place.add(KeywordRow)
    row.keyword, row.family = name, "cycling" if family == "typecycling" else family
    row.relation, row.amount, row.quality = relation, integer(keyword.amount), quality
    row.mana = next((each.symbols for each in costs if type(each) is m.Mana and each.symbols), None)
    row.text = place.wording(keyword)
