"""The second pass: finds what each "it", "that player", "this way" and "that many" stands for."""

from collections.abc import Callable
from operator import attrgetter

from msgspec.structs import force_setattr

from cardlex.meaning.bind import acts, definites, groups, pronouns, values
from cardlex.meaning.bind.candidates import AmbiguousError
from cardlex.meaning.draft import Draft, Mention

_FINDERS: dict[str, Callable[[Draft, Mention], Mention | None]] = {
    "it": pronouns.for_pronoun,
    "they": pronouns.for_pronoun,
    "topic": pronouns.for_topic,
    "that": definites.for_description,
    "group": definites.for_part,
    "did": acts.for_did,
    "otherwise": acts.for_did,
    "this_way": acts.for_this_way,
    "instead": acts.for_instead,
    "amount": values.for_amount,
    "result": acts.for_result,
    "comparison": values.for_comparison,
}
_PLACE = attrgetter("scope.line", "node.end", "node.start")
_CALLED = {
    "that": '"that ..." or "the ..."',
    "group": '"the rest" or a bare number',
    "did": '"if you do"',
    "this_way": '"this way"',
    "amount": '"that many" or "that much"',
    "result": '"the result"',
    "comparison": '"the difference"',
    "topic": "a comparison",
}


def bind(draft: Draft) -> None:
    pointers = [each for each in draft.mentions if each.wanted]
    # In reading order, so that each can point by way of those before it.
    for pointer in sorted(pointers, key=_PLACE):
        try:
            found = _FINDERS.get(pointer.wanted, acts.for_participle)(draft, pointer)
        except AmbiguousError:
            draft.report(
                pointer.node, f"{_called(pointer)} could mean either of two things", pointer.scope, False
            )
            continue
        found = found or groups.last_of_several(draft, pointer)
        if found is None or found.entity is pointer:
            draft.report(pointer.node, f"{_called(pointer)} refers to nothing", pointer.scope)
            continue
        if targets := groups.separate_targets(draft, pointer, found):
            groups.point_to_all(draft, pointer, targets)
            continue
        pointer.antecedent = found
        for each in pointers:  # itself, and whatever pointed to it
            if each.entity is pointer:
                each.entity = found.entity
        force_setattr(pointer.term, "id", found.entity.id)
        if pointer.wanted in ("did", "otherwise", "instead"):
            draft.deciders[pointer.node] = pointer
    for variable in draft.variables:
        if not values.is_chosen(draft, variable):
            draft.report(variable.node, "X is not defined", variable.scope)


def _called(pointer: Mention) -> str:
    is_participle = pointer.wanted not in _FINDERS
    return _CALLED.get(pointer.wanted) or (
        f'"the {pointer.wanted} ..."' if is_participle else f'"{pointer.wanted}"'
    )
