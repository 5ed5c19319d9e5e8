"""What "if you do", "this way", "instead" and "the exiled card" go back to: something that was done."""

from collections.abc import Iterator

from cardlex.meaning import model as m
from cardlex.meaning.bind.candidates import best, is_an_exception, is_repeated
from cardlex.meaning.bind.definites import for_description
from cardlex.meaning.bind.salience import is_in_another_mode, visible
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.sorts import heads, is_plural, members


def _acts(draft: Draft, pointer: Mention, settings: tuple[str, ...] = ("effect", "cost")) -> list[Mention]:
    """Earlier clauses, latest first."""
    found = [each for each in visible(draft, pointer, draft.clauses) if each.scope.setting in settings]
    return sorted(found, key=lambda each: (each.scope.line, each.node.end, -each.node.start), reverse=True)


def _is_optional(clause: Mention) -> bool:
    return clause.scope.is_optional or clause.scope.setting == "cost"


def for_did(draft: Draft, pointer: Mention) -> Mention | None:
    acts = [each for each in _acts(draft, pointer) if not is_an_exception(each)]
    who = pointer.parts.get("subject")
    if (
        who
        and type(who.entity.term) not in (m.You, m.Players, m.PlayerOf)
        and draft.words(pointer).endswith("is")
    ):
        return next(iter(_acts(draft, pointer, ("condition",))), None)  # "if it is"
    # An activation cost is always paid.
    acts = [
        each for each in acts if each.scope.setting != "cost" or each.scope.branch or each.scope.is_optional
    ]
    acts = [each for each in acts if not each.scope.excludes(pointer.scope)] or acts
    if pointer.node.type == "able" or not acts:
        return next(iter(acts or _acts(draft, pointer, ("rule", "condition", "event"))), None)
    # After "you may A. If you do, B. If you don't", it is still A that is meant.
    is_negated = pointer.wanted == "otherwise" or "negated" in pointer.node.fields
    sentence = acts[0].scope.sentence
    offered = [
        each for each in acts if _is_optional(each) and (is_negated or each.scope.sentence == sentence)
    ]
    offered = [each for each in offered if each.scope.sentence == offered[0].scope.sentence]
    if not offered and is_negated:
        offered = [each for each in acts if not any(node.type == "did" for node, _ in each.scope.branch)][:1]
    return offered[-1] if offered else acts[0]


def for_this_way(draft: Draft, pointer: Mention) -> Mention | None:
    verb = pointer.parent.term.verb if pointer.parent else ""
    contested = pointer.parent.parts.get("object") if pointer.parent else None
    if verb in ("win", "lose") and getattr(contested and contested.term, "name", "") == "flip":
        verb = "flip_coin"
    own = set(pointer.ancestors())
    acts = [each for each in _earlier_in_face(draft, pointer) if each not in own]
    acts = [each for each in acts if not is_in_another_mode(each, pointer)]
    acts.sort(key=lambda each: not each.is_before(pointer))  # before what a fronted "for each" governs
    same = [each for each in acts if each.term.verb == verb]
    mine = [each for each in acts if each.scope.ability == pointer.scope.ability]
    moves = [each for each in mine if each in draft.moves] if pointer.parent in draft.moves else []
    events = [each for each in _acts(draft, pointer, ("event",)) if each not in own]
    alike = [each for each in (*mine, *events) if each.term.verb == verb]
    return next(iter(alike or moves or same or mine or events or acts), None)


def _earlier_in_face(draft: Draft, pointer: Mention) -> list[Mention]:
    place = (pointer.scope.line, pointer.node.end)
    found = [
        each
        for each in draft.clauses
        if type(each.term) is m.Do
        and each.scope.quote is pointer.scope.quote
        and (each.scope.line, each.node.start) < place
        and _is_not_later(each, pointer)
    ]
    return sorted(found, key=lambda each: (each.scope.line, each.node.end), reverse=True)


def _is_not_later(clause: Mention, pointer: Mention) -> bool:
    is_governed = any(node.start <= pointer.node.start < node.end for node, _ in clause.scope.branch)
    return clause.is_before(pointer) or (clause.scope.line == pointer.scope.line and not is_governed)


def for_instead(draft: Draft, pointer: Mention) -> Mention | None:
    place = (pointer.node, 0)
    verbs = {each.term.verb for each in draft.clauses if place in each.scope.branch}
    acts = [each for each in _acts(draft, pointer, ("effect", "rule")) if place not in each.scope.branch]
    acts = [
        each for each in acts if not any("instead" in node.fields for node, _ in each.scope.branch)
    ] or acts
    if not acts:  # "... gets +2/+2 instead as long as", on a line of its own
        acts = [
            each for each in _earlier_in_face(draft, pointer) if each.scope.ability != pointer.scope.ability
        ]
        acts = [each for each in acts if each.term.verb in verbs]
    moves = [each for each in acts if each in draft.moves and each.term.verb not in ("search", "shuffle")]
    is_a_move = any(each.term.verb in verbs for each in draft.moves)
    same = [each for each in acts if each.term.verb in verbs]
    return next(iter(same or (moves if is_a_move else []) or acts or _replaceable(draft, pointer)), None)


def _replaceable(draft: Draft, pointer: Mention) -> list[Mention]:
    """Events, and what is worded otherwise: "if a land is tapped for mana", "damage that would"."""
    return _acts(draft, pointer, ("event",)) or [
        each
        for each in _acts(draft, pointer, ("condition", "relative"))
        if getattr(each.term, "mood", None) == "would"
        or (each.term.verb == "tap" and "for" in each.node.fields)
    ]


def for_result(draft: Draft, pointer: Mention) -> Mention | None:
    acts = _acts(draft, pointer, ("effect", "cost", "event", "condition"))
    return next((each for each in acts if each.term.verb == "roll"), next(iter(acts), None))


def for_participle(draft: Draft, pointer: Mention) -> Mention | None:
    """ "The exiled card", "the chosen color": what this ability, or else one linked to it, did that to."""
    verbs = draft.vocabulary["references"][pointer.wanted].sorts["did"]
    said = heads(pointer.filters) | set(map(str, pointer.node.fields.get("name", ())))
    scored = []
    for each in _done(draft, verbs):
        if each.scope.ability == pointer.scope.ability and not each.is_before(pointer):
            continue
        if type(each.term) is m.Variable or each.entity is pointer or pointer.is_inside(each):
            continue
        term = each.entity.term
        own = heads(getattr(term, "filters", ())) | set(getattr(term, "names", ()))
        is_like = any(mine.endswith(word) or word.endswith(mine) for mine in own for word in said)
        score = 8 * (each.scope.ability == pointer.scope.ability) + 4 * is_like + each.id / 1000
        score += 10 * (each.entity.node.type == pointer.node.type) - 6 * (type(term) is m.This)
        is_few = each.scope.setting == "duration" or (
            is_plural(draft, each) is False and not is_repeated(each)
        )
        if is_few and not {"plural", "all"}.isdisjoint(pointer.node.fields):
            score -= 3  # after "until you reveal a land card", "the revealed cards" are all of them
        score -= 3 * (each.scope.setting == "condition")
        scored.append((score - 20 * each.scope.excludes(pointer.scope), each))
    if scored:
        return best(scored)
    # "Target creature ... the targeted creature"; "a card of your choice ... the chosen card".
    return (
        for_description(draft, pointer)
        if pointer.wanted in ("chosen", "targeted", "blocked", "tapped")
        else None
    )


def _done(draft: Draft, verbs: frozenset[str]) -> Iterator[Mention]:
    for each in draft.mentions:
        if each.is_clause and each.term.verb in verbs and each.scope.setting != "relative":
            is_of_counters = "counters" in each.parts and each not in draft.moves
            role = "subject" if each.term.is_passive else "counters" if is_of_counters else "object"
            thing = each.parts.get(role)
            is_yielded = thing is None or type(thing.term) is m.Kind or each.term.verb == "amass"
            yield from [each] if is_yielded or not thing else [thing, *members(thing, draft)]
        elif each.role == "copy_of" and "copy" in verbs:
            yield each  # "the copied creature"
        elif type(each.term) is m.Keyword and verbs & draft.done_by_keyword(each.term):
            yield each  # "the exiled card", after hideaway
