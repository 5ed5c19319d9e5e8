"""A plural that stands for several targets, each named in a clause of its own."""

from msgspec.structs import force_setattr

from cardlex.meaning import model as m
from cardlex.meaning.bind.candidates import is_repeated
from cardlex.meaning.bind.salience import visible
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.sorts import PLAYER, heads, is_plural, sorts_of

_PARTS = ("subject", "object", "to")


def separate_targets(draft: Draft, pointer: Mention, found: Mention) -> list[Mention]:
    """ "Target Crab gets +2/+2 and another target Crab gets +1/+1. Untap those creatures" means both."""
    is_many = pointer.wanted == "that" and "plural" in pointer.node.fields
    is_many = is_many or (pointer.wanted == "they" and "player" not in sorts_of(draft, found))
    if not (is_many and pointer.role in _PARTS and pointer.parent and pointer.parent.is_clause):
        return []
    if not _is_one_target(draft, found) or sorts_of(draft, found) == PLAYER:
        return []
    targets = [
        each
        for each in visible(draft, pointer)
        if _is_one_target(draft, each)
        and (each.scope.line, each.scope.sentence) == (found.scope.line, found.scope.sentence)
        and heads(each.term.filters) == heads(found.term.filters)
    ]
    return targets if len(targets) > 1 else []


def last_of_several(draft: Draft, pointer: Mention) -> Mention | None:
    """For a "they" that no one phrase agrees with."""
    targets = [each for each in visible(draft, pointer) if _is_one_target(draft, each)]
    is_of_several = pointer.wanted == "they" and targets and separate_targets(draft, pointer, targets[-1])
    return targets[-1] if is_of_several else None


def _is_one_target(draft: Draft, mention: Mention) -> bool:
    is_target = type(mention.term) is m.Objects and mention.term.is_target
    return is_target and is_plural(draft, mention) is False and not is_repeated(mention)


def point_to_all(draft: Draft, pointer: Mention, targets: list[Mention]) -> None:
    """No one phrase names the group, so the pointer becomes a list of references."""
    references = []
    for target in targets:
        member = Mention(len(draft.mentions) + 1, pointer.node, pointer.scope, pointer, "item")
        member.wanted, member.filters = pointer.wanted, pointer.filters
        member.antecedent, member.entity = target, target.entity
        draft.mentions.append(member)
        references.append(draft.finish(member, m.Ref(target.id)))
    single, group = pointer.term, m.Both(tuple(references), id=pointer.id)
    for clause in draft.clauses:  # several verbs may share it as their subject
        for part in _PARTS:
            if getattr(clause.term, part) is single:
                force_setattr(clause.term, part, group)
    pointer.wanted, pointer.sorts = "", frozenset()
    draft.finish(pointer, group)
