"""Moves a sentence into the "if" or delayed trigger before it, if it speaks of what only happens there."""

from typing import Any

from msgspec.structs import force_setattr, replace

from cardlex.meaning import model as m
from cardlex.meaning import zones
from cardlex.meaning.draft import Draft, Mention


def nest_sentences(draft: Draft) -> None:
    for paragraph, numbers in draft.paragraphs:
        steps = [paragraph.steps[0]]
        hosted = {numbers[0]}  # the sentences that the last step now holds
        for step, number in zip(paragraph.steps[1:], numbers[1:], strict=True):
            if host := _host(draft, steps[-1], step, hosted, number):
                force_setattr(host, "effect", m.Then((host.effect, step)))
                hosted.add(number)
                _move_scopes(draft, host, number)
            else:
                steps.append(step)
                hosted = {number}
        force_setattr(paragraph, "steps", tuple(steps))


def _move_scopes(draft: Draft, host: Any, number: int) -> None:
    """So that the zone pass knows that the sentence comes after what the trigger or replacement does."""
    if type(host) in (m.Delayed, m.Replace) and (node := draft.origin(host)):
        for each in draft.mentions:
            if each.scope.sentence == number:
                each.scope = replace(each.scope, branch=((node, 0), *each.scope.branch))


def _host(draft: Draft, before: Any, step: Any, hosted: set[int], number: int) -> Any:
    """The innermost branch at the end of `before` that brings about what the sentence points to."""
    if type(step) is m.Do and "still" in step.traits and type(before) is m.Until:
        return before  # "It's still a land" lasts as long as the change does
    if type(step) is m.May and type(before) is m.As:
        return before  # "As this land enters, choose a color. Then you may pay 2 life."
    branches = _open_branches(before)
    if not branches:
        return None
    pointers = [each for each in draft.mentions if each.antecedent and each.scope.sentence == number]
    if any(
        each.wanted == "otherwise" or (each.wanted == "did" and "negated" in each.node.fields)
        for each in pointers
    ):
        pointers = [each for each in pointers if each.wanted in ("did", "otherwise")]
    if type(branches[-1]) is m.If and type(branches[-1].effect) is m.May:
        # After "you may cast it if ...", there are "cards not cast this way" whether or not that held.
        pointers = [each for each in pointers if not _describes_by_denial(each)]
    made = [each.entity for each in pointers if each.entity.scope.sentence in hosted and _is_new(each.entity)]
    if _is_its_rival(step, before):
        return None
    if type(step) is not m.If:  # "If it's a Crab card, put it onto the battlefield. It gains haste."
        meant = [each.entity for each in pointers if each.wanted != "group"]
        made += [
            each for each in draft.moves if each.scope.sentence in hosted and _brings_in(draft, each, meant)
        ]
    elif type(step.condition) is m.Not and type(step.condition.item) is m.Happens:
        # "If you didn't put it onto the battlefield this way" holds too where the first "if" failed.
        made = [each for each in made if not each.is_clause or type(branches[-1]) is not m.If]
    for branch in reversed(branches):
        inside = _ids(branch.effect) | (_ids(branch.event) if type(branch) is not m.If else set())
        if any(id(each.term) in inside for each in made):
            return branch
    return None


def _describes_by_denial(pointer: Mention) -> bool:
    clause = pointer.parent if pointer.wanted == "this_way" else None
    return clause is not None and clause.scope.setting == "relative" and "negated" in clause.node.fields


def _brings_in(draft: Draft, move: Mention, things: list[Mention]) -> bool:
    thing = zones.moved(draft, move)
    is_one_of_them = thing is not None and thing.entity in things and _is_new(thing.entity)
    return is_one_of_them and type(move.term) is m.Do and zones.destination(draft, move) == ("battlefield",)


def _is_its_rival(step: Any, before: Any) -> bool:
    """ "If it comes up tails" does not hang on "if it comes up heads"."""
    outcomes = ("comes_up", "wins_vote", "win", "lose")
    tests = (getattr(each, "condition", None) for each in (step, before))
    return all(type(each) is m.Happens and each.verb in outcomes for each in tests)


def _is_new(entity: Mention) -> bool:
    return type(entity.term) not in (m.This, m.You, m.Host, m.PlayerOf)


def _open_branches(term: Any) -> list[Any]:
    found = []
    while term is not None:
        if type(term) is m.If and (term.otherwise or type(term.effect) is m.Instead):
            break  # either way something happened, which the next sentence is about
        if type(term) in (m.If, m.Delayed, m.Replace, m.As):
            found.append(term)
        term = term.steps[-1] if type(term) is m.Then else getattr(term, "effect", None)
    return found


def _ids(term: Any) -> set[int]:
    terms = [term]
    for each in terms:
        terms += m.parts(each)
    return set(map(id, terms))
