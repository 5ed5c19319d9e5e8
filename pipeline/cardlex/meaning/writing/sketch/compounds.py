"""Instructions that hold others: sequences, choices, rules, replacements and delayed triggers."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from cardlex.engine.backwards.sketches import Part, Sketch, listed, maybe, said
from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch import clauses, effects, sharing, statements
from cardlex.meaning.writing.sketch import fields as f
from cardlex.meaning.writing.sketch.telling import LESS_USUAL, UNUSUAL, Telling, role, without

_OF_THE_RULE = ("except_by", "only")  # these may stand on "can't" or "can", and not on its verb


def compound(telling: Telling, term: Any) -> list[Sketch]:
    match term:
        case m.Then(steps=steps):
            return _then(telling, steps)
        case m.Together(effects=members):
            return _together(telling, members)
        case m.Choice(options=members):
            return _choice(telling, members)
        case m.Rule():
            return _rules(telling, [term])
        case m.Have(player=player, effect=inner):
            return [
                Sketch(
                    "cause",
                    *f.stated(telling, "subject", player),
                    said("effect", *effects.effect(telling, inner)),
                )
            ]
        case m.Replace():
            return [_replacement(telling, term)]
        case m.As(event=event, effect=inner):
            return [
                Sketch(
                    "as_it_happens",
                    statements.events(telling, event),
                    said("effect", *effects.effect(telling, inner)),
                )
            ]
        case m.Delayed():
            return _delayed(telling, term)
    return []


def _then(telling: Telling, steps: Sequence[Any]) -> list[Sketch]:
    # With "it" in a later step, a plain "and" keeps the order too.
    is_plain = any(
        type(getattr(each, "object", None)) in (m.Ref, m.Rest, m.This, m.Host) for each in steps[1:]
    )
    then = maybe("then", True) if is_plain else said("then", True)
    found = [
        Sketch(
            "sequence",
            *shared,
            listed("effect", (effects.effect(telling, each) for each in rest), True),
            then,
        )
        for shared, rest in statements.with_shared_parts(telling, steps)
    ]
    if type(first := steps[0]) is m.Do and first.verb == "villainous_choice" and type(steps[1]) is m.Choice:
        options = listed("option", (effects.effect(telling, each) for each in steps[1].options))
        found += [each.plus(options) for each in clauses.clause(telling, first)]
    if len(steps) > 2:  # "Search ..., reveal it, and put it into your hand, then shuffle."
        found += [
            each.plus(cost=LESS_USUAL) for each in _then(telling, (m.Then(tuple(steps[:-1])), steps[-1]))
        ]
    return found


def _together(telling: Telling, members: Sequence[Any]) -> list[Sketch]:
    found = []
    for shared, rest in statements.with_shared_parts(telling, members):
        options = [effects.effect(telling, each) for each in rest]
        # "You draw a card and you lose 1 life."
        is_said_again = not shared and all(getattr(each, "subject", None) == m.You() for each in rest)
        cost = -LESS_USUAL * (
            is_said_again and any(each.verb == "lose_life" for each in rest if type(each) is m.Do)
        )
        found.append(Sketch("sequence", *shared, f.in_any_order(telling, "effect", options), cost=cost))
        found.append(Sketch("both", *shared, f.in_any_order(telling, "item", options)))
        verbs = [getattr(each, "verb", None) for each in rest]
        if verbs == ["cast", "play"] and (both := _lands_and_spells(telling, *rest)):
            found.append(Sketch("sequence", *shared, both, cost=-UNUSUAL))
        if sorted(map(str, verbs)) == ["pay_life", "pay_mana"]:
            life = said(
                "life", Sketch("life", *f.stated(telling, "amount", rest[verbs.index("pay_life")].amount))
            )
            found += [each.plus(*shared, life) for each in options[verbs.index("pay_mana")]]
        if set(verbs) <= {"put", "return"} and all(each.subject is None for each in rest):
            found += _placements(telling, shared, rest)
    rules = [each for each in members if type(each) is m.Rule]
    if len(rules) == len(members) and len({each.mood for each in rules}) == 1:
        found += _rules(telling, rules)
    return found


def _lands_and_spells(telling: Telling, cast: m.Do, play: m.Do) -> Part | None:
    """In "play lands and cast spells from your graveyard", both come from there."""
    label = next((each for each in ("from", "among") if role(play, each) is not None), None)
    if label is None or type(cast.object) is not m.Objects:
        return None
    place = next(
        (each for each in (role(cast, label), role(play, label)) if type(each) is not m.Ref),
        role(play, label),
    )
    spells = replace(
        cast.object, filters=(*cast.object.filters, m.Role("zone" if label == "from" else label, place))
    )
    verbs = (without(play, label), replace(without(cast, label), object=spells))
    return listed("effect", (clauses.clause(telling, each) for each in verbs), is_ordered=True)


def _placements(telling: Telling, shared: list[Part], members: Sequence[m.Do]) -> list[Sketch]:
    """ "Put one into your hand and the rest into your graveyard"."""
    first, *others = sorted(members, key=lambda each: type(each.object) is m.Rest)
    also = listed("also", (clauses.clause(telling, each) for each in others))
    return [each.plus(*shared, also) for each in clauses.clause(telling, first)]


def _choice(telling: Telling, members: Sequence[Any]) -> list[Sketch]:
    found = []
    for shared, rest in statements.with_shared_parts(telling, members):
        options = f.in_any_order(telling, "option", (effects.effect(telling, each) for each in rest))
        kinds = ["choice", "either"] + ["pay"] * all(
            getattr(each, "verb", "").startswith("pay") for each in rest
        )
        found += [Sketch(kind, *shared, options, maybe("joined", "and_or", cost=UNUSUAL)) for kind in kinds]
    return found


def _rules(telling: Telling, rules: Sequence[m.Rule]) -> list[Sketch]:
    """ "Can't attack or block" is two rules."""
    mood = rules[0].mood
    actions: Sequence[Any] = [each.action for each in rules]
    subject: list[Part] = []
    if found := sharing.one_subject(telling, actions):
        subject, actions = f.stated(telling, "subject", found[0]), found[1]
    ways = [(subject, actions)]
    first = actions[0]
    own = m.Do(
        "",
        roles=tuple(each for each in first.roles if each.name in _OF_THE_RULE),
        traits=tuple(each for each in first.traits if each in _OF_THE_RULE),
    )
    if own.roles or own.traits:
        shared = [*subject, *f.roles(telling, own.roles), *f.traits(telling, own.traits)]
        ways.append((shared, [without(each, *_OF_THE_RULE) for each in actions]))
    if len(actions) > 1 and all("alone" in each.traits for each in actions):
        ways.append((subject, [*(without(each, "alone") for each in actions[:-1]), actions[-1]]))
    sketches = []
    for shared, rest in ways:
        each_action = f.in_any_order(telling, "action", (clauses.clause(telling, each) for each in rest))
        sketches.append(Sketch(mood, *shared, each_action, maybe("joined", "and", cost=LESS_USUAL)))
    if len(actions) > 1:
        either = statements.statement(telling, m.Or(tuple(m.Happens(**_fields(each)) for each in actions)))
        sketches.append(Sketch(mood, *subject, said("action", *either)))
    elif mood == "doesnt" and first.object is not None:  # "Damage isn't removed from creatures"
        action = said("action", Sketch(first.verb))
        sketches.append(
            Sketch(
                mood,
                *subject,
                *f.stated(telling, "object", first.object),
                *f.roles(telling, first.roles),
                action,
            )
        )
    elif mood == "must":
        if_able = said("if_able", True, cost=-UNUSUAL)
        sketches += [each.plus(*subject, if_able) for each in clauses.clause(telling, first)]
    return sketches


def _fields(clause: m.Do) -> dict[str, Any]:
    return {name: getattr(clause, name) for name in clause.__struct_fields__}


def _replacement(telling: Telling, term: m.Replace) -> Sketch:
    is_prevention = any(
        getattr(each, "verb", "") == "prevent" for each in [term.effect, *m.parts(term.effect)[:1]]
    )
    instead = maybe("instead", True, cost=UNUSUAL if is_prevention else -UNUSUAL)
    parts = [
        statements.events(telling, term.event),
        *statements.condition(telling, "condition", term.condition),
    ]
    parts.append(said("effect", *(each.plus(instead) for each in effects.effect(telling, term.effect))))
    if term.only:
        parts.append(said("next", True) if term.only == "next" else said("nth_time", 1))
    return Sketch("replace", *parts)


def _delayed(telling: Telling, term: m.Delayed) -> list[Sketch]:
    parts = [
        statements.events(telling, term.event),
        *statements.condition(telling, "intervening", term.condition),
    ]
    found = [Sketch("delayed", *parts, said("effect", *effects.effect(telling, term.effect)))]
    if split := sharing.without_subject(telling, term.effect):  # "Sacrifice it at the beginning of ..."
        subject, rest = split
        parts += f.stated(telling, "subject", subject)
        if type(rest) is m.May:
            parts, rest = [*parts, said("optional", True)], rest.effect
        found.append(Sketch("delayed", *parts, said("effect", *effects.effect(telling, rest))))
    return found
