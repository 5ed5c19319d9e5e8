"""Takes out of a meaning what holds whether or not it is said, and spells out no more than Oracle does."""

from collections.abc import Callable, Sequence
from typing import Any

from cardlex.meaning.data import EVERY, ONE_OR_MORE, YOU, Data, drop, order, rewrite, role_in
from cardlex.meaning.draft import Mention

_CARD = {"node": "noun", "name": "card"}
_PERMANENT = {"node": "noun", "name": "permanent"}
_OPPONENT = [{"node": "noun", "name": "opponent"}]
_YOURS = [{"node": "role", "name": "owner", "value": YOU}]
_TOP = {"node": "role", "name": "position", "value": {"node": "word", "name": "top"}}


def _filters(data: Any) -> list[Data]:
    return data.get("filters", []) if type(data) is dict else []


def _is_same_player(one: Any, other: Any) -> bool:
    return bool(one == other or (one.get("id") and one["id"] == other.get("id")))


def _is_own(zone: Any, name: str, player: Any) -> bool:
    """The zone is that player's hand, say, and no more is said of it."""
    owner = role_in(_filters(zone), "owner")
    is_plain = zone.get("names") == [name] and len(_filters(zone)) == 1
    return bool(is_plain and owner and player and _is_same_player(owner["value"], player))


def objects(data: Data) -> Data:
    filters = data.get("filters", [])
    if len(filters) < 2 and not (filters and filters[0]["node"] == "or"):
        return data
    nodes = [each["node"] for each in filters]
    if "or" in nodes:
        _factor(filters, filters[nodes.index("or")])
    elif "card_type" in nodes and nodes.count("noun") == 1:
        drop(data, "filters", _PERMANENT)  # "artifact permanent"
    if "role" not in nodes:
        return data
    zone, controller = role_in(filters, "zone"), role_in(filters, "controller")
    if zone and zone["value"].get("names") == ["battlefield"] and _CARD not in filters:
        drop(data, "filters", zone)
    if controller and data.get("count") == EVERY and _filters(controller["value"]) == _OPPONENT:
        # "Each creature an opponent controls" are "creatures your opponents control".
        player = controller["value"]
        if player.get("count") == 1 and "is_target" not in player:
            player["count"] = dict(EVERY)
    return data


def _factor(filters: list[Data], choice: Data) -> None:
    """ "Instant spell or sorcery spell" is "instant or sorcery spell"."""
    options = [each.get("items", []) for each in choice["options"]]
    shared = [each for each in options[0] if each["node"] == "noun" and all(each in own for own in options)]
    left = [[each for each in own if each not in shared] for own in options]
    if shared and all(left):
        simpler = (own[0] if len(own) == 1 else {"node": "and", "items": own} for own in left)
        choice["options"] = sorted(simpler, key=order)
        filters[:] = sorted([*filters, *shared], key=order)


def has(data: Data) -> Data:
    """To have "one or more" counters is to have "a" counter."""
    if type(what := data["what"]) is dict and what["node"] == "counters" and what.get("count") == ONE_OR_MORE:
        what["count"] = 1
    return data


def _sacrifice(data: Data) -> None:
    """A player chooses what to sacrifice, from what they control."""
    for name in ("controller", "chooser"):
        said = role_in(_filters(data.get("object")), name)
        is_each = said and data["object"].get("count") == EVERY  # "all creatures you control"
        if said and not is_each and _is_same_player(said["value"], data.get("subject", {})):
            drop(data["object"], "filters", said)


def _discard(data: Data) -> None:
    zone = role_in(_filters(data.get("object")), "zone")
    if zone and data["object"].get("count") != EVERY and _is_own(zone["value"], "hand", data.get("subject")):
        drop(data["object"], "filters", zone)


def _put(data: Data) -> None:
    thing, player = data.get("object"), data.get("subject")
    zone = role_in(_filters(thing), "zone")
    if data.get("to_zones") == ["exile"] and "to" in data:
        data["verb"] = "exile"
        del data["to"]
    elif zone and player == YOU and _filters(zone["value"]) == _YOURS:  # your card, put there by you
        drop(data, "roles", {"node": "role", "name": "controller", "value": YOU})


DEFAULTS: dict[str, Callable[[Data], None]] = {
    "sacrifice": _sacrifice,
    "discard": _discard,
    "put": _put,
    "return": _put,
}


def _cards_in_a_zone(data: Data) -> Data:
    """Oracle says "you have ... cards in hand", but "there are ... cards in your graveyard"."""
    cards = data.get("object")
    zone = role_in(_filters(cards), "zone")
    if (
        not zone
        or data.get("subject", YOU) != YOU
        or not data.keys() <= {"node", "verb", "subject", "object", "id"}
    ):
        return data
    if _is_own(zone["value"], "hand", YOU):
        del zone["value"]["filters"]
        return rewrite(data, node="happens", verb="have", subject=dict(YOU), object=cards)
    if _is_own(zone["value"], "graveyard", YOU):
        return rewrite(data, node="happens", verb="there_is", object=cards)
    return data


def _be(data: Data) -> Data:
    """ "Seven cards are in your graveyard" is "there are seven cards in your graveyard"."""
    cards, zone = data.get("subject", {}), role_in(data.get("roles", ()), "zone")
    is_plain = data.keys() <= {"node", "verb", "subject", "roles", "id"} and len(data.get("roles", ())) == 1
    if not (zone and is_plain and _CARD in _filters(cards) and "count" in cards):
        return data
    cards["filters"] = sorted([*cards["filters"], zone], key=order)
    return _cards_in_a_zone(rewrite(data, node="happens", verb="there_is", object=cards))


def _enter(data: Data) -> Data:
    """ "This or another Ally enters under your control" is "this or another Ally you control enters"."""
    controller = role_in(data.get("roles", ()), "controller")
    options = data.get("subject", {}).get("options", ())
    others = [each for each in options if each["node"] != "this"]
    if controller and controller["value"] == YOU and len(others) == 1 and others[0]["node"] == "objects":
        others[0]["filters"] = sorted([*_filters(others[0]), controller], key=order)
        drop(data, "roles", controller)
    return data


STATEMENTS: dict[str, Callable[[Data], Data]] = {
    "have": _cards_in_a_zone,
    "there_is": _cards_in_a_zone,
    "be": _be,
    "enter": _enter,
}


def fold_object(data: Data, mentions: Sequence[Mention]) -> None:
    """Shorter ways to say what is acted on. They leave nothing for a later "them" to stand for."""
    thing = data["object"]
    if type(thing) is not dict:
        return
    if thing["node"] == "both" and all(map(_is_all_of_a_type, thing["items"])):
        if not _is_referred_to(thing, mentions):
            # "All artifacts and all enchantments" is "all artifacts and enchantments".
            types = sorted((each["filters"][0] for each in thing["items"]), key=order)
            rewrite(thing, node="objects", count=dict(EVERY), filters=[{"node": "or", "options": types}])
        return
    filters, player = thing.get("filters", ()), data.get("subject")
    zone = role_in(filters, "zone") if _CARD in filters else None
    if not zone or zone["value"]["node"] != "zone" or _is_referred_to(thing, mentions):
        return
    if data["verb"] in ("exile", "discard") and thing.get("count") == EVERY and filters == [_CARD, zone]:
        data["object"] = zone["value"]  # "all cards from a graveyard" is that graveyard
    elif (
        filters == [_CARD, _TOP, zone]
        and data.keys().isdisjoint(("roles", "traits"))
        and _is_own(zone["value"], "library", player)
        and _is_own(data.get("to", {}), "graveyard", player)
    ):
        route = {"from_zones": ["library"], "to_zones": ["graveyard"]}
        rewrite(data, node="do", verb="mill", subject=player, amount=thing["count"], **route)


def _is_referred_to(thing: Data, mentions: Sequence[Mention]) -> bool:
    ids = [each.get("id") for each in (thing, *thing.get("items", ()))]
    return any(each.entity.id in ids for each in mentions if each.antecedent)


def _is_all_of_a_type(thing: Any) -> bool:
    return [each["node"] for each in _filters(thing)] == ["card_type"] and thing.get("count") == EVERY
