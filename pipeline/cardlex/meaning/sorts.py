"""What sort of thing a phrase is, and what sort its place asks for."""

from collections.abc import Iterable
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.draft import LISTS, Draft, Mention
from cardlex.meaning.vocabulary import THINGS

Sorts = frozenset[str]

ANY: Sorts = frozenset({"any"})
PLAYER: Sorts = frozenset({"player"})
PERMANENT: Sorts = frozenset({"permanent"})
CARD: Sorts = frozenset({"card"})
NONE: Sorts = frozenset()
_SELF: Sorts = frozenset({"permanent", "card", "spell"})
_OF_CLASS = {m.You: PLAYER, m.Players: PLAYER, m.PlayerOf: PLAYER} | {
    kind: frozenset({kind.__name__.lower()}) for kind in (m.Zone, m.Step, m.Property, m.Counters, m.Mana)
}
_HEADS = frozenset({m.Noun, m.CardType, m.Subtype})
_TELL_THE_SORT = _HEADS | {m.Or, m.And}


def fit(found: Sorts, wanted: Sorts) -> bool:
    return not found.isdisjoint(wanted) or "any" in found or "any" in wanted


def members(mention: Mention, draft: Draft) -> list[Mention]:
    """The parts of "A and B" or "A or B", or the mention itself."""
    if type(mention.term) not in LISTS:
        return [mention]
    inner = filter(None, map(draft.mention_of, m.parts(mention.term)))
    return [member for each in inner for member in members(each, draft)] or [mention]


def sorts_of(draft: Draft, mention: Mention) -> Sorts:
    """As the text first described it, wherever it has gone since."""
    entity = mention.entity
    if entity.sorts:
        return entity.sorts
    kind = type(entity.term)
    if kind in _OF_CLASS:
        if kind is m.Zone and mention.node.type in ("object", "they"):
            return CARD  # "Look at their hand and exile those cards."
        return _OF_CLASS[kind]
    entity.sorts = ANY  # in case it is described by way of itself
    entity.sorts = _sorts(draft, entity, entity.term)
    return entity.sorts


def _sorts(draft: Draft, mention: Mention, term: Any) -> Sorts:
    kind = type(term)
    if kind is m.Objects or kind is m.Host or kind is m.Kind:
        if described := described_sorts(draft, term.filters):
            return described
        among = mention.parts.get("among")
        return _of_members(sorts_of(draft, among)) if among else ANY
    if kind is m.This:
        return _SELF - PERMANENT if draft.is_spell and not mention.scope.quote else _SELF
    if kind is m.Stuff:
        return frozenset({"ability" if term.name == "this_ability" else term.name})
    if kind is m.Do or kind is m.Happens:
        return mention.verb.sorts.get("yields", ANY)
    if kind is m.Both or kind is m.Either:
        inner = [each for each in members(mention, draft) if each is not mention]
        return frozenset().union(*(sorts_of(draft, each) for each in inner)) or ANY
    if kind is m.Rest:
        whole = draft.mention_of(term.of)
        return _of_members(sorts_of(draft, whole)) if whole else ANY
    return ANY


def _of_members(whole: Sorts) -> Sorts:
    return THINGS if "zone" in whole else whole


def described_sorts(draft: Draft, filters: Iterable[Any]) -> Sorts:
    """Empty if the words do not say. The last noun decides: a "creature card" is a card."""
    by_noun = by_type = NONE
    for each in filters:
        kind = type(each)
        if kind not in _TELL_THE_SORT:
            continue
        if kind is m.CardType:
            if entry := draft.vocabulary["card_types"].get(each.name):
                by_type |= entry.sorts["sort"]
        elif kind is m.Noun:
            if entry := draft.vocabulary["nouns"].get(each.name):
                by_noun = entry.sorts["sort"]
        elif kind is m.Subtype:
            by_type |= PERMANENT
        elif by_type:
            continue
        elif kind is m.And:
            by_type = described_sorts(draft, each.items)
        else:
            for option in each.options:
                by_type |= described_sorts(draft, [option])
    return by_noun or by_type


def heads(filters: Iterable[Any]) -> set[str]:
    """The nouns, types and subtypes in a description, whichever of its options they are in."""
    found = set()
    for each in filters:
        kind = type(each)
        if kind in _HEADS:
            found.add(each.name)
        elif kind in _TELL_THE_SORT:
            found |= heads(each.options if kind is m.Or else each.items)
    return found


def wanted_sorts(draft: Draft, mention: Mention) -> Sorts:
    """What the clause or phrase above takes in this mention's role."""
    while mention.parent and type(mention.parent.term) in LISTS:
        mention = mention.parent
    parent, role = mention.parent, mention.role
    if parent is None:
        return ANY
    if parent.is_clause:
        return role_sorts(draft, parent, role)
    if role == "among" and type(parent.term) is m.Objects:
        whole = described_sorts(draft, parent.term.filters) or wanted_sorts(draft, parent)
        return THINGS | {"zone"} if whole.isdisjoint(PLAYER | ANY) and whole & THINGS else ANY
    if role == "of":
        if type(parent.term) is m.PlayerOf:
            return THINGS
        if type(parent.term) is m.Step:
            return PLAYER
        if type(parent.term) is m.Property and parent.term.names:
            entry = draft.vocabulary["properties"].get(parent.term.names[0])
            return entry.sorts.get("of", ANY) if entry else ANY
    declared = draft.vocabulary["roles"].get(role)
    return declared.sorts.get("sorts", ANY) if declared else ANY


def role_sorts(draft: Draft, clause: Mention, role: str) -> Sorts:
    """Empty where the verb takes nothing in that role."""
    verb = clause.verb
    if not verb.name:
        return ANY
    if role == "subject":
        if clause.term.is_passive:
            return verb.sorts.get("passive") or verb.sorts.get("object", ANY)
        return verb.sorts.get("subject", PLAYER)
    if role in ("object", "to"):
        return verb.sorts.get(role, NONE)
    declared = draft.vocabulary["roles"].get(role)
    return declared.sorts.get("sorts", ANY) if declared else ANY


def is_plural(draft: Draft, mention: Mention) -> bool | None:
    """None where it may be either: "each creature" is "it" in its own sentence, and "they" later."""
    term, node = mention.term, mention.node
    if type(term) is m.Both:
        return True
    if type(term) is m.Either:
        numbers = {is_plural(draft, each) for each in members(mention, draft) if each is not mention}
        return numbers.pop() if len(numbers) == 1 and not term.is_inclusive else None
    if mention.wanted in ("it", "they"):
        return (
            None
            if mention.wanted == "they" and "player" in sorts_of(draft, mention)
            else mention.wanted == "they"
        )
    if mention.is_clause:
        return None if term.amount is None else term.amount != 1
    if "plural" in node.fields:
        return True
    count = getattr(term, "count", None)
    if count is None:
        return None if mention.role in ("counted", "each") or type(term) is m.Rest else False
    if type(count) is int:
        return count > 1
    if type(count) is m.Range:
        return count.max != 1 and not (count.min == 1 and draft.words(mention).startswith("at least"))
    if type(count) is m.Every:
        return None if draft.words(mention).lower().startswith(("each ", "every ")) else True
    return None
