"""The rows of `effects`. Each carries what the operators above it say: "may", a condition, a duration."""

import re
from typing import Any

from msgspec.structs import replace

from cardlex.meaning import model as m
from cardlex.tables.rows.amounts import add_amount, amount_kind, amount_text
from cardlex.tables.rows.conditions import add_condition, add_unless
from cardlex.tables.rows.costs import add_costs
from cardlex.tables.rows.effect_columns import details_left, rule_name, set_details
from cardlex.tables.rows.limits import NOT_EFFECTS
from cardlex.tables.rows.names import listed, role, roles_of, short_name
from cardlex.tables.rows.objects import add_objects, add_participants, amount_of
from cardlex.tables.rows.place import Place
from cardlex.tables.rows.qualifiers import qualifiers
from cardlex.tables.rows.records import EffectRow, Row
from cardlex.tables.rows.triggers import add_triggers, event_name, events

# The operators from the outermost, each with whether the effect is under its "otherwise".
Above = tuple[tuple[Any, bool], ...]

_FACTOR = re.compile(r"^-?\d+ (?=for each)")


def add_effects(place: Place, term: Any, above: Above = ()) -> None:
    kind = type(term)
    if kind is m.Do:
        _add_action(place, term, term, above)
    elif kind is m.Rule:
        _add_action(place, term, term.action, above)
    elif kind is m.Then or kind is m.Together:
        for each in term.steps if kind is m.Then else term.effects:
            add_effects(place, each, above)
    elif kind is m.Choice:
        for each in term.options:
            add_effects(place, each, (*above, (term, False)))
    elif (
        kind is m.RatherThan
        and str(getattr(term.of, "verb", "")).startswith("pay")
        and not _says_its_cost(term)
    ):
        around = tuple(each for each, _ in above)
        add_costs(place, term, "alternative", any(type(each) is m.May for each in around), around)
    elif term is not None and kind is not m.Unlowered:
        if kind is m.Delayed:
            add_triggers(place, term)
        add_effects(place, term.effect, (*above, (term, False)))
        if kind is m.Unless and term.cost is not None:
            add_costs(place, term.cost, "unless", is_optional=True)
        elif (kind is m.If or kind is m.While) and term.otherwise:
            add_effects(place, term.otherwise, (*above, (term, True)))


def _says_its_cost(term: m.RatherThan) -> bool:
    """In "cast it by paying life rather than ...", the casting is an effect and the life is the cost."""
    return role(term.effect, "by_means") is not None


def _add_action(place: Place, whole: Any, action: m.Do, above: Above) -> None:
    if action.verb in NOT_EFFECTS:
        return
    roles = roles_of(action)
    if action.verb == "additional_cost":
        add_costs(place, roles.get("cost"), "additional", around=tuple(each for each, _ in above))
        return
    # Each kind of token or counter in a list has its own row.
    listing = roles.get("counters") or (action.object if action.verb == "create_token" else None)
    if listing is None or type(listing) is m.Sum:
        things: list[Any] = [None]
    elif type(listing) is m.Counters and len(listing.kinds) > 1:
        things = [m.Counters((kind,), count=listing.count, filters=listing.filters) for kind in listing.kinds]
    else:
        things = listed(listing)
    for thing in things:
        row = _add(place, whole, action, roles, thing, above)
        if len(things) > 1 and type(listing) is not m.Both:
            row.is_alternative = True
    for each in action.roles:
        if each.name == "by_means":
            add_costs(place, each.value, "additional" if "additional" in action.traits else "alternative")


def _add(place: Place, whole: Any, action: m.Do, roles: dict[str, Any], thing: Any, above: Above) -> Row:
    draft, is_rule = place.draft, whole is not action
    row = place.add(EffectRow)
    row.action = rule_name(draft, whole) if is_rule else action.verb
    row.trigger_event, row.mode_no, row.condition = (
        place.trigger_event,
        place.mode_no,
        place.intervening or None,
    )
    row.text = place.wording(whole)
    if action.subject is not None:
        row.actor = short_name(draft, action.subject)
    row.amount = None if is_rule else amount_of(place, action, thing)
    set_details(place, row, action, roles, thing, is_rule)
    amount, left = row.amount, details_left(row, action, roles, thing, is_rule)
    loops = _set_operators(place, row, above, left) if above else []
    if loops or amount is not None:
        _set_amount(place, row, action, loops)
    if action.verb in ("enter", "escape", "redirect") and not is_rule:
        row.is_replacement = True
    if left:
        row.qualifiers = qualifiers(draft, left)

    # What comes first in the text gets its rows first.
    place = replace(place, effect_id=row.effect_id)
    for term, _ in above:
        _add_before(place, term)
    is_one_token = thing is not None and action.verb == "create_token"
    named = (
        tuple(each for each in action.roles if each.name != "by_means")
        if "by_means" in roles
        else action.roles
    )
    add_participants(place, m.Do(action.verb, action.subject, thing) if is_one_token else action, named)
    for term, is_otherwise in above:
        _add_after(place, term, is_otherwise)
    if not (roles or thing) or id(amount) not in _add_stats(place, roles, thing):
        add_amount(place, amount, "amount")
    for each in loops:
        add_amount(place, m.Count(each), "times")
    for term, _ in above:
        if type(term) is m.Repeat:
            add_amount(place, term.times, "times")
    return row


def _set_amount(place: Place, row: Row, action: m.Do, loops: list[Any]) -> None:
    """`row.amount` comes as a number or a term. `loops` has what the action is done for each of."""
    amount = row.amount
    is_fixed = type(amount) is int
    row.amount = amount if is_fixed and not loops else None
    row.amount_kind = "count" if is_fixed and loops else amount_kind(amount)
    text = None if is_fixed else amount_text(place, amount)
    if text and action.verb in ("pump", "change_cost", "pay_mana"):  # `stats` or `symbols` has the rest
        text = _FACTOR.sub("", text)
    if loops:
        times = [f"for each {place.wording(each)}" for each in loops]
        text = " ".join(filter(None, [str(amount) if is_fixed else text, *times]))
    row.amount_text = text


def _add_stats(place: Place, roles: dict[str, Any], thing: Any) -> list[int]:
    """The rows of `amounts` for power, toughness and value. Gives the `id()` of each."""
    stats = [("power", roles.get("power")), ("toughness", roles.get("toughness"))]
    for holder in (thing, roles.get("is")):
        if holder:
            stats += [("power", role(holder, "power")), ("toughness", role(holder, "toughness"))]
    added = []
    for part, value in (*stats, ("value", roles.get("value"))):
        if value and type(value) is not int:
            add_amount(place, value, part)
            added.append(id(value))
    return added


def _set_operators(place: Place, row: Row, above: Above, left: list[Any]) -> list[Any]:
    """What no column holds goes to `left`. Gives what the action is done for each of."""
    conditions, loops, outer = [place.intervening], [], None
    for term, is_otherwise in above:
        kind = type(term)
        if kind is m.Until:
            # Of "until your next turn, whenever ..., until end of turn", `duration` has the inner one.
            if type(outer) is m.Lasts:
                left.append(m.Role("until", outer))
            outer = term.duration
            row.duration = outer.name if type(outer) is m.Lasts else place.wording(outer)
        elif kind is m.May:
            row.is_optional = True
        elif kind is m.If or kind is m.While:
            conditions.append("otherwise" if is_otherwise else place.wording(term.condition) or "otherwise")
        elif kind is m.Unless:
            conditions.append(f"unless {place.wording(term)}")
        elif kind is m.Choice:
            row.is_alternative = True
        elif kind is m.ForEach:
            loops.append(term.each)
        elif kind is m.Delayed:  # what a replacement sets up for later replaces nothing itself
            row.is_delayed, row.is_replacement, row.replaced_event = True, False, None
            conditions.append(term.condition and place.wording(term.condition))
        elif kind is m.Replace or kind is m.As:
            row.is_replacement, row.replaced_event = True, event_name(place.draft, events(term.event)[0])
            if kind is m.Replace:
                conditions += (term.condition and place.wording(term.condition), place.wording(term.event))
                left.append(term.only and f"{term.only}_time")
        elif kind is m.Instead or kind is m.RatherThan:
            row.is_replacement |= kind is m.Instead
            if kind is m.RatherThan or type(term.of) is not m.Ref:
                left.append(m.Role("instead_of", term.of))
        elif kind is m.During:
            left.append(m.Role("during", term.time))
        elif kind is m.Repeat:
            left.append(m.Role("repeats", term.times))
    row.condition = " and ".join(filter(None, conditions)) or None
    return loops


def _add_before(place: Place, operator: Any) -> None:
    kind = type(operator)
    if kind is m.Have:
        add_objects(place, operator.player, "chooser", "subject")
    elif kind is m.Replace or kind is m.As:
        add_condition(place, operator.event, "would" if kind is m.Replace else "as")
    elif kind is m.ForEach:
        add_objects(place, operator.each, part="each")


def _add_after(place: Place, operator: Any, is_otherwise: bool) -> None:
    kind = type(operator)
    if kind is m.Until:
        if type(operator.duration) is not m.Lasts:
            relation = "until" if type(operator.duration) is m.Ends else "for_as_long_as"
            add_condition(place, m.parts(operator.duration)[0], relation)
    elif kind is m.If or kind is m.While:
        add_condition(place, operator.condition, "if" if kind is m.If else "as_long_as", is_otherwise)
    elif kind is m.Replace and operator.condition is not None:
        add_condition(place, operator.condition, "if")
    elif kind is m.Unless:
        add_unless(place, operator)
    elif kind in (m.During, m.Repeat, m.Instead, m.RatherThan):
        for each in m.parts(operator):
            add_objects(place, None if each is operator.effect else each)
