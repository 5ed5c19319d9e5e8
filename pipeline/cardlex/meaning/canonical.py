"""Writes a meaning in its one form, so that wordings that mean the same give the same JSON."""

import re
from typing import Any

import msgspec

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft

Data = dict[str, Any]

_encode = msgspec.json.Encoder().encode
_ID = re.compile(rb',"id":\d+')
_SYMBOL = re.compile(r"\{[^{}]*\}")
_SAID_AGAIN = (
    m.This,
    m.You,
    m.Host,
    m.PlayerOf,
)  # these need no id: they can be written wherever they are meant
_LIST_OF = {"then": "steps", "together": "effects", "and": "items", "or": "options"}
_UNORDERED = frozenset(
    {"filters", "roles", "traits", "items", "options", "effects", "terms", "factors", "names", "kinds"}
    | {"limits", "qualities", "from_zones", "to_zones"}
)
_FIRST = ("pay_mana", "tap", "untap", "pump", "supertype", "color", "subtype", "card_type", "noun")
_RANK = {name: rank for rank, name in enumerate(_FIRST)}
_CLAUSES = ("do", "happens")


def canonical(draft: Draft, term: m.Term) -> Data:
    writer = _Writer(draft)
    data: Data = writer.tidy(msgspec.to_builtins(term))
    if not writer.has_references and len({each["id"] for each in writer.identified}) == len(
        writer.identified
    ):
        for each in writer.identified:
            del each["id"]
        return data
    return _Numbering(writer).numbered(data)


def as_json(draft: Draft, term: m.Term) -> str:
    return _encode(canonical(draft, term)).decode()


class _Writer:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.identified: list[Data] = []
        self.has_references = False

    def tidy(self, data: Data) -> Any:
        node = data["node"]
        if node == "ref":
            return self._reference(data)
        for name, value in data.items():
            if type(value) is dict:
                data[name] = self.tidy(value)
            elif type(value) is tuple or type(value) is list:
                items = [self.tidy(each) if type(each) is dict else each for each in value]
                if name == "filters" or _LIST_OF.get(node) == name:
                    items = _flattened(items, "and" if name == "filters" else node)
                if len(items) > 1 and name in _UNORDERED:
                    items.sort(key=_order)
                data[name] = items
        if "id" in data:
            self.identified.append(data)
        return _SIMPLER[node](data) if node in _SIMPLER else data

    def _reference(self, data: Data) -> Any:
        meant = self.draft.mentions[data["id"] - 1]
        if isinstance(meant.term, _SAID_AGAIN):
            return self.tidy(msgspec.to_builtins(meant.term))
        self.has_references = True
        return data


def _flattened(items: list[Any], node: str) -> list[Any]:
    return [inner for each in items for inner in (each[_LIST_OF[node]] if each["node"] == node else [each])]


def _order(item: Any) -> tuple[int, bytes]:
    if type(item) is not dict:
        return -1, _encode(item)
    is_by_hand = item.get("verb") in ("tap", "untap") and "symbol" not in item.get("traits", ())
    rank = len(_RANK) if is_by_hand else _RANK.get(item.get("verb") or item["node"], len(_RANK))
    return rank, _ID.sub(b"", _encode(item))


def _only_one(data: Data) -> Any:
    items = data[_LIST_OF[data["node"]]]
    return items[0] if len(items) == 1 else data


def _together(data: Data) -> Any:
    """What lasts as long is under one duration."""
    effects = data["effects"]
    durations = {_encode(each["duration"]) if each["node"] == "until" else None for each in effects}
    if None in durations or len(durations) > 1:
        return data
    inner = sorted(_flattened([each["effect"] for each in effects], "together"), key=_order)
    return {
        "node": "until",
        "effect": {"node": "together", "effects": inner},
        "duration": effects[0]["duration"],
    }


def _product(data: Data) -> Any:
    factors = [each for each in data["factors"] if each != 1]
    return factors[0] if len(factors) == 1 else data if factors else 1


def _count(data: Data) -> Data:
    counted = data["of"]
    if type(counted) is dict and counted.get("count") in ({"node": "every"}, 1):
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


_SIMPLER = {
    "then": _only_one,
    "and": _only_one,
    "or": _only_one,
    "together": _together,
    "product": _product,
    "count": _count,
    "mana": _mana,
}


class _Numbering:
    """A thing that is said twice is described once. Ids count up in the order of description."""

    def __init__(self, writer: _Writer) -> None:
        self.writer = writer
        self.described: dict[int, Data] = {}
        self.references: list[Data] = []

    def numbered(self, data: Data) -> Data:
        data = self._visit(data)
        for reference in self.references:  # grows, where a linked ability's phrase has references of its own
            if reference["id"] not in self.described:
                meant = self.writer.draft.mentions[reference.pop("id") - 1]
                what = self._visit(self.writer.tidy(msgspec.to_builtins(meant.term)))
                reference.update(node="linked", what=what)
        used = {each["id"] for each in self.references if "id" in each}
        numbers = {old: new for new, old in enumerate((old for old in self.described if old in used), 1)}
        for each in (*self.described.values(), *self.references):
            if each.get("id") in numbers:
                each["id"] = numbers[each["id"]]
            else:
                each.pop("id", None)
        return data

    def _visit(self, data: Data) -> Data:
        if data["node"] in _CLAUSES and data["id"] in self.described:
            del data["id"]
        elif "id" in data:
            if data["node"] == "ref" or data["id"] in self.described:
                self.references.append({"node": "ref", "id": data["id"]})
                return self.references[-1]
            self.described[data["id"]] = data
        for name, value in data.items():
            if type(value) is dict:
                data[name] = self._visit(value)
            elif type(value) is list:
                data[name] = [self._visit(each) if type(each) is dict else each for each in value]
        return data
