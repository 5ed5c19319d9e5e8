"""A reference must fit what it was bound to. The bind pass takes the best there is, however poor."""

from collections.abc import Iterable

from cardlex.meaning import model as m
from cardlex.meaning.draft import REFERS_TO_NOTHING, Draft, Mention
from cardlex.meaning.sorts import PERMANENT, heads, is_plural, sorts_of, wanted_sorts

_NAMED_ONE_WAY = frozenset({"destroy", "sacrifice", "discard", "mill", "draw", "counter_spell", "tap"})
_NAMED_ONE_WAY |= {"untap", "copy", "remove_counter", "prevent", "exile", "reveal"}
_CANNOT_FAIL = frozenset(
    {"investigate", "scry", "surveil", "proliferate", "pump", "gain_ability", "add_mana"}
)
_OF_PERMANENTS = frozenset({"creature", "land", "artifact", "enchantment", "planeswalker", "permanent"})


def check_reference(draft: Draft, pointer: Mention) -> None:
    entity = pointer.entity
    if pointer.wanted == "that" and pointer.node.type == "object":
        if not _may_be_called(draft, entity, heads(pointer.filters), pointer):
            draft.report(pointer.node, f'"that ..." or "the ..." {REFERS_TO_NOTHING}', pointer.scope)
        elif (
            _is_one_target(entity)
            and "plural" in pointer.node.fields
            and not _has_other_targets(draft, entity, pointer)
        ) or (
            _is_several(draft, entity)
            and draft.words(pointer).lower().startswith("that ")
            and not draft.words(pointer).endswith("pile")
            and not _is_each(draft, pointer)
        ):
            draft.report(pointer.node, "the number does not agree with what it refers to", pointer.scope)
    elif pointer.wanted == "that" and _is_no_property(draft, pointer):
        draft.report(pointer.node, f'"that ..." or "the ..." {REFERS_TO_NOTHING}', pointer.scope)
    elif pointer.wanted == "it" and _is_no_antecedent(draft, pointer):
        draft.report(pointer.node, f'"it" {REFERS_TO_NOTHING}', pointer.scope)
    elif pointer.wanted == "did" and (reason := _why_never_in_doubt(draft, pointer)):
        draft.report(pointer.node, reason, pointer.scope)
    elif pointer.wanted == "this_way" and _is_another_act(draft, pointer):
        draft.report(pointer.node, f'"this way" {REFERS_TO_NOTHING}', pointer.scope)
    elif pointer.wanted == "amount" and _has_no_amount(entity):
        draft.report(pointer.node, f'"that many" or "that much" {REFERS_TO_NOTHING}', pointer.scope)
    elif (
        pointer.wanted == "otherwise"
        and entity.is_clause
        and not entity.scope.is_optional
        and not entity.scope.branch
    ):
        draft.report(pointer.node, f'"otherwise" {REFERS_TO_NOTHING}', pointer.scope)


def _may_be_called(draft: Draft, entity: Mention, said: set[str], pointer: Mention) -> bool:
    sorts = sorts_of(draft, entity)
    text = " ".join(draft.lines[entity.scope.line : pointer.scope.line + 1]).lower()
    if "copy" in said and "cop" not in text.replace("the copy", "").replace("that copy", ""):
        return False
    if "card" in said and sorts == PERMANENT and type(entity.term) is m.Objects:
        return any(each.is_before(pointer) for each in draft.moves)  # it is a card once it has left
    if pointer.is_inside(entity) and getattr(entity.term, "is_target", False):
        return False
    if said & (_OF_PERMANENTS - {"permanent"}) and getattr(entity.term, "filters", ()) == (m.Noun("spell"),):
        return any(text.count(word) > 1 for word in said)
    if type(entity.term) in (m.Objects, m.Host) and (own := heads(entity.term.filters)):
        # A target land is "that creature" only once the text has made it one.
        kinds = _OF_PERMANENTS - {"permanent"}
        own = own - {"spell", "Aura"} or own
        after = len(draft.lines[pointer.scope.line]) - pointer.node.start
        elsewhere = text[:-after].replace(draft.words(pointer).lower(), "")
        if own <= kinds and any(word not in elsewhere for word in said & (kinds | {"token"})):
            return not said.isdisjoint(own)
    if type(entity.term) is m.This:
        return "card" not in said or any(
            each.scope.ability == entity.scope.ability
            and each.term.verb != "enter"
            and each.is_before(pointer)
            for each in draft.moves
        )
    if "spell" in said and sorts == {"permanent"}:
        return "cast" in text or "copy" in text
    if (
        said & _OF_PERMANENTS
        and "card" not in said
        and entity.is_clause
        and entity.term.verb in ("draw", "mill")
    ):
        return "battlefield" in text
    return True


def _is_no_antecedent(draft: Draft, pointer: Mention) -> bool:
    """A card that was drawn is no permanent, and the controller of what {T} taps is "you"."""
    entity, parent = pointer.entity, pointer.parent
    if draft.words(pointer) in ("him", "her", "he", "she") and type(entity.term) is m.Objects:
        return heads(entity.term.filters) == {"creature"} and entity.term.is_target  # they are for characters
    if entity.is_clause:
        return entity.term.verb == "draw" and wanted_sorts(draft, pointer) == PERMANENT
    is_unspoken = entity.node.start == entity.node.end
    return is_unspoken and parent is not None and getattr(parent.term, "role", "") == "controller"


def _is_no_property(draft: Draft, pointer: Mention) -> bool:
    """ "The creature type" and "the power" need an earlier one, or a choice of one."""
    entity = pointer.entity
    is_an_act = entity.is_clause and entity.term.verb in _NAMED_ONE_WAY
    is_a_property = draft.words(pointer).endswith((" type", " power", " toughness", " name", " mana value"))
    return is_a_property and (is_an_act or type(entity.term) is m.Mana)


def _why_never_in_doubt(draft: Draft, pointer: Mention) -> str | None:
    """ "If you do" asks about something of yours that could have been declined, or have failed."""
    act, who = pointer.entity, pointer.parts.get("subject")
    if type(act.term) is not m.Do or act.scope.is_optional or act.scope.setting != "effect" or not who:
        return None
    if type(who.term) is m.You and type(act.term.subject) in (m.Players, m.PlayerOf):
        return '"you do" follows what another player does'
    is_asked = draft.lines[pointer.scope.line][: pointer.node.start].lower().endswith("if ")
    if is_asked and act.term.verb in _CANNOT_FAIL and not act.scope.branch:
        return '"if you do" follows what can neither fail nor be declined'
    return None


def _is_another_act(draft: Draft, pointer: Mention) -> bool:
    """ "Destroyed this way" needs a destruction. Other verbs may rename an act: a sacrifice "dies"."""
    verb = pointer.parent.term.verb if pointer.parent else ""
    return verb in _NAMED_ONE_WAY and pointer.entity.term.verb != verb


def _has_no_amount(entity: Mention) -> bool:
    if type(entity.term) is m.Objects and entity.term.count == 1 and not entity.scope.is_looped:
        return not any(type(getattr(each.term, "count", 0)) is m.Every for each in _fellows(entity))
    if entity.is_clause and entity.term.verb in ("enter", "leave", "die"):
        return type(entity.term.subject) is m.This and "counters" not in entity.parts
    if type(entity.term) is m.Zone:
        return entity.term.names == ("battlefield",)
    return type(entity.term) is m.This or entity.node.end == entity.node.start


def _fellows(mention: Mention) -> Iterable[Mention]:
    return mention.parent.parts.values() if mention.parent else ()


def _is_one_target(entity: Mention) -> bool:
    return type(entity.term) is m.Host or (
        type(entity.term) is m.Objects
        and entity.term.is_target
        and entity.term.count == 1
        and not entity.scope.is_looped
    )


def _is_several(draft: Draft, entity: Mention) -> bool:
    if type(entity.term) is not m.Objects or entity.term.count is None or entity.scope.setting != "effect":
        return False
    is_standing = type(draft.abilities[entity.scope.ability][1]) is m.Static  # it applies to each in turn
    return not is_standing and bool(is_plural(draft, entity))


def _has_other_targets(draft: Draft, entity: Mention, pointer: Mention) -> bool:
    """ "Those creatures" may take in things that were named apart."""
    things = (each for each in draft.mentions if each.scope.ability == entity.scope.ability)
    kinds = (m.Objects, m.Host) if draft.is_spell else (m.Objects, m.Host, m.This)
    same = (entity, *pointer.ancestors())
    return any(each not in same and type(each.term) in kinds for each in things)


def _is_each(draft: Draft, pointer: Mention) -> bool:
    return "each" in draft.lines[pointer.scope.line].lower()
