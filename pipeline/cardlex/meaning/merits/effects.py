"""The points of an ability's effects and costs."""

from typing import Any

from msgspec.structs import replace

from cardlex.meaning import model as m
from cardlex.meaning.merits import targets
from cardlex.meaning.merits.clauses import Clause, clauses_of, is_opted_into
from cardlex.meaning.merits.points import Point, mana_points, narrowing, number
from cardlex.meaning.merits.sides import ANYONES, MINE, PHRASES, THEIRS, Sides, of_granted
from cardlex.meaning.merits.wording import action_of, says_of, says_of_amount
from cardlex.meaning.merits.worth import HARMS, HELPS, NEUTRAL, UNCLEAR, Worth, direction, listed, opposite

_OTHER = m.Trait("other")
_ROLES_THAT_LIMIT_A_BAN = ("by", "except_by")
_FILTERS_THAT_ONLY_NARROW = (m.CardType, m.Subtype, m.Supertype, m.Color, m.State, m.Has, m.Compare, m.Not)


class Effects:
    """Reads one ability's clauses in order, so that "it" can be given the name of what it stands for."""

    def __init__(self, event: Any = None) -> None:
        self.sides = Sides()
        if event:
            self.sides.meet(event)
        self.names: dict[int, Any] = {}  # by id
        self.worth = NEUTRAL  # of being made to follow all the clauses so far
        self._targets: list[tuple[Any, Any]] = []
        self._risky: list[Any] = []
        self._optional: set[int] = set()

    def judge(self, clauses: list[Clause], is_forced: bool = False) -> list[Worth]:
        """The worth of each clause. A trigger's effects are forced, even if they hit the wrong side."""
        worths = []
        earlier = None
        for clause in clauses:
            worth = self.sides.judge(clause)
            worths.append(worth)
            is_up_to_me = (clause.option or clause.conditions) and self._is_up_to_me(clause)
            if is_up_to_me or (earlier and _is_looting(earlier, clause)):
                self.worth |= HELPS
            elif is_forced and (risky := self._may_backfire(clause)):
                self._risky += risky
                self.worth = UNCLEAR
            else:
                self.worth |= _given_choices(clause, worth)
            earlier = clause
        return worths

    def points(self, clauses: list[Clause], is_forced: bool = False) -> list[Point]:
        """A point for each clause, and then one for each target."""
        worths = self.judge(clauses, is_forced)
        # A step such as choosing or shuffling is as good as what it leads to.
        of_a_step = HELPS if self.worth == HELPS else UNCLEAR if self.worth else NEUTRAL
        points = []
        for place, clause in enumerate(clauses):
            points.append(self._clause(clause, worths[place], of_a_step))
        for target in self._risky:
            points.append(Point(target.filters, UNCLEAR, None))  # wider is not better
        for name, target in self._targets:
            worth, details = targets.of_needing(target.count, target.filters)
            points.append(Point(name, worth, "needs fewer targets", details))
        return points

    def cost(self, cost: Any, whose: str, worth: Worth = HARMS) -> list[Point]:
        points = []
        for clause in clauses_of(cost):
            act = clause.act
            if type(act) is not m.Do or clause != Clause(act):
                points.append(Point(clause, worth, f"{whose} is easier to pay"))
            elif act.verb == "pay_mana" and type(act.object) is m.Mana and act.object.count is None:
                points += mana_points(act.object.symbols, worth, whose)
            elif act.verb == "change_loyalty":
                points.append(number("loyalty", act.amount, HELPS, "has a better loyalty cost"))
            else:
                details: list[Point] = []
                what = self._act(replace(act, subject=None), "", worth, details)
                says = f"{whose} {'also has' if worth == HELPS else 'has no'} “{action_of(act)}”"
                points.append(Point(what, worth, says, details))
        return points

    def _is_up_to_me(self, clause: Clause) -> bool:
        if clause.option and type(clause.option.player) is m.You:
            self._optional.add(getattr(clause.act, "id", 0))
            return True
        return any(
            (type(each) is m.Did and type(each.of) is m.Ref and each.of.id in self._optional)
            or is_opted_into(each)
            for each in clause.conditions
        )

    def _may_backfire(self, clause: Clause) -> list[Any]:
        """Its targets that a player may be sorry to need: "destroy target creature" can take their own."""
        act = clause.act
        # One's own creature that can't block is no loss on one's own turn, when such abilities trigger.
        if type(act) is not m.Do or (clause.mood == "cant" and act.verb == "block" and not act.is_passive):
            return []
        risky = []
        for thing in (act.subject, act.object, act.to):
            if type(thing) is m.Objects and thing.is_target and targets.is_needed(thing.count, thing.filters):
                aim = self.sides.aims.get(thing.id or id(thing))
                is_for_another = _OTHER in thing.filters and m.State("attacking") not in thing.filters
                if (
                    aim in (THEIRS, ANYONES)
                    or (aim and is_for_another)
                    or act.verb in listed("verbs", "may_backfire")
                ):
                    risky.append(thing)
        return risky

    def _clause(self, clause: Clause, worth: Worth, of_a_step: Worth) -> Point:
        act = clause.act
        details = []
        for condition in clause.conditions:
            details.append(narrowing(condition, worth, "has one condition fewer"))
        is_plain = type(act) is m.Do
        what = self._act(act, clause.mood, worth, details) if is_plain else act
        if clause.way_out:
            details.append(self._way_out(clause.way_out, worth))
        worth, chooser = _given_choices(clause, worth) or of_a_step, None
        if clause.option and type(clause.option.player) is m.You:
            details.append(Point("may", HELPS, "makes an effect optional"))
            if clause.option.effect is act or len(clauses_of(clause.option.effect)) == 1:
                is_price = worth != HELPS and is_plain and act.id  # "if you do" follows
                worth = NEUTRAL if is_price else HELPS
        elif clause.option:
            chooser = clause.option.player
        elif worth == UNCLEAR and any(map(is_opted_into, clause.conditions)):
            worth = HELPS
        is_ordered = is_plain and not clause.mood and act.verb not in listed("verbs", "any_order")
        what = (what, clause.setting, clause.replaces, chooser)
        return Point(what, worth, says_of(clause, worth), details, 0, is_ordered)

    def _way_out(self, cost: Any, worth: Worth) -> Point:
        payer = getattr(cost, "subject", None)
        if self.sides.of(payer) == MINE and worth == HARMS:
            return Point("unless", HELPS, "its drawback can be bought off", self.cost(cost, "buying it off"))
        if worth == HELPS:
            details = [Point(payer, UNCLEAR, None), *self.cost(cost, "stopping it", HELPS)]
            return Point("unless", HARMS, "cannot be stopped by paying", details)
        return Point(cost, UNCLEAR, None)

    def _act(self, act: m.Do, mood: str, worth: Worth, details: list[Point]) -> Any:
        """What is done and to what. Whatever can be more or less goes into the details instead."""
        if act.amount is not None:
            details.append(number("amount", act.amount, worth, says_of_amount(act)))
        what: list[Any] = [act.verb, mood, act.is_passive, act.traits, act.from_zones, act.to_zones]
        is_ban = mood == "cant"
        for slot, thing in (("subject", act.subject), ("object", act.object), ("to", act.to)):
            if not thing:
                what.append(thing)
            elif is_ban and slot == "object" and not getattr(thing, "is_target", False):
                details.append(narrowing(thing, worth, "forbids more"))
            else:
                what.append(self._name(thing, act, slot, worth, details))
        for each in act.roles:
            if act.verb == "pump" and each.name in ("power", "toughness"):
                side = self.sides.of(act.subject)
                details.append(number(each.name, each.value, side, f"changes {each.name} by %1, not %2"))
            elif is_ban and each.name in _ROLES_THAT_LIMIT_A_BAN:
                details.append(narrowing(each, worth, "forbids more"))
            elif each.name == "counters":
                what.append(self._name(each.value, act, each.name, worth, details))
            else:
                what.append(each)
        if act.id:
            self.names[act.id] = what
        return what

    def _name(self, thing: Any, act: m.Do, slot: str, worth: Worth, details: list[Point]) -> Any:
        kind = type(thing)
        if kind is m.Ref:
            return self.names.get(thing.id, thing)
        if kind is m.Host:
            return thing.how
        if kind not in PHRASES:
            return thing
        name: Any
        if thing.is_target:
            side = self.sides.aims.get(thing.id or id(thing)) or self.sides.of(thing)
            if thing.filters == (m.Noun("player"),) and side == MINE and thing.count == 1:
                details.append(Point("any player", HELPS, "can be aimed at any player"))
                self.names[thing.id] = m.You()
                return m.You()
            name = ["target", targets.realm(thing.filters), side]
            name.append(sum(other[:3] == name for other, _ in self._targets))
            self._targets.append((name, thing))
        elif kind is m.Mana:
            name = _mana(thing, act, worth, details)
        else:
            name = self._described(thing, act, slot, worth, details)
        if thing.id:
            self.names[thing.id] = name
        return name

    def _described(self, thing: Any, act: m.Do, slot: str, worth: Worth, details: list[Point]) -> Any:
        count, kept = thing.count, thing.filters
        if type(count) is m.Range and count.min is None and type(count.max) is int:
            count = count.max
            details.append(
                Point((slot, "up to"), HELPS if type(act.subject) is m.You else UNCLEAR, "may do less")
            )
        if type(count) is int:
            details.append(number(slot, count, worth, says_of_amount(act)))
            count = None
        if act.verb == "create_token" and slot == "object":
            kept = _token(kept, worth, details)
        elif type(count) is m.Every:
            kept = narrowed(kept, slot, worth, "affects more", details)
        elif slot == "object" and (act.subject is None or type(act.subject) is m.You) and direction(worth):
            kept = narrowed(kept, slot, HELPS, "has a wider choice", details)
        return replace(thing, id=0, count=count, filters=kept)


def narrowed(filters: Any, slot: str, worth: Worth, says: str, details: list[Point]) -> tuple[Any, ...]:
    """Moves the filters that only make a group smaller into the details, and returns the others."""
    kept = []
    for each in filters:
        if type(each) in _FILTERS_THAT_ONLY_NARROW or each == _OTHER:
            point = narrowing(each, worth, says)
            details.append(replace(point, what=(slot, point.what)))
        else:
            kept.append(each)
    return tuple(kept)


def _is_looting(first: Clause, second: Clause) -> bool:
    """Drawing, and then discarding no more than was drawn, can only improve a hand."""
    draw, discard = first.act, second.act
    if (
        type(draw) is not m.Do
        or type(discard) is not m.Do
        or (draw.verb, discard.verb) != ("draw", "discard")
    ):
        return False
    cards = discard.object
    return (
        type(draw.subject) is type(discard.subject) is m.You
        and replace(first, act=discard) == second
        and not discard.traits
        and type(cards) is m.Objects
        and cards.filters == (m.Noun("card"),)
        and type(draw.amount) is int
        and type(cards.count) is int
        and cards.count <= draw.amount
    )


def _given_choices(clause: Clause, worth: Worth) -> Worth:
    """What another player may do is never sure to help."""
    is_anothers = clause.option and type(clause.option.player) is not m.You
    return UNCLEAR if is_anothers and worth != HARMS else worth


def _token(filters: tuple[Any, ...], worth: Worth, details: list[Point]) -> tuple[Any, ...]:
    kept = []
    is_creature = m.CardType("creature") in filters
    for each in filters:
        kind = type(each)
        if kind is m.Role and each.name in ("power", "toughness"):
            details.append(number(each.name, each.value, worth, f"its token has {each.name} %1, not %2"))
        elif kind is m.Has or each == m.State("tapped"):
            own = of_granted(each.what) if kind is m.Has else HARMS
            mine = own if worth == HELPS else opposite(own) if worth == HARMS else UNCLEAR
            details.append(Point(each, mine, "makes a better token"))
        elif kind is m.Color:
            details.append(Point(each, NEUTRAL, None))
        elif not (kind is m.Subtype and is_creature):
            kept.append(each)
    return tuple(kept)


def _mana(mana: m.Mana, act: m.Do, worth: Worth, details: list[Point]) -> Any:
    symbols = mana.symbols[1:-1].split("}{")
    if len(set(symbols)) > 1 or not mana.symbols:
        return mana
    is_generic = symbols[0].isdigit()
    amount = int(symbols[0]) if is_generic else len(symbols)
    times = mana.count
    if type(times) is int:
        amount, times = amount * times, None
    details.append(number("mana", amount, worth, says_of_amount(act)))
    return "" if is_generic else symbols[0], times, mana.filters
