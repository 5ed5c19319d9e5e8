"""The columns of `effects` that only some actions have: zones, mana, counters, power and toughness."""

import re
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft
from cardlex.tables.rows.names import listed, role, zone_name
from cardlex.tables.rows.place import Place, integer
from cardlex.tables.rows.records import Row

_WITH_STATS = frozenset({"pump", "set_power_toughness", "create_token", "become"})
_IN_COLUMNS = frozenset({"tapped", "free", "negated", "direction_less", "direction_more"})
_HAVE_NO_ROW = frozenset(
    {m.Zone, m.Step, m.Property, m.Stuff, m.Mana, m.Counters, m.Kind, m.Word, m.Named, m.Either}
)
_TAPPED, _JOINTLY = m.Trait("tapped"), m.Trait("jointly")


def rule_name(draft: Draft, effect: m.Rule) -> str:
    action = effect.action
    if not action.is_passive and action.verb != "become_target":
        return f"{effect.mood}_{action.verb}"
    facts = draft.verbs[action.verb].facts if action.verb in draft.verbs else {}
    return f"{effect.mood}_be_{facts.get('done') or action.verb.removesuffix('e') + 'ed'}"


def set_details(
    place: Place, row: Row, action: m.Do, roles: dict[str, Any], thing: Any, is_rule: bool
) -> None:
    """`thing` is the token or counter that the row is for. `row.amount` may be set to a term."""
    if traits := action.traits:
        row.is_tapped, row.is_free, row.is_negated = "tapped" in traits, "free" in traits, "negated" in traits
    described = thing and _as_first_described(place.draft, thing)
    if type(thing) is m.Objects and _TAPPED in described.filters:
        row.is_tapped = True
    # "Enters tapped" says how it enters, and moves nothing.
    if (action.from_zones or action.to_zones) and not is_rule and action.verb not in ("enter", "escape"):
        row.from_zone, row.to_zone = zone_name(action.from_zones), zone_name(action.to_zones)
        if action.to and (position := role(action.to, "position")) is not None:
            row.position = str(getattr(position, "name", position))
    if type(described) is m.Counters:
        row.counter = described.kinds[0] if described.kinds else None
    elif counters := roles.get("counters"):
        row.counter = next((each.kinds[0] for each in m.parts(counters) if getattr(each, "kinds", ())), None)
    elif action.verb == "double":  # "double the number of +1/+1 counters"
        doubled = getattr(action.object, "of", action.object)
        row.counter = next(iter(getattr(doubled, "kinds", ())), None)
    if action.verb in ("add_mana", "change_cost", "pay_mana"):
        _set_mana(place, row, action)
    elif action.verb in _WITH_STATS:
        _set_stats(place, row, action, described)


def details_left(row: Row, action: Any, roles: dict[str, Any], thing: Any, is_rule: bool) -> list[Any]:
    """What an action says that neither those columns nor its objects hold."""
    left: list[Any] = []
    for each in action.roles:
        if each.name == "counters" and thing:
            left.append(m.Role("counters", thing))
        elif each.name not in ("power", "toughness") or type(each.value) is not int:
            left.append(each)
    if type(action.subject) in _HAVE_NO_ROW:
        left.append(m.Role("subject", action.subject))
    if type(action.object) in _HAVE_NO_ROW and type(thing) is not m.Objects:
        left.append(m.Role("object", action.object))
    if type(action.to) in _HAVE_NO_ROW:
        left.append(m.Role("to", action.to))
    if action.amount is not None and (is_rule or type(action.amount) is m.Range):
        left.append(m.Role("amount", action.amount))
    if action.traits:
        left += set(action.traits) - _IN_COLUMNS
    if (
        "from" in roles
        and (row.from_zone or row.to_zone)
        and _JOINTLY in getattr(roles["from"], "filters", ())
    ):
        left.append("jointly")
    return left


def _as_first_described(draft: Draft, thing: Any) -> Any:
    """The tokens or counters of "two of those tokens" and "remove them"."""
    mention = draft.mention_of(thing)
    first = mention.parts.get("among", mention).entity if mention else None
    is_alike = first is not None and type(thing) in (m.Ref, type(first.term))
    return first.term if first and is_alike and type(first.term) in (m.Objects, m.Counters) else thing


def _set_mana(place: Place, row: Row, action: m.Do) -> None:
    options = [each for each in listed(action.object) if type(each) is m.Mana]
    row.symbols = options[0].symbols or None if len(options) == 1 else None
    if action.verb == "add_mana":
        row.mana = _kinds_of_mana(place.draft, options)
    elif action.verb == "pay_mana":
        row.amount = options[0].count or role(options[0], "x") if options else None
    else:
        row.direction = next(
            (each[10:] for each in action.traits if each in ("direction_less", "direction_more")), None
        )
        for mana in options:
            generic = re.findall(r"\{(\d+)\}", mana.symbols)
            varying = mana.count or role(mana, "x") or (m.Variable("X") if "{X}" in mana.symbols else None)
            row.amount = varying or (sum(map(int, generic)) if generic else None)


def _kinds_of_mana(draft: Draft, options: list[m.Mana]) -> list[str]:
    kinds: set[str] = set()
    for mana in options:
        kinds.update(mana.symbols)
        for each in listed(role(mana, "combination")):
            kinds.update(each.symbols if type(each) is m.Mana else "WUBRG")
        if color := draft.mention_of(role(mana, "color")):
            kinds.update("WUBRGC" if color.node.get("name") == "type" else "WUBRG")
        kinds.update(
            draft.vocabulary["colors"][each.name].facts.get("letter", "")
            for each in mana.filters
            if type(each) is m.Color
        )
    return [letter for letter in "WUBRGC" if letter in kinds]


def _set_stats(place: Place, row: Row, action: m.Do, token: Any) -> None:
    for holder in filter(None, (action, token, role(action, "is"))):
        power, toughness = role(holder, "power"), role(holder, "toughness")
        if power is None and toughness is None:
            continue
        is_fixed = type(power) is int and type(toughness) is int
        is_scaled = (
            action.verb == "pump"
            and not is_fixed
            and type(power or toughness) is m.Product
            and bool(place.draft.origin(power or toughness))
        )
        if not is_scaled:
            row.power, row.toughness = integer(power), integer(toughness)
        if action.verb == "pump" and not is_fixed:
            row.amount = toughness if type(power) is int else power
        node = place.draft.origin(holder)  # `stats` is as the card writes it
        said = (node.get("power"), node.get("toughness")) if node else (None, None)
        if type(said[0]) in (int, str) and type(said[1]) in (int, str):
            row.stats = _stats(str(said[0]), str(said[1]), is_change=action.verb == "pump")


def _stats(power: str, toughness: str, is_change: bool) -> str:
    if not is_change:
        return f"{power}/{toughness}"
    sign_of_zero = "-" if "-" in power + toughness else "+"
    return "/".join(
        each if each[0] == "-" else (sign_of_zero if each == "0" else "+") + each
        for each in (power, toughness)
    )
