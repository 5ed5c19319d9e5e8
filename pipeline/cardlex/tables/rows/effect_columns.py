"""The columns of `effects` that only some actions have: zones, mana, counters, power and toughness."""

import re
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft
from cardlex.tables.rows.names import listed, role, zone_name
from cardlex.tables.rows.place import Place, Row, integer

_WITH_STATS = frozenset({"pump", "set_power_toughness", "create_token", "become"})
_IN_COLUMNS = frozenset({"tapped", "free", "negated", "direction_less", "direction_more"})
_HAVE_NO_ROW = (m.Zone, m.Step, m.Property, m.Stuff, m.Mana, m.Counters, m.Kind, m.Word, m.Named, m.Either)


def action_name(draft: Draft, effect: m.Do | m.Rule) -> str:
    if isinstance(effect, m.Do):
        return effect.verb
    action = effect.action
    if not action.is_passive and action.verb != "become_target":
        return f"{effect.mood}_{action.verb}"
    facts = draft.verbs[action.verb].facts if action.verb in draft.verbs else {}
    return f"{effect.mood}_be_{facts.get('done') or action.verb.removesuffix('e') + 'ed'}"


def detail_columns(place: Place, action: m.Do, thing: Any, is_rule: bool) -> Row:
    """`thing` is the token or counter that the row is for. `qualifiers` is left as terms."""
    traits = action.traits
    is_token = type(thing) is m.Objects
    described = _as_first_described(place.draft, thing)
    row: Row = {
        "is_tapped": "tapped" in traits or (is_token and m.Trait("tapped") in described.filters),
        "is_free": "free" in traits,
        "is_negated": "negated" in traits,
    }
    # "Enters tapped" says how it enters, and moves nothing.
    if not is_rule and (action.from_zones or action.to_zones) and action.verb not in ("enter", "escape"):
        is_joint = m.Trait("jointly") in getattr(role(action, "from"), "filters", ())
        row["from_zone"], row["to_zone"] = zone_name(action.from_zones), zone_name(action.to_zones)
        traits += ("jointly",) * is_joint
        if (position := role(action.to, "position")) is not None:
            row["position"] = str(getattr(position, "name", position))
    if type(described) is m.Counters:
        row["counter"] = described.kinds[0] if described.kinds else None
    elif counters := role(action, "counters"):
        row["counter"] = next(
            (each.kinds[0] for each in m.parts(counters) if getattr(each, "kinds", ())), None
        )
    elif action.verb == "double":  # "double the number of +1/+1 counters"
        doubled = getattr(action.object, "of", action.object)
        row["counter"] = next(iter(getattr(doubled, "kinds", ())), None)
    if action.verb in ("add_mana", "change_cost", "pay_mana"):
        row |= _of_mana(place, action)
    elif action.verb in _WITH_STATS:
        row |= _of_stats(place, action, described)
    rest = [
        each
        for each in action.roles
        if each.name not in ("power", "toughness") or type(each.value) is not int
    ]
    for name in ("subject", "object", "to"):
        if type(value := thing if name == "object" and is_token else getattr(action, name)) in _HAVE_NO_ROW:
            rest.append(m.Role(name, value))
    if action.amount is not None and (is_rule or type(action.amount) is m.Range):
        rest.append(m.Role("amount", action.amount))
    rest = [m.Role("counters", thing) if each.name == "counters" and thing else each for each in rest]
    row["qualifiers"] = (*rest, *(each for each in traits if each not in _IN_COLUMNS))
    return row


def _as_first_described(draft: Draft, thing: Any) -> Any:
    """The tokens or counters of "two of those tokens" and "remove them"."""
    mention = draft.mention_of(thing)
    first = mention.parts.get("among", mention).entity if mention else None
    is_alike = first is not None and type(thing) in (m.Ref, type(first.term))
    return first.term if first and is_alike and type(first.term) in (m.Objects, m.Counters) else thing


def _of_mana(place: Place, action: m.Do) -> Row:
    options = [each for each in listed(action.object) if type(each) is m.Mana]
    row: Row = {"symbols": options[0].symbols or None if len(options) == 1 else None}
    if action.verb == "add_mana":
        return row | {"mana": _kinds_of_mana(place.draft, options)}
    if action.verb == "pay_mana":
        return row | {"amount": options[0].count or role(options[0], "x") if options else None}
    row["direction"] = next(
        (each[10:] for each in action.traits if each in ("direction_less", "direction_more")), None
    )
    for mana in options:
        generic = re.findall(r"\{(\d+)\}", mana.symbols)
        varying = mana.count or role(mana, "x") or (m.Variable("X") if "{X}" in mana.symbols else None)
        row["amount"] = varying or (sum(map(int, generic)) if generic else None)
    return row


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


def _of_stats(place: Place, action: m.Do, token: Any) -> Row:
    row: Row = {}
    for holder in (action, token, role(action, "is")):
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
            row |= {"power": integer(power), "toughness": integer(toughness)}
        if action.verb == "pump" and not is_fixed:
            row["amount"] = toughness if type(power) is int else power
        node = place.draft.origin(holder)  # `stats` is as the card writes it
        said = (node.get("power"), node.get("toughness")) if node else (None, None)
        if all(isinstance(each, int | str) for each in said):
            row["stats"] = _stats(str(said[0]), str(said[1]), is_change=action.verb == "pump")
    return row


def _stats(power: str, toughness: str, is_change: bool) -> str:
    if not is_change:
        return f"{power}/{toughness}"
    sign_of_zero = "-" if "-" in power + toughness else "+"
    return "/".join(
        each if each[0] == "-" else (sign_of_zero if each == "0" else "+") + each
        for each in (power, toughness)
    )
