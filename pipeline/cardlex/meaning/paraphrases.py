"""The one way to say each thing that can be said in several, on a meaning as plain dicts and lists."""

import re
from collections.abc import Callable
from copy import deepcopy
from typing import Any

from cardlex.meaning.data import EVERY, LIST_OF, ONE_OR_MORE, YOU, Data, drop, encode, flattened, order
from cardlex.meaning.redundancy import DEFAULTS, STATEMENTS, has, objects

_SYMBOL = re.compile(r"\{[^{}]*\}")
_EXISTS = ("control", "there_is")


def _only_one(data: Data) -> Any:
    items = data[LIST_OF[data["node"]]]
    return items[0] if len(items) == 1 else data


def _together(data: Data) -> Any:
    """What lasts as long is under one duration."""
    effects = data["effects"] = _one_grant(_one_subject(data["effects"]))
    if len(effects) == 1:
        return effects[0]
    durations = {encode(each["duration"]) if each["node"] == "until" else None for each in effects}
    if None in durations or len(durations) != 1:
        return data
    inner = sorted(flattened([each["effect"] for each in effects], "together"), key=order)
    whole = _together({"node": "together", "effects": inner})
    return {"node": "until", "effect": whole, "duration": effects[0]["duration"]}


def _product(data: Data) -> Any:
    factors = [each for each in data["factors"] if each != 1]
    return factors[0] if len(factors) == 1 else data if factors else 1


def _count(data: Data) -> Data:
    counted = data["of"]
    if type(counted) is dict and counted.get("count") in (EVERY, 1):
        del counted["count"]  # "for each Island", "the number of Islands"
    return data


def _mana(data: Data) -> Data:
    symbols = data.get("symbols", "")
    value = next((each for each in data.get("filters", ()) if each.get("name") == "x"), None)
    if symbols == "{X}" and value and len(data["filters"]) == 1 and "count" not in data:
        own = {"id": data["id"]} if "id" in data else {}
        data.clear()
        data.update({"node": "mana", "symbols": "{1}", **own, "count": value["value"]})
    elif symbols.count("{") > 1:
        data["symbols"] = "".join(
            sorted(_SYMBOL.findall(symbols), key=lambda each: ("XWUBRG".find(each[1]), each))
        )
    if data.get("count") == 1 and symbols:
        del data["count"]
    return data


def _one_subject(effects: list[Data]) -> list[Data]:
    """Whichever of them is sorted first describes what they share, and the numbering makes the rest refs."""
    subjects = [each["subject"] for each in effects if type(each.get("subject")) is dict]
    described = {each["id"]: each for each in subjects if "id" in each and each["node"] != "ref"}
    for each in effects:
        if type(subject := each.get("subject")) is dict and subject["node"] == "ref":
            each["subject"] = deepcopy(described.get(subject["id"], subject))
    return effects


def _one_grant(effects: list[Data]) -> list[Data]:
    """ "Gains reach and gains haste" is "gains reach and haste"."""
    merged: list[Data] = []
    for each in effects:
        last = merged[-1] if merged else {}
        is_grant = each.get("verb") == last.get("verb") == "gain_ability"
        if is_grant and all(each.get(name) == last.get(name) for name in ("subject", "traits")):
            last["roles"] = sorted([*last["roles"], *each["roles"]], key=order)
        else:
            merged.append(each)
    return merged


def _then(data: Data) -> Any:
    """Boosts and grants that last as long have no order among them."""
    steps: list[Data] = []
    for step in data["steps"]:
        if (
            steps
            and _is_a_boost(step)
            and _is_a_boost(steps[-1])
            and step["duration"] == steps[-1]["duration"]
        ):
            steps[-1] = _together({"node": "together", "effects": [steps[-1], step]})
        else:
            steps.append(step)
    data["steps"] = steps
    return _only_one(data)


def _is_a_boost(effect: Data) -> bool:
    inner = flattened([effect["effect"]], "together") if effect["node"] == "until" else []
    return bool(inner) and all(
        each.get("verb") in ("pump", "gain_ability")
        and all(type(role["value"]) is int or role["name"] == "ability" for role in each["roles"])
        and each.get("subject", {}).get("count") != EVERY
        for each in inner
    )


def _do(data: Data) -> Data:
    if data["verb"] in DEFAULTS:
        DEFAULTS[data["verb"]](data)
    if data["verb"] in ("put", "return") and "to_zones" in data:
        # Cards say "return" of a move back to a hand or the battlefield, but the rules know only one move.
        is_back = data["to_zones"] in (["hand"], ["battlefield"]) and {"library", "hand"}.isdisjoint(
            data.get("from_zones", ["hand"])
        )
        data["verb"] = "return" if is_back else "put"
    if "each" in data.get("traits", ()) and (
        data["verb"] in ("pump", "gain_ability") or data.get("subject", {}).get("count") == EVERY
    ):
        drop(data, "traits", "each")
    return data


def _happens(data: Data) -> Data:
    """To control "one or more" is to control "a"."""
    thing = data.get("object")
    if data["verb"] in _EXISTS and type(thing) is dict and thing.get("count") == ONE_OR_MORE:
        thing["count"] = 1
    return STATEMENTS[data["verb"]](data) if data["verb"] in STATEMENTS else data


def _compare(data: Data) -> Data:
    """ "Your life total is 5 or less" is "you have 5 or less life"."""
    value = data["value"]
    is_life = type(value) is dict and value.keys() - {"id"} == {"node", "names", "of"}
    if is_life and value["names"] == ["life_total"] and len(data) == 3 and value["of"] == YOU:
        life = {"node": "stuff", "name": "life", "count": data["bound"]}
        return {"node": "happens", "verb": "have", "subject": value["of"], "object": life}
    return data


def _not(data: Data) -> Any:
    """Not to control "a" is to control "no"."""
    statement = data["item"]
    thing = statement.get("object")
    is_of_you = statement.get("subject") == {"node": "you"} and statement.get("verb") in _EXISTS
    if is_of_you and type(thing) is dict and thing["node"] == "objects" and thing.get("count") == 1:
        thing["count"] = 0
        return statement
    return data


def _that(data: Data) -> Any:
    """ "Whose power is 2" is "with power 2"."""
    return data["clause"] if data["clause"]["node"] == "compare" else data


def _while(data: Data) -> Data:
    """ "As long as it's your turn" is "during your turn"."""
    condition = data["condition"]
    is_a_time = condition.get("verb") == "it_is" and [
        role["name"] for role in condition.get("roles", ())
    ] == ["during"]
    if is_a_time and "otherwise" not in data:
        return {"node": "during", "time": condition["roles"][0]["value"], "effect": data["effect"]}
    return data


def _rule(data: Data) -> Data:
    """To attack "each turn if able" was Oracle's way to say "each combat"."""
    for role in data["action"].get("roles", ()) if data["mood"] == "must" else ():
        if role["value"] == {"node": "word", "name": "each_turn"}:
            role["value"]["name"] = "each_combat"
    if data["mood"] == "must":
        drop(data["action"], "traits", "if_able")
    return data


def _static(data: Data) -> Data:
    """Boosts and grants that simply hold have no order, even as two sentences."""
    steps = flattened(data.get("effect", {}).get("steps", []), "together")
    if steps and all(each.get("verb") in ("pump", "gain_ability") for each in steps):
        data["effect"] = _together({"node": "together", "effects": sorted(steps, key=order)})
    return data


def _activated(data: Data) -> Data:
    """Two sentences of limits are one with "and"."""
    limits = data.get("limits", [])
    if len(limits) == 2 and all(each["name"] == "activate_only" and "traits" not in each for each in limits):
        data["limits"] = [
            limits[0]
            | {"roles": sorted((role for each in limits for role in each.get("roles", ())), key=order)}
        ]
    return data


SIMPLER: dict[str, Callable[[Data], Any]] = {
    "then": _then,
    "do": _do,
    "happens": _happens,
    "not": _not,
    "that": _that,
    "while": _while,
    "rule": _rule,
    "activated": _activated,
    "static": _static,
    "compare": _compare,
    "objects": objects,
    "has": has,
    "and": _only_one,
    "or": _only_one,
    "together": _together,
    "product": _product,
    "count": _count,
    "mana": _mana,
}
