"""Where a thing is by now, after the moves that have happened on the way to a clause."""

from __future__ import annotations

from collections.abc import Iterator

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning.draft import LISTS, Draft, Mention
from cardlex.meaning.sorts import members
from cardlex.meaning.zones import beginnings, routes


def zone_of(draft: Draft, mention: Mention, at: Mention, unlike: routes.Zones = ()) -> routes.Zones:
    """Where a thing is when `at` is reached. It cannot be in `unlike`, since that is where it is going."""
    key = (mention.id, at.id)
    if key in draft.seeking:
        return ()
    draft.seeking.add(key)
    for found in _history(draft, mention, at):
        if found is None or (found and found[0] not in unlike):
            break
    else:
        found = ()
    draft.seeking.remove(key)
    return found or ()


def _history(draft: Draft, mention: Mention, at: Mention) -> Iterator[routes.Zones | None]:
    """The places that it has been in, latest first. None is somewhere that the text does not say."""
    entity = mention.entity
    if filters := getattr(mention.term, "filters", ()):
        yield beginnings.stated_zone(draft, filters)
    passed_over = []
    for clause in reversed(draft.moves):
        if clause.scope.ability != at.scope.ability == entity.scope.ability:
            continue  # another ability can only get at it after this one has picked it out
        has_another_way = "instead_of" in clause.node.fields
        if (clause is at and not has_another_way) or not _moves(draft, clause, entity):
            continue
        if has_another_way and _is_averted_by(clause, at):
            yield routes.origin(draft, clause)
        if _is_replaced_by(clause, at):
            yield routes.named_in(draft, clause, "from") or routes.fixed_start(clause)
            if clause.term.verb == "enter":
                yield None
        if not _has_happened(clause, at) or _is_ruled_out(draft, clause, at):
            continue
        if _is_uncertain(clause, at):
            passed_over.append(clause)
        elif clause.term.verb == "leave":
            yield None
        elif clause.scope.setting == "event":
            yield _after_any_event(draft, clause, entity)
        elif clause.term.verb == "search":
            yield routes.origin(draft, clause)
        else:
            yield routes.destination(draft, clause)
    if mention.wanted == "exiled":  # by an ability that this one cannot follow
        yield ("exile",)
    yield beginnings.first_zone(draft, entity, at)
    for clause in passed_over:
        yield routes.destination(draft, clause)


def _after_any_event(draft: Draft, event: Mention, entity: Mention) -> routes.Zones | None:
    """After "dies or is put into exile", it may be in either place."""
    events = [each for each in draft.moves if each.scope == event.scope and _moves(draft, each, entity)]
    if any(each.term.verb == "leave" for each in events):
        return None
    return tuple(dict.fromkeys(zone for each in events for zone in routes.destination(draft, each)))


def _is_replaced_by(clause: Mention, at: Mention) -> bool:
    """The move never happens, so the thing is still where it would have left."""
    if type(clause.term) is not m.Happens or clause.scope.ability != at.scope.ability or clause is at:
        return False
    if clause.term.mood == "would":
        return bool(clause.scope.branch) and clause.scope.branch[-1] in at.scope.branch
    # "If a spell causes you to discard this card, put it onto the battlefield instead of ..."
    return clause.role == "effect" and "instead_of" in at.node.fields


def _has_happened(clause: Mention, at: Mention) -> bool:
    term, scope = clause.term, clause.scope
    if clause is at or scope.setting in ("rule", "relative", "duration") or getattr(term, "mood", None):
        return False
    if "negated" in clause.node.fields:
        return False
    if scope.quote is not at.scope.quote or (scope.setting == "condition" and term.verb in ("enter", "cast")):
        return False
    if term.verb == "counter_spell" and "this_way" in clause.node.fields:
        return False  # "If that spell is countered this way" does not counter it a second time
    if term.verb == at.node.type == "counter_spell" and at.scope.setting == "condition":
        return False  # and is said of the spell as it leaves the stack
    if term.verb == "destroy" and at.node.type == "regenerate":
        return False  # "It can't be regenerated" is about the destruction itself
    if _hangs_on(clause, at):
        return False
    if scope.ability != at.scope.ability:
        thing = clause.parts.get("object")
        if clause.is_after(at) and term.verb != "exile":
            return False  # what a later ability does with "the exiled card" is still to come
        return scope.setting != "event" and bool(thing and type(thing.entity.term) is not m.This)
    if scope.setting == "event" and scope.branch[-1:] == at.scope.branch[-1:]:
        if at.scope.setting == "event":  # "dies or enters" is one or the other
            return False
        # What is done "as" something happens comes first, but it is on the battlefield or stack by then.
        is_meanwhile = scope.branch and scope.branch[-1][0].type == "as_it_happens"
        return not is_meanwhile or term.verb in ("enter", "cast")
    if clause.parts.get("object") and scope.line == at.scope.line and at.is_clause:
        # A fronted clause widens a verb's span, so go by what it acts on.
        mine, theirs = clause.parts["object"].node, at.parts.get("object", at).node
        return mine.end <= theirs.start and not at.is_inside(clause)
    return clause.is_before(at)


def _hangs_on(clause: Mention, at: Mention) -> bool:
    """What is said last may hold first: "destroy it if it's tapped", "cast it for as long as it's exiled"."""
    mine, theirs = clause.scope, at.scope
    if mine.line != theirs.line or mine.sentence != theirs.sentence:
        return False
    for each in clause.node.children("unless") if "unless" in clause.node.fields else ():
        if each.start <= at.node.start < each.end:
            return True
    if theirs.setting == "duration":
        return clause.term.verb in ("cast", "play")
    return theirs.setting == "condition" and any(
        clause.node.start < node.start <= at.node.start < node.end for node, _ in mine.branch
    )


def _moves(draft: Draft, clause: Mention, entity: Mention) -> bool:
    if clause is entity:
        return True
    thing = routes.moved(draft, clause)
    if thing is None:
        return False
    thing = thing.entity
    if thing.is_the_same(entity):
        return True
    return type(thing.term) in LISTS and any(
        each.entity.is_the_same(entity) for each in members(thing, draft)
    )


def _is_ruled_out(draft: Draft, clause: Mention, at: Mention) -> bool:
    """It is in another arm, or `at` happens instead of it, or only if it did not."""
    if _denies(at.node, clause):
        return True
    if not at.scope.branch:
        return False
    if clause.scope.excludes(at.scope):
        return True
    mine, theirs = _outcomes(draft, clause), _outcomes(draft, at)
    if any((act, not was_done) in theirs for act, was_done in mine):
        return True
    for node, arm in at.scope.branch:
        if not arm and _denies(node, clause):
            return True
        pointer = draft.deciders.get(node)
        if pointer and pointer.antecedent is clause:
            is_negated = pointer.wanted == "otherwise" or "negated" in node.fields
            if pointer.wanted == "instead" or is_negated != bool(arm):
                return True
    return False


def _outcomes(draft: Draft, mention: Mention) -> set[tuple[Mention, bool]]:
    """Each act that it hangs on by "if you do" or "if you don't", and whether that was done."""
    return {
        (pointer.antecedent, ("negated" in node.fields) == bool(arm))
        for node, arm in mention.scope.branch
        if (pointer := draft.deciders.get(node)) and pointer.wanted == "did" and pointer.antecedent
    }


def _is_averted_by(clause: Mention, at: Mention) -> bool:
    """Within "instead of putting it into a graveyard", the thing has not gone anywhere yet."""
    averted = clause.node.child("instead_of")
    return bool(
        averted and clause.scope.line == at.scope.line and averted.start <= at.node.start < averted.end
    )


def _denies(condition: Node, move: Mention) -> bool:
    """ "If you don't put it onto the battlefield" is "if you don't", in full."""
    if "negated" not in condition.fields or condition.type != move.node.type:
        return False
    ends = [each.child("to") for each in (condition, move.node)]
    return len({each and each.get("name") for each in ends}) == 1


def _is_uncertain(clause: Mention, at: Mention) -> bool:
    """It hung on a condition that is over, and `at` hangs on another; or it was put off until later."""
    if clause.scope.branch == at.scope.branch:
        return False
    mine = [node for node, _ in clause.scope.branch if (node, _) not in at.scope.branch]
    mine = [node for node in mine if "instead_of" not in node.fields]  # which is no condition
    theirs = [node for node, _ in at.scope.branch if (node, _) not in clause.scope.branch]
    if (
        clause.term.verb == "cast"
        and clause.scope.is_optional
        and any(each.type == "delayed" for each in theirs)
    ):
        # "You may cast it. At the beginning of the next end step, return it" is for when you have not.
        return any(each.type == "step" for node in theirs for each in node.children("event"))
    if clause.scope.ability != at.scope.ability or not mine:
        return False
    if any(node.type in ("delayed", "replace") and "event" in node.fields for node in mine):
        return any(each.type != "did" for node in mine for each in node.children("event"))
    if at.scope.setting == "condition" and at.node.type == mine[-1].type == "be":
        return True  # "If it's a land card, put it onto the battlefield. If it's a Crab card, ..."
    return any(node.type not in ("delayed", "did") and "this_way" not in node.fields for node in theirs)
