"""The columns of `effects` that only some actions have: zones, mana, counters, power and toughness."""

import re

from cardlex.engine import Node
from cardlex.tables.rows.objects import COLOR_LETTERS, zone_name
from cardlex.tables.rows.place import Place, Row, integer
from cardlex.tables.rows.references import antecedent, members

# Where the rules say that an action takes something from, and where it goes.
_ZONES = {
    "draw": ("library", "hand"),
    "mill": ("library", "graveyard"),
    "discard": ("hand", "graveyard"),
    "destroy": ("battlefield", "graveyard"),
    "sacrifice": ("battlefield", "graveyard"),
    "exile": (None, "exile"),
    "create_token": (None, "battlefield"),
    "seek": ("library", "hand"),
}
_MOVES = frozenset({"put", "return", "exile", "shuffle", "cast", "play", "search", "conjure"})
_WITH_STATS = frozenset({"pump", "set_power_toughness", "create_token", "become"})


def zone_columns(place: Place, verb: Node, thing: Node | None, stated_origin: Node | None) -> Row:
    origin, destination = _ZONES.get(verb.type, (None, None))
    things = [antecedent(each, place.ability) or each for each in members(thing)] if thing else []
    if verb.type in _MOVES:
        own = (zone_name(each.child("zone")) for each in (members(thing) if thing else []))
        found = (_zone_of(place, each) for each in things)
        if verb.type in ("cast", "play"):  # "spells" and "lands" say what they will be, not where they are
            found = (zone for zone in found if zone not in ("battlefield", "stack"))
        origin = zone_name(stated_origin) or next(filter(None, (*own, *found)), None)
        destination = zone_name(verb.child("to")) or destination
    if ends_in := destination or (origin if verb.type == "search" else None):
        place.zones.update(dict.fromkeys(things, ends_in))
    return {"from_zone": origin, "to_zone": destination}


def _zone_of(place: Place, thing: Node) -> str | None:
    if known := place.zones.get(thing) or zone_name(thing if thing.type == "zone" else thing.child("zone")):
        return known
    if among := thing.child("among"):
        return _zone_of(place, antecedent(among, place.ability) or among)
    kinds = [thing, *(kind for either in thing.children("is") for kind in either.children("option"))]
    nouns = {kind.fields["noun"][-1] for kind in kinds if "noun" in kind.fields}
    is_typed = any("type" in kind.fields or "subtype" in kind.fields for kind in kinds)
    # What a trigger names may have moved by now, as a creature that dies has.
    is_in_event = any(event.start <= thing.start < event.end for event in place.ability.children("event"))
    if thing.type != "object" or is_in_event or thing.get("reference") in ("that", "the", "exiled", "rest"):
        return None
    if nouns == {"spell"}:
        return "stack"
    return "battlefield" if nouns <= {"permanent", "token"} and (nouns or is_typed) else None


def detail_columns(verb: Node, is_multiplied: bool) -> Row:
    if verb.type == "add_mana":
        return {"mana": _mana(verb)}
    row: Row = {}
    if counters := verb.child("counters"):
        row["counter"] = next((each.get("kind") for each in counters.walk() if each.type == "counters"), None)
    if verb.type in _WITH_STATS:
        for holder in (verb, *verb.children("object", "is")):
            power, toughness = holder.get("power"), holder.get("toughness")
            if isinstance(power, int | str) and isinstance(toughness, int | str):
                row["stats"] = _stats(str(power), str(toughness), is_change=verb.type == "pump")
            if not (is_multiplied and verb.type == "pump") and (power is not None or toughness is not None):
                row |= {"power": integer(power), "toughness": integer(toughness)}
    return row


def _stats(power: str, toughness: str, is_change: bool) -> str:
    if not is_change:
        return f"{power}/{toughness}"
    sign_of_zero = "-" if "-" in power + toughness else "+"
    return "/".join(
        each if each[0] == "-" else (sign_of_zero if each == "0" else "+") + each
        for each in (power, toughness)
    )


def _mana(verb: Node) -> list[str]:
    kinds: set[str] = set()
    for part in (verb, *verb.children("option", "item")):
        for symbols in (*part.fields.get("mana", ()), *part.fields.get("combination", ())):
            kinds.update(re.findall(r"[WUBRGC]", str(symbols)) if str(symbols).startswith("{") else "WUBRG")
        if color := part.child("color"):
            kinds.update("WUBRGC" if color.get("name") == "type" else "WUBRG")
    return [letter for letter in COLOR_LETTERS.values() if letter in kinds]
