"""A reference must fit what it was bound to. The bind pass takes the best there is, however poor."""

from cardlex.meaning import model as m
from cardlex.meaning.draft import REFERS_TO_NOTHING, Draft, Mention
from cardlex.meaning.sorts import heads, sorts_of

_OF_PERMANENTS = frozenset({"creature", "land", "artifact", "enchantment", "planeswalker", "permanent"})


def check_reference(draft: Draft, pointer: Mention) -> None:
    entity = pointer.entity
    if pointer.wanted == "that" and pointer.node.type == "object":
        if not _may_be_called(draft, entity, heads(pointer.filters), pointer):
            draft.report(pointer.node, f'"that ..." or "the ..." {REFERS_TO_NOTHING}', pointer.scope)
        elif (
            _is_one_target(entity)
            and "plural" in pointer.node.fields
            and not _has_other_targets(draft, entity)
        ) or (
            _is_several_targets(entity)
            and draft.words(pointer).lower().startswith("that ")
            and not _is_each(draft, pointer)
        ):
            draft.report(pointer.node, "the number does not agree with what it refers to", pointer.scope)
    elif pointer.wanted == "amount" and _has_no_amount(entity, pointer):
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


def _has_no_amount(entity: Mention, pointer: Mention) -> bool:
    is_own_subject = entity.role == "subject" and entity.parent is pointer.parent
    return is_own_subject or entity.node.end == entity.node.start


def _is_one_target(entity: Mention) -> bool:
    return (
        type(entity.term) is m.Objects
        and entity.term.is_target
        and entity.term.count == 1
        and not entity.scope.is_looped
    )


def _is_several_targets(entity: Mention) -> bool:
    count = getattr(entity.term, "count", None)
    return type(entity.term) is m.Objects and entity.term.is_target and type(count) is int and count > 1


def _has_other_targets(draft: Draft, entity: Mention) -> bool:
    """ "Those creatures" may take in things that were named apart."""
    things = (each for each in draft.mentions if each.scope.ability == entity.scope.ability)
    return any(each is not entity and type(each.term) in (m.Objects, m.This, m.Host) for each in things)


def _is_each(draft: Draft, pointer: Mention) -> bool:
    return "each" in draft.lines[pointer.scope.line].lower()
