"""A description must be one that something could fit."""

import re
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning import zones
from cardlex.meaning.check.places import named
from cardlex.meaning.check.repeats import check_repeats
from cardlex.meaning.draft import REFERS_TO_NOTHING, Draft, Mention
from cardlex.meaning.sorts import Sorts, described_sorts, fit, heads
from cardlex.meaning.vocabulary import THINGS

_NAME_WHAT_IT_WILL_BE = ("play", "play_additional_land", "enter", "cast")
_SPELL_TYPES = frozenset({"instant", "sorcery"})
# Sound decides, so only the letters that leave no doubt: "an hour counter", "a Unicorn", "an X/X".
_WRONG_ARTICLE = re.compile(r"[Aa] (?!one|eu)[aeio]|[Aa]n [b-df-gj-np-tv-wyz]")
_TYPES_OUT_OF_ORDER = re.compile(r"\bcreature (?:artifact|enchantment|land)\b")
_ONLY_CREATURES = frozenset({"attacking", "blocking", "blocked", "unblocked"})


def check_description(draft: Draft, mention: Mention) -> None:
    filters = mention.term.filters
    if mention.term.count == 1 and _WRONG_ARTICLE.match(draft.words(mention)):
        draft.report(mention.node, '"a" or "an" does not suit the next word', mention.scope)
    if type(mention.term) is m.Objects and _is_unintroduced(draft, mention):
        draft.report(mention.node, f'"that ..." or "the ..." {REFERS_TO_NOTHING}', mention.scope)
    if len(filters) == 1 and type(filters[0]) in (m.Noun, m.Subtype):
        return
    check_repeats(draft, filters, mention.node, mention.scope)
    if len(filters) > 1 and (reason := _miswording(draft, mention)):
        draft.report(mention.node, reason, mention.scope)
    for each in filters:
        if type(each) is m.Or:
            check_repeats(draft, each.options, mention.node, mention.scope)
    if type(mention.term) is m.Objects and (reason := _impossibility(draft, mention, filters)):
        draft.report(mention.node, reason, mention.scope)
    elif type(mention.term) is m.Players and any(_is_not_for_players(draft, each) for each in filters):
        draft.report(mention.node, "a player cannot have that ability", mention.scope)


def _is_unintroduced(draft: Draft, mention: Mention) -> bool:
    """ "The creatures", with nothing before it or in it to say which."""
    return draft.words(mention).startswith(("the ", "The ")) and all(
        type(each) in (m.CardType, m.Subtype, m.Color) or draft.wording(each).endswith("on the battlefield")
        for each in mention.term.filters
    )


def _miswording(draft: Draft, mention: Mention) -> str | None:
    words, filters = draft.words(mention), mention.term.filters
    if mention.scope.setting == "condition" and words.endswith(" at random") and "chosen" not in words:
        return "a condition picks nothing at random"
    if _TYPES_OUT_OF_ORDER.search(words):
        return '"creature" comes after the other card types'
    is_one = type(mention.term) is m.Objects and mention.term.count == 1
    if is_one and words.endswith("counters on them") and any(type(each) is m.Has for each in filters):
        return "the number does not agree with what it refers to"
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
    sorts = described_sorts(draft, filters)
    types = {each.name for each in filters if type(each) is m.CardType}
    nouns = {each.name for each in filters if type(each) is m.Noun}
    if types & _SPELL_TYPES:
        if "permanent" in nouns or types - _SPELL_TYPES - {"kindred"}:
            return "an instant or sorcery is never a permanent"
        if not nouns and (mention.term.is_target or mention.role == "object") and not _is_arriving(mention):
            return 'an instant or sorcery needs "spell" or "card"'
    if ("land" in types and "spell" in nouns) or nouns >= {"token", "card"}:
        return "nothing is both of these"
    is_no_creature = bool(types) and heads(filters) <= {"land", "enchantment"}
    for each in filters:
        kind = type(each)
        if kind is m.State and (reason := _of_state(draft, each, filters, sorts, is_no_creature)):
            return reason
        if kind is m.Not and (each.item in filters or _is_had(each.item, filters)):
            return "nothing is both of these"
        if (
            kind is m.Color
            and each.name == "colorless"
            and sum(type(other) is m.Color for other in filters) > 1
        ):
            return "nothing is both of these"
        if (
            kind is m.Compare
            and is_no_creature
            and {"power", "toughness"} & set(getattr(each.value, "names", ()))
        ):
            return "only a creature has power and toughness"
        if (
            kind is m.Role
            and each.name == "zone"
            and sorts
            and not _may_be_in(draft, mention, sorts, each.value)
        ):
            return f"{named(sorts)} cannot be in that zone"
    if m.Color("colorless") in filters and not {"multicolored", "monocolored"}.isdisjoint(
        each.name for each in filters if type(each) is m.State
    ):
        return "nothing is both of these"
    if sorts == {"card"} and {"controller", "zone"} <= mention.parts.keys():
        return "a card in that zone has no controller"
    if sum(type(each) is m.Role and each.name == "controller" for each in filters) > 1:
        return "a thing has only one controller"
    return None


def _of_state(
    draft: Draft, state: m.State, filters: tuple[Any, ...], sorts: Sorts, is_no_creature: bool
) -> str | None:
    entry = draft.vocabulary["states"].get(state.name)
    if entry is None:
        return None
    if sorts and not fit(sorts, entry.sorts.get("sort", THINGS)):
        return f"{named(sorts)} cannot be {state.name}"
    if is_no_creature and state.name in _ONLY_CREATURES:
        return f"only a creature can be {state.name}"
    return "nothing is both of these" if m.State(entry.facts.get("not", "")) in filters else None


def _is_had(feature: Any, filters: tuple[Any, ...]) -> bool:
    return type(feature) is m.Has and type(feature.what) is m.Keyword and feature in filters


def _may_be_in(draft: Draft, mention: Mention, sorts: Sorts, zone: Any) -> bool:
    if "card" not in sorts and _is_arriving(mention):
        return True
    declared = [draft.vocabulary["zones"].get(name) for name in zones.names(draft, zone)]
    return not declared or any(
        each is None or fit(sorts, each.sorts.get("holds", sorts)) for each in declared
    )


def _is_arriving(mention: Mention) -> bool:
    """ "Play lands from your graveyard" names them for what they will be."""
    return any(above.is_clause and above.term.verb in _NAME_WHAT_IT_WILL_BE for above in mention.ancestors())
