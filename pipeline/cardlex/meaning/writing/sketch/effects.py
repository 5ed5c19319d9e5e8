"""Instructions, and the operators around them. The model nests them; a tree has them as fields."""

from typing import Any

from msgspec.structs import replace

from cardlex.engine.backwards.sketches import Option, Part, Sketch, maybe, said
from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch import amounts, clauses, compounds, sharing, statements, variables
from cardlex.meaning.writing.sketch import fields as f
from cardlex.meaning.writing.sketch.references import is_plural
from cardlex.meaning.writing.sketch.telling import LESS_USUAL, Otherwise, Telling, Where, once, role, without

_PERIOD_OF_DURATION = {"end_of_turn": "this_turn", "end_of_combat": "this_combat"}


@once
def effect(telling: Telling, term: Any) -> list[Sketch]:
    found = _effect(telling, term)
    if type(term) is not m.Do and (lifted := _without_exceptions(term)):
        found = [*found, *_with(telling, lifted[0], *f.roles(telling, lifted[1]))]
    return found


def _without_exceptions(term: Any) -> tuple[Any, list[m.Role]] | None:
    """The words ", except ..." belong to the verb that copies, but end its whole sentence."""
    if type(term) is m.Do:
        exceptions = [each for each in term.roles if each.name == "exception"]
        return (without(term, "exception"), exceptions) if exceptions else None
    if type(term) in (m.Then, m.Together):
        members = m.parts(term)
        for at in [len(members) - 1] if type(term) is m.Then else range(len(members)):
            if found := _without_exceptions(members[at]):
                return type(term)((*members[:at], *members[at + 1 :], found[0])), found[1]
    elif type(term) in (m.Have, m.May, m.Until) and (found := _without_exceptions(term.effect)):
        return replace(term, effect=found[0]), found[1]
    return None


def _effect(telling: Telling, term: Any) -> list[Sketch]:
    match term:
        case m.Do():
            return clauses.clause(telling, term)
        case m.May(player=player, effect=inner):
            found = sharing.without_subject(telling, term) if player is not None else None
            subject = f.stated(telling, "subject", found[0]) if found else []
            return _with(telling, found[1].effect if found else inner, *subject, said("optional", True))
        case m.If(otherwise=None):
            return _with(telling, term.effect, *statements.condition(telling, "condition", term.condition))
        case m.While(otherwise=None):
            mark = said("as_long_as", True)
            return _with(
                telling, term.effect, *statements.condition(telling, "condition", term.condition, mark)
            )
        case m.Unless():
            return _with(telling, term.effect, said("unless", *_unless(telling, term)))
        case m.ForEach(each=each):
            return _with(telling, term.effect, said("for_each", *_each(telling, each)))
        case m.Repeat(times=times):
            return _with(telling, term.effect, *f.stated(telling, "repeats", times))
        case m.Until():
            return _until(telling, term)
        case m.During():
            return _during(telling, term)
        case m.Instead(of=m.Ref() | m.Linked()):
            return _with(telling, term.effect, said("instead", True))
        case m.Instead(of=other) | m.RatherThan(of=other):
            label = "instead_of" if type(term) is m.Instead else "rather_than"
            return _with(telling, term.effect, *f.stated(telling, label, other))
        case Otherwise():
            return _with(telling, term.effect, said("otherwise", True))
        case Where():
            return _with(telling, term.effect, variables.where(telling, term.definitions))
    return compounds.compound(telling, term)


def _with(telling: Telling, inner: Any, *parts: Part) -> list[Sketch]:
    return [each.plus(*parts) for each in effect(telling, inner)]


def _each(telling: Telling, each: Any) -> list[Option]:
    if type(each) is m.Count or amounts.is_counted(each):
        return amounts.each_one(telling, each)
    return f.operand(telling, each, "each")


def _unless(telling: Telling, term: m.Unless) -> list[Sketch]:
    if term.cost is None:
        return statements.statement(telling, term.condition)
    return effect(telling, term.cost)


def duration(telling: Telling, term: m.Duration) -> list[Option]:
    match term:
        case m.Lasts(name=name):
            return [name]
        case m.AsLongAs(condition=condition):
            return [Sketch("while", *statements.condition(telling, "condition", condition))]
        case m.Ends(event=m.Moment(step=step, is_end=is_end)):
            return [Sketch("until_end_of" if is_end else "until", said("step", *f.operand(telling, step)))]
    return [Sketch("until", statements.events(telling, term.event))]


def _until(telling: Telling, term: m.Until) -> list[Sketch]:
    inner = term.effect
    found = _with(
        telling, inner, said("duration", *duration(telling, term.duration)), *_each_of_several(telling, inner)
    )
    period = _PERIOD_OF_DURATION.get(getattr(term.duration, "name", ""))
    if period and (timed := _timed(inner, m.Word(period))):
        found += [
            each.plus(cost=-LESS_USUAL * (type(inner) is not m.Rule)) for each in effect(telling, timed)
        ]
    if type(inner) is m.Together and any(type(each) is not m.Do for each in inner.effects):
        # "Gets +1/+0 until end of turn and can't be blocked this turn."
        boosts = tuple(each for each in inner.effects if type(each) is m.Do)
        members: list[Any] = [m.Together(boosts)] if len(boosts) > 1 else list(boosts)
        members += [each for each in inner.effects if type(each) is not m.Do]
        found += effect(telling, m.Together(tuple(m.Until(each, term.duration) for each in members)))
    return found


def _each_of_several(telling: Telling, boost: Any) -> list[Part]:
    """ "Up to two target creatures each get +1/+1"."""
    found = sharing.without_subject(telling, boost)
    subject = found[0] if found else None
    is_several = type(subject) is m.Both or (getattr(subject, "is_target", False) and is_plural(subject))
    is_a_pump = any(getattr(each, "verb", "") == "pump" for each in (boost, *m.parts(boost)))
    return [maybe("each", True, cost=-LESS_USUAL)] * (is_several and is_a_pump)


def _during(telling: Telling, term: m.During) -> list[Sketch]:
    during = f.stated(telling, "during", term.time)
    found = _with(telling, term.effect, *during)
    it_is = Sketch("it_is", *during, said("as_long_as", True))
    found += _with(telling, term.effect, said("condition", it_is, cost=LESS_USUAL))
    if type(term.effect) is m.Rule:
        found += effect(telling, _timed(term.effect, term.time))
    return found


def _timed(term: Any, time: Any) -> Any:
    """In "prevent all damage that would be dealt this turn", the duration stands inside the effect."""
    match term:
        case m.Rule(action=action):
            return replace(term, action=_at(action, time))
        case m.Delayed(event=event) | m.Replace(event=event) | m.As(event=event):
            return (timed := _at(event, time)) and replace(term, event=timed)
        case m.Do() if role(term, "as_though") is not None:
            return _at(term, time)
        case m.Do():
            for name in ("object", "subject"):
                if _is_to_come(damage := getattr(term, name)):
                    own = [
                        m.That(_at(each.clause, time) or each.clause) if type(each) is m.That else each
                        for each in damage.filters
                    ]
                    return replace(term, **{name: replace(damage, filters=tuple(own))})
    return None


def _is_to_come(phrase: Any) -> bool:
    if not any(type(each) is m.That for each in getattr(phrase, "filters", ())):
        return False
    return (type(phrase) is m.Stuff and phrase.name == "damage") or m.Noun("spell") in phrase.filters


def _at(statement: Any, time: Any) -> Any:
    if type(statement) is m.Or:
        last = _at(statement.options[-1], time)
        return last and m.Or((*statement.options[:-1], last))
    if not isinstance(statement, m.Do | m.Happens):
        return None
    return replace(statement, roles=(*statement.roles, m.Role("during", time)))
