"""A description must be one that something could fit."""

import re
from collections.abc import Callable
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning import zones
from cardlex.meaning.check.places import NEVER_CREATURES, named
from cardlex.meaning.check.repeats import check_repeats
from cardlex.meaning.draft import REFERS_TO_NOTHING, Draft, Mention
from cardlex.meaning.sorts import Sorts, described_sorts, fit, heads
from cardlex.meaning.vocabulary import THINGS, UNDECLARED

_NAME_WHAT_IT_WILL_BE = ("play", "play_additional_land", "enter", "cast")
_SPELL_TYPES = frozenset({"instant", "sorcery"})
# Sound decides, so only the letters that leave no doubt: "an hour counter", "a Unicorn", "an X/X".
_WRONG_ARTICLE = re.compile(r"[Aa] (?!one|eu)[aeio]|[Aa]n [b-df-gj-np-tv-wyz]")
_TYPES_OUT_OF_ORDER = re.compile(r"\bcreature (?:artifact|enchantment|land)\b")
_PLAIN_WORDS = frozenset({m.Noun, m.Subtype, m.CardType})
_NOT_BOTH = "nothing is both of these"
_COLORLESS = m.Color("colorless")
_COLORED = (m.State("multicolored"), m.State("monocolored"))
_ONLY_CREATURES = frozenset({"attacking", "blocking", "blocked", "unblocked"})


def check_description(draft: Draft, mention: Mention) -> None:
    term, words = mention.term, draft.words(mention)
    filters = term.filters
    if term.count == 1 and _WRONG_ARTICLE.match(words):
        draft.report(mention.node, '"a" or "an" does not suit the next word', mention.scope)
    if words.startswith(("the ", "The ")) and type(term) is m.Objects and _is_unintroduced(draft, filters):
        draft.report(mention.node, f'"that ..." or "the ..." {REFERS_TO_NOTHING}', mention.scope)
    if len(filters) > 1:
        check_repeats(draft, filters, mention.node, mention.scope)
        if reason := _miswording(mention, words):
            draft.report(mention.node, reason, mention.scope)
    elif filters and type(filters[0]) in _PLAIN_WORDS and filters[0].name not in _SPELL_TYPES:
        return
    for each in filters:
        if type(each) is m.Or:
            check_repeats(draft, each.options, mention.node, mention.scope)
    if type(term) is m.Objects and (reason := _impossibility(draft, mention, filters)):
        draft.report(mention.node, reason, mention.scope)
    elif type(term) is m.Players and any(_is_not_for_players(draft, each) for each in filters):
        draft.report(mention.node, "a player cannot have that ability", mention.scope)


def _is_unintroduced(draft: Draft, filters: tuple[Any, ...]) -> bool:
    """ "The creatures", with nothing before it or in it to say which."""
    return all(
        type(each) in (m.CardType, m.Subtype, m.Color) or draft.wording(each).endswith("on the battlefield")
        for each in filters
    )


def _miswording(mention: Mention, words: str) -> str | None:
    if mention.scope.setting == "condition" and words.endswith(" at random") and "chosen" not in words:
        return "a condition picks nothing at random"
    if "creature " in words and _TYPES_OUT_OF_ORDER.search(words):
        return '"creature" comes after the other card types'
    if words.endswith("counters on them") and type(mention.term) is m.Objects and mention.term.count == 1:
        has_them = any(type(each) is m.Has for each in mention.term.filters)
        return "the number does not agree with what it refers to" if has_them else None
    return None


def _is_not_for_players(draft: Draft, feature: Any) -> bool:
    is_keyword = type(feature) is m.Has and type(feature.what) is m.Keyword
    return is_keyword and feature.what.name not in draft.vocabulary["keywords_of_players"]


def check_counters(draft: Draft, counters: Mention) -> None:
    if draft.words(counters).endswith(("player have", "opponent have")):
        draft.report(counters.node, "the verb does not agree with its subject", counters.scope)


def check_zone(draft: Draft, zone: Mention) -> None:
    """Only a pile of cards has a top and a bottom."""
    described = zone.parent if zone.role == "zone" and zone.parent else zone
    has_position = "position" in zone.node.fields or "position" in described.node.fields
    if has_position and not {"hand", "battlefield", "exile"}.isdisjoint(zone.term.names):
        draft.report(zone.node, "that zone has no top or bottom", zone.scope)


def _impossibility(draft: Draft, mention: Mention, filters: tuple[Any, ...]) -> str | None:
    types, nouns, others = set(), set(), []
    for each in filters:
        if type(each) is m.CardType:
            types.add(each.name)
        elif type(each) is m.Noun:
            nouns.add(each.name)
        elif type(each) is not m.Subtype:
            others.append(each)
    if not types.isdisjoint(_SPELL_TYPES):
        if "permanent" in nouns or types - _SPELL_TYPES - {"kindred"}:
            return "an instant or sorcery is never a permanent"
        if not nouns and (mention.term.is_target or mention.role == "object") and not _is_arriving(mention):
            return 'an instant or sorcery needs "spell" or "card"'
    if ("land" in types and "spell" in nouns) or ("token" in nouns and "card" in nouns):
        return _NOT_BOTH
    for each in others:
        if type(each) in _MISFITS and (reason := _MISFITS[type(each)](draft, mention, each)):
            return reason
    if len(others) > 1 and _COLORLESS in others and any(each in others for each in _COLORED):
        return _NOT_BOTH
    if (
        "zone" in mention.parts
        and "controller" in mention.parts
        and described_sorts(draft, filters) == {"card"}
    ):
        return "a card in that zone has no controller"
    if len(others) > 1 and sum(type(each) is m.Role and each.name == "controller" for each in others) > 1:
        return "a thing has only one controller"
    return None


def _of_state(draft: Draft, mention: Mention, state: m.State) -> str | None:
    entry, filters = draft.vocabulary["states"].get(state.name), mention.term.filters
    if entry is None:
        return None
    sorts = described_sorts(draft, filters)
    if sorts and not fit(sorts, entry.sorts.get("sort", THINGS)):
        return f"{named(sorts)} cannot be {state.name}"
    if state.name in _ONLY_CREATURES and _is_no_creature(filters):
        return f"only a creature can be {state.name}"
    return _NOT_BOTH if m.State(entry.facts.get("not", "")) in filters else None


def _of_denial(draft: Draft, mention: Mention, denial: m.Not) -> str | None:
    return _NOT_BOTH if denial.item in mention.term.filters else None


def _of_color(draft: Draft, mention: Mention, color: m.Color) -> str | None:
    if color == _COLORLESS and sum(type(each) is m.Color for each in mention.term.filters) > 1:
        return _NOT_BOTH
    return None


def _of_comparison(draft: Draft, mention: Mention, comparison: m.Compare) -> str | None:
    names = getattr(comparison.value, "names", ())
    if ("power" in names or "toughness" in names) and _is_no_creature(mention.term.filters):
        return "only a creature has power and toughness"
    return None


def _of_role(draft: Draft, mention: Mention, role: m.Role) -> str | None:
    if role.name == "zone" and (sorts := described_sorts(draft, mention.term.filters)):
        return (
            None
            if _may_be_in(draft, mention, sorts, role.value)
            else f"{named(sorts)} cannot be in that zone"
        )
    return None


# Why one filter does not go with the rest of a description.
_MISFITS: dict[type, Callable[[Draft, Mention, Any], str | None]] = {
    m.State: _of_state,
    m.Not: _of_denial,
    m.Color: _of_color,
    m.Compare: _of_comparison,
    m.Role: _of_role,
}


def _is_no_creature(filters: tuple[Any, ...]) -> bool:
    return heads(filters) <= NEVER_CREATURES and any(type(each) is m.CardType for each in filters)


def _may_be_in(draft: Draft, mention: Mention, sorts: Sorts, zone: Any) -> bool:
    if "card" not in sorts and _is_arriving(mention):
        return True
    names = zones.names(draft, zone)
    for name in names:
        if fit(sorts, draft.vocabulary["zones"].get(name, UNDECLARED).sorts.get("holds", sorts)):
            return True
    return not names


def _is_arriving(mention: Mention) -> bool:
    """ "Play lands from your graveyard" names them for what they will be."""
    return any(above.is_clause and above.term.verb in _NAME_WHAT_IT_WILL_BE for above in mention.ancestors())
