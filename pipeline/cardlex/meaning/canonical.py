"""Writes a meaning in its one form, so that wordings that mean the same give the same JSON."""

from collections.abc import Sequence
from typing import Any

import msgspec

from cardlex.meaning import model as m
from cardlex.meaning.data import LIST_OF, Data, order
from cardlex.meaning.draft import Draft
from cardlex.meaning.learnt import in_declared_words
from cardlex.meaning.paraphrases import SIMPLER
from cardlex.meaning.redundancy import fold_object

_encode = msgspec.json.Encoder().encode
_SAID_AGAIN = (
    m.This,
    m.You,
    m.Host,
    m.PlayerOf,
)  # these need no id: they can be written wherever they are meant
_UNORDERED = frozenset(
    {"filters", "roles", "traits", "items", "options", "effects", "terms", "factors", "names", "kinds"}
    | {"limits", "qualities", "from_zones", "to_zones"}
)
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
    return _encode(in_declared_words(canonical(draft, term), draft.vocabulary)).decode()


class _Writer:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.identified: list[Data] = []
        self.has_references = False
        self.saying: set[int] = set()
        self.referred_to = {each.entity.id for each in draft.mentions if each.antecedent}

    def tidy(self, data: Data) -> Any:
        node = data["node"]
        if node == "ref":
            return self._reference(data)
        for name, value in data.items():
            kind = type(value)
            if kind is str:
                continue
            if kind is dict:
                data[name] = self.tidy(value)
            elif kind is tuple or kind is list:
                data[name] = self._tidy_list(node, name, value)
        if "id" in data:
            self.identified.append(data)
        if node == "do" and type(data.get("object")) is dict:
            fold_object(data, self.referred_to)
        return SIMPLER[node](data) if node in SIMPLER else data

    def _tidy_list(self, node: str, name: str, values: Sequence[Any]) -> list[Any]:
        alike = "and" if name == "filters" else node if LIST_OF.get(node) == name else None
        items = []
        for each in values:
            if type(each) is not dict:
                items.append(each)
            elif (each := self.tidy(each))["node"] == alike:
                items += each[LIST_OF[each["node"]]]
            else:
                items.append(each)
        if len(items) > 1 and name in _UNORDERED:
            items.sort(key=order)
        return items

    def _reference(self, data: Data) -> Any:
        meant = self.draft.mentions[data["id"] - 1]
        if meant.id in self.saying:  # "enchanted creature with a counter on it"
            return {"node": "gap"}
        if isinstance(meant.term, _SAID_AGAIN):
            self.saying.add(meant.id)
            said = self.tidy(msgspec.to_builtins(meant.term))
            self.saying.remove(meant.id)
            return said
        self.has_references = True
        return data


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
        if data["node"] in _CLAUSES and data.get("id") in self.described:
            del data["id"]
        elif "id" in data:
            if data["node"] == "ref" or data["id"] in self.described:
                self.references.append({"node": "ref", "id": data["id"]})
                return self.references[-1]
            self.described[data["id"]] = data
        for name, value in data.items():
            if type(value) is str:
                continue
            if type(value) is dict:
                data[name] = self._visit(value)
            elif type(value) is list:
                data[name] = [self._visit(each) if type(each) is dict else each for each in value]
        return data
