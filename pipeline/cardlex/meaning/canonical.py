"""Writes a meaning in its one form, so that wordings that mean the same give the same JSON."""

from collections.abc import Sequence
from typing import Any

import msgspec

from cardlex.meaning import model as m
from cardlex.meaning.data import LIST_OF, Data, encode, order
from cardlex.meaning.draft import Draft
from cardlex.meaning.learnt import in_declared_words
from cardlex.meaning.paraphrases import SIMPLER
from cardlex.meaning.redundancy import fold_object

# These need no id: they can be written wherever they are meant.
_SAID_AGAIN = frozenset({m.This, m.You, m.Host, m.PlayerOf})
_UNORDERED = frozenset(
    {"filters", "roles", "items", "options", "effects", "terms", "factors", "limits", "qualities"}
)
_SETS_OF_WORDS = frozenset({"traits", "names", "kinds", "from_zones", "to_zones"})
# A third of all terms are these. They hold no other term and have no id, so the walks pass them by.
_LEAVES = frozenset(
    {"you", "this", "gap", "every", "word", "lasts", "variable", "noun", "card_type", "subtype", "supertype"}
    | {"color", "state", "named", "trait"}
)
_CLAUSES = ("do", "happens")


def canonical(draft: Draft, term: m.Term) -> Data:
    writer = _Writer(draft)
    data: Data = writer.tidy(msgspec.to_builtins(term))
    if writer.needs_numbers:
        return _Numbering(writer).numbered(data)
    for each in writer.identified.values():
        del each["id"]
    return data


def as_json(draft: Draft, term: m.Term) -> str:
    return encode(in_declared_words(canonical(draft, term), draft.vocabulary)).decode()


class _Writer:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.identified: dict[int, Data] = {}
        self.needs_numbers = False  # something is referred to, or said twice
        self.saying: set[int] = set()

    def tidy(self, data: Data) -> Any:
        node = data["node"]
        if node == "ref":
            return self._reference(data)
        for name, value in data.items():
            if type(value) is str:
                continue
            if type(value) is dict:
                if value["node"] not in _LEAVES:
                    data[name] = self.tidy(value)
            elif name == "id":
                if value in self.identified:
                    self.needs_numbers = True
                self.identified[value] = data
            elif name in _SETS_OF_WORDS:
                data[name] = sorted(value, key=encode) if len(value) > 1 else [*value]
            elif type(value) is tuple or type(value) is list:
                data[name] = self._tidy_list(node, name, value)
        if node == "do" and "object" in data:
            fold_object(data, self.draft.mentions)
        return SIMPLER[node](data) if node in SIMPLER else data

    def _tidy_list(self, node: str, name: str, values: Sequence[Any]) -> list[Any]:
        alike = "and" if name == "filters" else node if LIST_OF.get(node) == name else None
        items = []
        for each in values:
            if type(each) is not dict or each["node"] in _LEAVES:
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
        if type(meant.term) in _SAID_AGAIN:
            self.saying.add(meant.id)
            said = self.tidy(msgspec.to_builtins(meant.term))
            self.saying.remove(meant.id)
            return said
        self.needs_numbers = True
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
        used = {each.get("id") for each in self.references}
        numbers: dict[int, int] = {}
        for old, each in self.described.items():
            if old in used:
                each["id"] = numbers[old] = len(numbers) + 1
            else:
                del each["id"]
        for each in self.references:
            if "id" in each:
                each["id"] = numbers[each["id"]]
        return data

    def _visit(self, data: Data) -> Data:
        if "id" in data:
            if data["node"] != "ref" and data["id"] not in self.described:
                self.described[data["id"]] = data
            elif data["node"] in _CLAUSES:
                del data["id"]
            else:
                self.references.append({"node": "ref", "id": data["id"]})
                return self.references[-1]
        for name, value in data.items():
            if type(value) is str:
                continue
            if type(value) is dict:
                if value["node"] not in _LEAVES:
                    data[name] = self._visit(value)
            elif type(value) is list and name not in _SETS_OF_WORDS:
                for place, each in enumerate(value):
                    if type(each) is dict and each["node"] not in _LEAVES:
                        value[place] = self._visit(each)
        return data
