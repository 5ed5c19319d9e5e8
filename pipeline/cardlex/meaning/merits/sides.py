"""Whose each thing in an ability is, and so whether a clause is good or bad for the card's controller.

A side is written as the worth, to that player, of something good happening there: `MINE` is `HELPS`.
"""

from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.merits import worth as w
from cardlex.meaning.merits.acts import affected, ruled
from cardlex.meaning.merits.clauses import Clause, clauses_of, role
from cardlex.meaning.merits.worth import HARMS, HELPS, NEUTRAL, UNCLEAR, Worth, listed, opposite

MINE, THEIRS, ANYONES = HELPS, HARMS, UNCLEAR
PHRASES = frozenset({m.Objects, m.Players, m.Kind, m.Zone, m.Property, m.Counters, m.Stuff, m.Mana})
AURA = -1  # stands in for an id of the enchanted thing

_DESCRIBED = PHRASES | {m.Host}
_BELONGING = frozenset({"controller", "owner", "zone", "among", "on", "of", "attached_to"})
_HAVING = frozenset({"cast", "control", "own", "activate"})
_OPPONENTS = (m.Noun("opponent"), m.State("defending"), m.Trait("reference_defending"))


class Sides:
    """A player aims a free choice, such as a target, so that the first thing to happen to it suits them."""

    def __init__(self) -> None:
        self.known: dict[int, Worth] = {}  # by id
        self.aims: dict[int, Worth] = {}  # of the free choices, by id or else by `id()`
        self._acts: dict[int, tuple[m.Do, Worth]] = {}
        self._moved: set[int] = set()

    def of(self, thing: Any, wish: Worth = ANYONES) -> Worth:
        kind = type(thing)
        if thing is None or kind is m.You or kind is m.This:
            return MINE
        if kind is m.Ref:
            return self._aimed(thing.id, wish) if thing.id in self.aims else self.known.get(thing.id, ANYONES)
        if kind is m.Linked and getattr(thing.what, "is_target", False):  # of an earlier line of a spell
            return self.of(thing.what, wish)
        if kind is m.Host:
            return self._aimed(AURA, wish) if thing.how == "enchanted" else MINE
        if kind is m.PlayerOf or kind is m.Rest or (kind is m.Property and thing.of):
            return self.of(thing.of, ANYONES if type(thing.of) is m.Linked else wish)
        if kind is m.Both or kind is m.Either:
            side = NEUTRAL
            for each in thing.items if kind is m.Both else thing.options:
                side |= self.of(each, wish)
        elif kind not in PHRASES:
            return ANYONES
        elif (side := self._described(thing.filters, wish)) == ANYONES and thing.is_target:
            return self._aimed(thing.id or id(thing), wish)
        return self.known.setdefault(thing.id, side) if thing.id else side

    def _aimed(self, key: int, wish: Worth) -> Worth:
        if self.aims.get(key, ANYONES) == ANYONES:
            self.aims[key] = wish or ANYONES
        return self.aims[key]

    def _described(self, filters: tuple[Any, ...], wish: Worth) -> Worth:
        for each in filters:
            kind, side = type(each), ANYONES
            if kind is m.Role and each.name in _BELONGING:
                side = self.of(each.value, wish)
            elif kind is m.Role and each.name == "chooser":
                side = THEIRS if self.of(each.value) != MINE else ANYONES
            elif kind is m.Role and each.name == "blocking":
                side = opposite(self.of(each.value))
            elif kind is m.Not and type(each.item) is m.Role and each.item.name == "controller":
                side = opposite(self.of(each.item.value))
            elif kind is m.That and type(each.clause) is m.Happens and each.clause.verb in _HAVING:
                side = self.of(each.clause.subject)
            elif each in _OPPONENTS:
                whose = next((other.value for other in filters if getattr(other, "name", "") == "of"), None)
                return opposite(self.of(whose))
            if side != ANYONES:
                return side
        return ANYONES

    def meet(self, event: Any) -> None:
        """Learn who takes part in an event. Whoever one side meets in combat is on the other."""
        if type(event) is m.Moment and type(event.step) is m.Step:
            self._described(event.step.filters, ANYONES)
        if type(event) is not m.Happens:
            return
        side = self.of(event.subject)
        is_hostile = event.verb in ("attack", "block", "deal_damage")
        for other in (event.object, event.to, role(event, "by")):
            if number := getattr(other, "id", 0):
                found = self.of(other)
                if found == ANYONES:
                    found = opposite(side) if is_hostile else side if event.verb in _HAVING else ANYONES
                self.known[number] = found

    def judge(self, clause: Clause) -> Worth:
        """The clause's worth to the controller. NEUTRAL is for a step that only leads to another."""
        act = clause.act
        if type(act) is not m.Do:
            return UNCLEAR
        if clause.replaces:
            self.meet(clause.replaces)
        thing, effect = ruled(act, clause.mood) if clause.mood else _affected(act)
        if act.verb in listed("verbs", "moves") and not clause.mood:
            effect = self._move(act, effect)
        worth = self._on(thing, effect)
        for other in (act.subject, act.object, act.to):  # so that "it" has a side later
            if type(other) in _DESCRIBED and other is not thing:
                self.of(other, MINE if other is act.subject and worth == HELPS else ANYONES)
        self._note_gains(act)
        if clause.replaces:
            worth = self._replacing(act, worth, clause.replaces)
        if act.id:
            self._acts[act.id] = act, worth
        return worth

    def _on(self, thing: Any, effect: Worth) -> Worth:
        side = self.of(thing, effect)
        if not effect:
            return NEUTRAL
        worth = effect if side == MINE else opposite(effect) if side == THEIRS else UNCLEAR
        # "Target creature gets +3/+3 and can't block" has a use on either side.
        is_aimed = thing.id in self.aims if type(thing) is m.Ref else getattr(thing, "how", "") == "enchanted"
        return UNCLEAR if worth == HARMS and is_aimed else worth

    def _move(self, act: m.Do, effect: Worth) -> Worth:
        number = getattr(act.object, "id", 0)
        if act.from_zones == ("library",) and effect != HELPS:  # cards that were looked at, or will be played
            is_picked = number or type(act.object) is m.Rest or _is_among(act.object)
            return NEUTRAL if is_picked else UNCLEAR
        if (
            act.from_zones == ("graveyard",)
            and act.to_zones == ("library",)
            and self.of(act.object, effect) != MINE
        ):
            return UNCLEAR
        if number in self._moved and act.to_zones == ("battlefield",):  # it comes back
            return UNCLEAR
        if act.to_zones == ("hand",) and effect == HARMS and self.of(act.object, effect) == MINE:
            return UNCLEAR  # it is saved, and can be played again
        if number and act.from_zones == ("battlefield",):
            self._moved.add(number)
        return effect

    def _note_gains(self, act: m.Do) -> None:
        """What a player makes, finds or takes is theirs from then on."""
        if act.verb in listed("verbs", "helps_subject") or act.verb == "gain_control":
            numbers = (act.id, getattr(act.object, "id", 0))
        elif role(act, "controller"):
            numbers = (getattr(act.object, "id", 0), 0)
        else:
            return
        if act.verb == "look_at" and self.of(act.object) != ANYONES:
            return
        for number in filter(None, numbers):
            self.known[number] = self.of(role(act, "controller") or act.subject)
            if number in self.aims:
                self.aims[number] = self.known[number]

    def _replacing(self, act: m.Do, worth: Worth, replaced: Any) -> Worth:
        if type(replaced) is m.Ref and replaced.id in self._acts:
            earlier, earlier_worth = self._acts[replaced.id]
            return earlier_worth if _is_more(act, earlier) else UNCLEAR
        if type(replaced) is m.Linked and type(replaced.what) is m.Do:
            return self.judge(Clause(replaced.what)) if _is_more(act, replaced.what) else UNCLEAR
        if type(replaced) is not m.Happens:
            return UNCLEAR
        if replaced.verb in ("die", "move"):
            return worth if act.verb == "exile" else UNCLEAR
        usual = self._on(*_affected(replaced))
        if act.verb == "prevent":
            return opposite(usual)
        if act.verb == replaced.verb:
            return usual if type(act.amount) in (m.Sum, m.Product) else UNCLEAR
        return HELPS if (usual, worth) == (HARMS, HELPS) else UNCLEAR


def _is_among(thing: Any) -> bool:
    return any(type(each) is m.Role and each.name == "among" for each in getattr(thing, "filters", ()))


def _is_more(act: m.Do, earlier: m.Do) -> bool:
    def numbers(each: m.Do) -> list[Any]:
        counted = (role(each, "counters"), each.object)
        stats = (role(each, "power"), role(each, "toughness"))
        return [each.amount, *stats, *(getattr(phrase, "count", None) for phrase in counted)]

    changed = [pair for pair in zip(numbers(act), numbers(earlier), strict=True) if pair[0] != pair[1]]
    return (
        act.verb == earlier.verb
        and bool(changed)
        and all(
            type(new) is type(old) is int and new * old >= 0 and abs(new) > abs(old) for new, old in changed
        )
    )


def _affected(act: m.Do | m.Happens) -> tuple[Any, Worth]:
    if act.verb in ("gain_ability", "lose_ability"):
        effect = of_granted(role(act, "ability"))
        return act.subject, effect if act.verb == "gain_ability" else opposite(effect)
    if act.verb in ("create_token", "get_boon", "get_emblem") and type(act.subject) is not m.You:
        granted = [each.what for each in getattr(act.object, "filters", ()) if type(each) is m.Has]
        if act.verb != "create_token" or any(of_granted(each) != HELPS for each in granted):
            return act.subject, UNCLEAR  # it may be a poisoned gift
    return affected(act)


def of_granted(ability: Any) -> Worth:
    """What having it is worth to whatever is given an ability."""
    kind = type(ability)
    if kind is m.Keyword:
        return w.of_keyword(ability.name)
    if kind is m.Both or kind is m.Either:
        worth = NEUTRAL
        for each in ability.items if kind is m.Both else ability.options:
            worth |= of_granted(each)
        return worth
    if kind is m.Triggered or kind is m.Static:
        sides, worth = Sides(), NEUTRAL
        sides.meet(getattr(ability, "event", None))
        for clause in clauses_of(ability.effect):
            worth |= HELPS if clause.option and type(clause.option.player) is m.You else sides.judge(clause)
        return worth or UNCLEAR
    return HELPS if kind is m.Activated else UNCLEAR
