"""Takes an effect apart into its instructions, each with all that the text around it says of it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from cardlex.meaning import model as m


class Clause(Struct, gc=False):
    act: Any = None  # a `Do`, or an effect that cannot be taken apart
    mood: str = ""  # of a rule: cant, must and so on
    setting: tuple[Any, ...] = ()  # when and how long; clauses compare only if this is the same
    conditions: tuple[Any, ...] = ()
    way_out: Any = None  # the cost after "unless"
    option: m.May | None = None  # the "may" that it stands under
    replaces: Any = None  # the event or the earlier instruction that it is done instead of


_BARE = Clause()
_PAID_FOR = ((m.State("kicked"),), (m.State("bargained"),))


def clauses_of(effect: Any, around: Clause = _BARE) -> list[Clause]:
    kind = type(effect)
    if kind is m.Do:
        if len(effect.roles) > 1 and effect.verb in ("gain_ability", "lose_ability"):
            return [replace(around, act=act) for act in _one_ability_each(effect)]
        return [replace(around, act=effect)]
    if effect is None:
        return []
    if kind is m.Then or kind is m.Together:
        steps = effect.steps if kind is m.Then else effect.effects
        return [clause for step in steps for clause in clauses_of(step, around)]
    if kind is m.Rule:
        return [replace(around, act=effect.action, mood=effect.mood)]
    if kind is m.If or kind is m.While:
        found = clauses_of(effect.effect, _only_if(around, effect.condition))
        if effect.otherwise:
            found += clauses_of(effect.otherwise, _only_if(around, m.Not(effect.condition)))
        return found
    inner = _inside(effect, around)
    return clauses_of(effect.effect, inner) if inner else [replace(around, act=effect)]


def _one_ability_each(act: m.Do) -> list[m.Do]:
    """ "Target creature gains flying and haste" is "target creature gains flying. It gains haste"."""
    abilities = [each for each in act.roles if each.name == "ability"]
    others = tuple(each for each in act.roles if each.name != "ability")
    first = later = act.subject
    if type(first) is m.Objects:
        first = replace(first, id=first.id or id(act))  # any number will do that the meaning does not use
        later = m.Ref(first.id)
    return [
        replace(act, subject=later if place else first, roles=(each, *others))
        for place, each in enumerate(abilities)
    ] or [act]


def _inside(effect: Any, around: Clause) -> Clause | None:
    """What holds for the effect that this one wraps, if it wraps one."""
    match effect:
        case m.Until():
            return _set_in(around, effect.duration)
        case m.May() if not around.option:
            return replace(around, option=effect)
        case m.Unless() if not around.way_out:
            around = replace(around, way_out=effect.cost)
            return _only_if(around, effect.condition and m.Not(effect.condition))
        case m.During():
            return _set_in(around, effect.time)
        case m.Delayed():
            if type(effect.event) is m.Did:  # "when you do"
                return _only_if(_only_if(around, effect.event), effect.condition)
            return _only_if(_set_in(around, "when", effect.event), effect.condition)
        case m.As(event=m.Happens(verb="enter", subject=m.This())) | m.Have(player=m.You()):
            return around
        case m.As():
            return _set_in(around, "as", effect.event)
        case m.ForEach():
            return _set_in(around, "for each", effect.each)
        case m.Repeat():
            return _set_in(around, "times", effect.times)
        case m.Replace():
            around = replace(_set_in(around, effect.only), replaces=effect.event)
            return _only_if(around, effect.condition)
        case m.Instead():
            return replace(around, replaces=effect.of)
    return None


def _set_in(around: Clause, *setting: Any) -> Clause:
    return replace(around, setting=(*around.setting, *setting))


def _only_if(around: Clause, condition: Any) -> Clause:
    return replace(around, conditions=(*around.conditions, condition)) if condition else around


def is_opted_into(condition: Any) -> bool:
    """Whether it holds only if the player chose to pay for that: "if it was kicked"."""
    if type(condition) is not m.Happens:
        return False
    state = getattr(role(condition, "is"), "filters", ())
    return state in _PAID_FOR or (condition.verb in ("kick", "bargain") and type(condition.subject) is m.This)


def role(term: Any, name: str) -> Any:
    for each in term.roles:
        if each.name == name:
            return each.value
    return None
