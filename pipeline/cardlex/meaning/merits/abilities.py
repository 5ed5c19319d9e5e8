"""An ability's merits: the things in it that a card can have or lack apart from each other."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from cardlex.meaning import model as m
from cardlex.meaning.merits import targets
from cardlex.meaning.merits.clauses import clauses_of, is_opted_into, role
from cardlex.meaning.merits.effects import Effects, narrowed
from cardlex.meaning.merits.points import Point, narrowing, number
from cardlex.meaning.merits.sides import AURA, Sides
from cardlex.meaning.merits.worth import HARMS, HELPS, NEUTRAL, UNCLEAR, Worth, listed, of_keyword

# A longer effect seldom has a near twin, so the build is spared taking it apart. It equals only itself.
_MOST_CLAUSES = 2
_ANY_COLOR = (m.Role("color", m.Property(names=("color",), count=1)),)
_OLD_LIFELINK = m.Triggered(  # "Whenever this creature deals damage, you gain that much life."
    event=m.Happens(verb="deal_damage", subject=m.This(), id=1),
    effect=m.Do(verb="gain_life", subject=m.You(), amount=m.ThatMany(m.Ref(1))),
)


class Merit(Struct, gc=False):
    point: Point  # one that `says` nothing is the whole ability, whose text says it
    names: dict[int, Any]  # what the ids of references in it stand for
    mode: int = 0  # of a "choose one" spell, from 1
    stacks: bool = True  # having it twice differs from having it once


def merits_of(ability: Any) -> list[Merit]:
    kind = type(ability)
    if ability.level or ability.tickets:  # nobody has to reach a level
        return [Merit(Point(ability, HELPS, None), {})]
    if kind is m.Keyword:
        return list(_keyword(ability))
    if ability == _OLD_LIFELINK:
        return list(_keyword(m.Keyword(name="lifelink"), (Point("trigger", HARMS, "has true lifelink"),)))
    found = list(_stated(ability)) if kind is m.Static or kind is m.Spell else _used(ability)
    if len(found) == 1:
        found[0].point = replace(found[0].point, says=None)
    return found


def _keyword(keyword: m.Keyword, limits: tuple[Point, ...] = ()) -> Iterator[Merit]:
    name = keyword.name
    if name == "enchant" and len(keyword.qualities) == 1 and type(host := keyword.qualities[0]) is m.Kind:
        yield Merit(Point(name, UNCLEAR, None, targets.breadth(host.filters)), {})
        return
    worth = of_keyword(name)
    details = [*limits, *_limits(keyword, worth)]
    if keyword.cost:
        payer = HELPS if name in listed("keywords", "paid_by_opponent") else HARMS
        details += Effects().cost(keyword.cost, name, payer)
    if keyword.amount is not None:
        more = HARMS if name in listed("keywords", "less_is_better") else HELPS
        is_unclear = worth == UNCLEAR or name in listed("keywords", "number_is_unclear")
        details.append(
            number("amount", keyword.amount, UNCLEAR if is_unclear else more, f"has {name} %1, not %2")
        )
    for quality in keyword.qualities or (None,):
        yield Merit(Point((name, quality, keyword.effect, keyword.roles), worth, None, details), {})
    if lesser := listed("keywords", "includes").get(name):
        yield Merit(Point((lesser, None, None, ()), HELPS, None, details), {}, stacks=False)


def _limits(ability: Any, worth: Worth) -> list[Point]:
    points = []
    for limit in (*ability.limits, getattr(ability, "condition", None), ability.heading):
        if limit:
            points.append(narrowing(limit, worth, "has one restriction fewer"))
    return points


def _stated(ability: m.Static | m.Spell) -> Iterator[Merit]:
    """Each clause of a spell or a static ability is a merit of its own."""
    effect = ability.effect
    is_spell = type(ability) is m.Spell
    if ability.heading or (ability.modes and not (is_spell and _is_choose_one(ability))):
        yield _whole(ability)
        return
    for limit in ability.limits:
        yield Merit(Point(limit, HARMS, "has one restriction fewer"), {})
    if type(effect) is m.Do and effect.verb == "additional_cost" and type(effect.object) is m.This:
        yield from _additional_cost(role(effect, "cost"), effect)
        return
    if not is_spell and (keywords := _own_keywords(effect, ())):
        yield from keywords
        return
    for mode, part in enumerate(ability.modes or (ability,), bool(ability.modes)):
        each, effects = part.effect, Effects()
        for point in effects.points(clauses_of(each)):
            point.is_ordered &= is_spell
            if type(each) is m.Do and each.verb == "enter" and role(each, "counters"):
                point.what = "always", point.what  # these count as size, so they must not count again
            if (
                is_spell and effects.worth == HARMS
            ):  # nobody prints that, so it has a use that is not seen here
                point.worth = UNCLEAR
            yield Merit(point, effects.names, mode)
        yield from _aim(effects)
        if mode:  # a spell that must do all that the modes do is not as good
            yield Merit(Point("mode", HELPS, ""), {}, mode)
    if ability.modes and type(effect) is m.Do and effect.amount != 1:
        yield Merit(Point(effect, HELPS, "can choose several modes"), {})


def _is_choose_one(ability: Any) -> bool:
    """Also "choose one or both", which can be played as though it said so."""
    header = ability.effect
    if type(header) is not m.Do or header != m.Do(verb="choose_modes", subject=m.You(), amount=header.amount):
        return False
    is_one = header.amount == 1 or (type(header.amount) is m.Range and header.amount.min == 1)
    return is_one and all(mode == m.Mode(effect=mode.effect) for mode in ability.modes)


def _whole(ability: Any) -> Merit:
    """An ability that is not taken apart, and so equals only itself."""
    worth = HELPS if type(ability) is m.Activated else NEUTRAL
    for part in () if worth else ability.modes or (ability,):
        effects = Effects(getattr(ability, "event", None))
        effects.judge(clauses_of(part.effect), is_forced=True)
        worth |= effects.worth or UNCLEAR
    return Merit(Point(ability, worth, None), {})


def _additional_cost(cost: Any, effect: m.Do) -> Iterator[Merit]:
    if type(cost) is m.May or len(effect.roles) > 1:
        yield Merit(Point(effect, HELPS if type(cost) is m.May else UNCLEAR, None), {})
    else:
        details = Effects().cost(cost, "its additional cost")
        yield Merit(Point("additional cost", HARMS, None, details), {})


def _own_keywords(effect: Any, limits: tuple[Point, ...]) -> list[Merit]:
    """If all that the effect does is give the card good keywords, they compare with having them always."""
    found: list[Merit] = []
    for clause in clauses_of(effect):
        act = clause.act
        keyword = role(act, "ability") if type(act) is m.Do and act.verb == "gain_ability" else None
        if type(keyword) is not m.Keyword or type(act.subject) is not m.This or len(act.roles) > 1:
            return []
        if of_keyword(keyword.name) != HELPS or act.traits or clause.mood or clause.option:
            return []
        if clause.way_out or clause.replaces:
            return []
        always = f"always has {keyword.name}"
        at_times = [Point(each, HARMS, always) for each in (*clause.conditions, *clause.setting)]
        found += _keyword(keyword, (*at_times, *limits))
    return found


def _aim(effects: Effects) -> list[Merit]:
    """An Aura is for one side, so a line that suits the other side is no gift."""
    if aim := effects.sides.aims.get(AURA):
        return [Merit(Point("aura", NEUTRAL, "", [Point(aim, UNCLEAR, "")]), {}, stacks=False)]
    return []


def _used(ability: m.Activated | m.Triggered) -> list[Merit]:
    """An activated or triggered ability is a merit for each of its events, and each choice that it offers."""
    if ability.modes and not _is_choose_one(ability):
        return [_whole(ability)]
    choices = []
    for part in ability.modes or (ability,):
        choices += _choices(part.effect)
    found: list[Merit] = []
    if isinstance(ability, m.Triggered):
        for event in _events(ability.event):
            found += _triggered(ability, event, choices)
        return found
    is_shared = any(role(limit, "by") for limit in ability.limits)  # other players may activate it
    worth = UNCLEAR if is_shared else HELPS
    costs = _activation(ability.cost)
    for effect in choices:
        main, points, effects = _outcome(effect, False, None)
        details = [*points, *costs, *_limits(ability, worth)]
        found.append(Merit(Point((None, main), worth, None, details), effects.names))
    if len(found) == 1:
        return _own_keywords(choices[0], (*costs, *_limits(ability, HELPS))) or found
    return found


def _triggered(ability: m.Triggered, event: Any, choices: list[Any]) -> list[Merit]:
    is_chapter = type(event) is m.Happens and event.verb == "chapter"  # one more delays the sacrifice
    fixed = UNCLEAR if is_chapter else HELPS if is_opted_into(ability.condition) else None
    found, points_of_choices, has_good_choice = [], [], False
    for effect in choices:
        main, points, effects = _outcome(effect, True, _if_it_takes_sides(event))
        worth = fixed or effects.worth or HELPS
        wide, narrowings = _widened(event, worth)
        point = Point((wide, main), worth, None, [*points, *_limits(ability, worth), *narrowings])
        found += [Merit(point, effects.names), *_aim(effects)]
        points_of_choices.append(point)
        has_good_choice |= worth == HELPS
    for point in points_of_choices if has_good_choice else ():
        point.worth = HELPS
    return found


@lru_cache(maxsize=1000)
def _outcome(effect: Any, is_forced: bool, event: Any) -> tuple[list[Any], list[Point], Effects]:
    """The effect's main act, its points, and what was learnt in reading it. Many abilities share one."""
    effects = Effects(event)
    clauses = clauses_of(effect)
    if len(clauses) <= _MOST_CLAUSES:
        points = effects.points(clauses, is_forced)
    else:
        effects.judge(clauses if is_forced else [], is_forced)
        points = [Point(effect, UNCLEAR, None)]
    if not clauses or type(act := clauses[0].act) is not m.Do:
        return [], points, effects
    return [(act.verb, role(act, "ability"), getattr(act.object, "symbols", "")[:3])], points, effects


@lru_cache(maxsize=500)
def _if_it_takes_sides(event: Any) -> Any:
    """The event, if it says whose something is that the effect may speak of. Most do not."""
    sides = Sides()
    sides.meet(event)
    return event if sides.known or sides.aims else None


@lru_cache(maxsize=500)
def _activation(cost: Any) -> list[Point]:
    return Effects().cost(cost, "its activation")


def _choices(effect: Any) -> list[Any]:
    """ "Add {W} or {U}" offers two effects."""
    if type(effect) is m.Then and len(firsts := _choices(effect.steps[0])) > 1:
        return [m.Then((first, *effect.steps[1:])) for first in firsts]
    if type(effect) is not m.Do or effect.verb != "add_mana" or type(effect.subject) is not m.You:
        return [effect]
    mana = effect.object
    if type(mana) is m.Either and not (mana.id or mana.is_inclusive):
        return [replace(effect, object=option) for option in mana.options]
    if type(mana) is m.Mana and mana.filters == _ANY_COLOR:
        colors = (replace(mana, symbols=f"{{{color}}}", filters=()) for color in "WUBRG")
        return [replace(effect, object=color) for color in colors]
    return [effect]


def _events(event: Any) -> list[Any]:
    if type(event) is m.Or:
        return [each for option in event.options for each in _events(option)]
    if type(event) is m.Happens and type(subject := event.subject) is m.Either and not subject.id:
        return [replace(event, subject=option) for option in subject.options]
    return [event]


@lru_cache(maxsize=500)
def _widened(event: Any, worth: Worth) -> tuple[Any, list[Point]]:
    """The event without what only narrows it, and a point for each thing that does."""
    details: list[Point] = []
    if type(event) is not m.Happens:
        return event, details
    slots = {
        slot: replace(thing, filters=narrowed(thing.filters, slot, worth, "triggers more often", details))
        for slot in ("subject", "object")
        if type(thing := getattr(event, slot)) is m.Objects and not role(event, "ordinal")
    }
    return replace(event, id=0, **slots), details
