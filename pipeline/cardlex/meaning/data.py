"""A meaning as plain dicts and lists, which is how it is put into its one form."""

import re
from typing import Any

import msgspec

Data = dict[str, Any]

LIST_OF = {"then": "steps", "together": "effects", "and": "items", "or": "options"}

EVERY = {"node": "every"}
YOU = {"node": "you"}
ONE_OR_MORE = {"node": "range", "min": 1}

encode = msgspec.json.Encoder().encode

_ID = re.compile(rb',"id":\d+')
_FIRST = ("pay_mana", "tap", "untap", "pump", "supertype", "color", "subtype", "card_type", "noun")
_RANK = {name: rank for rank, name in enumerate(_FIRST)}
_LAST = len(_RANK)


def flattened(items: list[Any], node: str) -> list[Any]:
    return [inner for each in items for inner in (each[LIST_OF[node]] if each["node"] == node else [each])]


def order(item: Any) -> tuple[int, bytes]:
    if type(item) is not dict:
        return -1, encode(item)
    what = item.get("verb") or item["node"]
    is_by_hand = what in ("tap", "untap") and "symbol" not in item.get("traits", ())
    return _LAST if is_by_hand else _RANK.get(what, _LAST), _ID.sub(b"", encode(item))


def drop(data: Data, name: str, item: Any) -> None:
    """Takes an item out of a list, if it is there. An empty list is left out, as every default is."""
    if item in data.get(name, ()):
        data[name].remove(item)
        if not data[name]:
            del data[name]


def role_in(items: Any, name: str) -> Any:
    """The first role of that name among filters or roles."""
    for each in items:
        if each["node"] == "role" and each["name"] == name:
            return each
    return None


def rewrite(data: Data, **fields: Any) -> Data:
    """Makes it another term in place, with the same id. Give the fields in the model's order."""
    own = {"id": data["id"]} if "id" in data else {}
    data.clear()
    data.update(fields | own)
    return data
