"""Where the full stops go. A run of steps may be one sentence or several, and an "if" may reach over one."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from cardlex.engine.backwards.sketches import WORD, Field, Part, maybe
from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch import effects
from cardlex.meaning.writing.sketch.telling import LAST_RESORT, LESS_USUAL, Otherwise, Telling, Where, walk
from cardlex.meaning.writing.style import joint

_JOINT_WEIGHT = 3.0  # the grammar's own weights know nothing of which two steps they join
_LONGEST_SENTENCE = 5  # in steps
_REACHING = (m.If, m.While, m.Delayed, m.Replace, m.As, m.Until, m.During, m.ForEach, Otherwise, Where)


class _Sentence(NamedTuple):
    """It says the steps from `first` up to `after`."""

    first: int
    after: int
    effect: Any
    cost: float = 0.0


def sentences(telling: Telling, effect: Any) -> list[Part]:
    if effect is None:
        return []
    found = _sentences(telling, effect, 0)
    size = max(each.after for each in found)
    last_steps = {each.after: each.effect for each in found if each.after == each.first + 1}
    fields = []
    for first, after, term, cost in found:
        options = effects.effect(telling, term)
        if first and type(term) is not Otherwise and _joint(telling, last_steps[first], term)[1] < 0:
            options = [each.plus(maybe(WORD, "then", cost=-0.1)) for each in options]
        fields.append(((1 << after) - (1 << first), Field("effect", options, cost)))
    return [Part(size, fields, is_ordered=True)]


def _joint(telling: Telling, first: Any, second: Any) -> tuple[float, float]:
    opening = second.steps[0] if type(second) is m.Then else second
    condition: Any = opening.condition if type(opening) is m.If else None
    condition = condition.item if type(condition) is m.Not else condition
    facts = [f"if {getattr(condition, 'verb', condition.__struct_config__.tag)}"] if condition else []
    return telling.style.costs_of_a_joint(joint(_verb(first, -1), _verb(second, 0), facts))


def _sentences(telling: Telling, term: Any, first: int) -> list[_Sentence]:
    if type(term) is m.Then:
        return _of_steps(telling, term.steps, first)
    if not isinstance(term, _REACHING):
        return [_Sentence(first, first + 1, term)]
    inner = _sentences(telling, term.effect, first)
    otherwise = getattr(term, "otherwise", None)
    if len(inner) == 1 and otherwise is None:
        return [_Sentence(first, first + 1, term)]
    bare = replace(term, otherwise=None) if otherwise else term
    found = [
        each._replace(effect=replace(bare, effect=each.effect)) if each.first == first else each
        for each in inner
    ]
    if type(term) is m.If:  # a later sentence is read as part of an "if" only if it points into it
        found = [
            each
            if each.first == first or _points_back(each.effect)
            else each._replace(cost=each.cost + LAST_RESORT)
            for each in found
        ]
    if otherwise:
        found += _sentences(telling, Otherwise(otherwise), max(each.after for each in found))
    return found


def _points_back(effect: Any) -> bool:
    return type(effect) is Otherwise or any(type(each) is m.Ref for each in walk(effect))


def _of_steps(telling: Telling, steps: tuple[Any, ...], first: int) -> list[_Sentence]:
    found: list[_Sentence] = []
    runs: list[tuple[int, list[Any], float]] = []  # those that the next step could join
    for step in steps:
        own = _sentences(telling, step, first)
        after = max(each.after for each in own)
        longer = []
        for each in own:
            found.append(each)
            for start, earlier, cost in runs if each.first == first else ():
                cost += each.cost + LESS_USUAL + _JOINT_WEIGHT * _joint(telling, earlier[-1], each.effect)[0]
                found.append(_Sentence(start, each.after, m.Then((*earlier, each.effect)), cost))
                if each.after == after and len(earlier) + 1 < _LONGEST_SENTENCE:
                    longer.append((start, [*earlier, each.effect], cost))
            if (each.first, each.after) == (first, after):
                longer.append((first, [each.effect], each.cost))
        runs, first = longer, after
    return found


def _verb(effect: Any, end: int) -> str:
    """That of the first or the last step of a sentence, as counts.py names it in a tree."""
    match effect:
        case m.If() | m.While() | m.May() if end == 0:
            return "may" if type(effect) is m.May else "if"
        case m.Do(verb=verb) | m.Rule(mood=verb):
            return "pay" if verb.startswith("pay_") else verb
        case m.Then(steps=steps):
            return _verb(steps[end], end)
        case m.Delayed() | m.Replace() | m.Choice():
            return str(effect.__struct_config__.tag)
    return _verb(effect.effect, end) if hasattr(effect, "effect") else "sequence"
