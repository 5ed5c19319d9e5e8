"""Tokens, and the trees that are made of them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Union

from msgspec import Struct

from cardlex.engine.notation import Atom, Place

Value = Union["Node", Atom]
Match = tuple[Any, ...]  # see codegen.py


class Token(Struct, frozen=True, gc=False):
    spellings: tuple[str, ...]  # the words of the grammar that it may be, its plainest first
    start: int
    end: int


class Node(Struct, eq=False):
    """A typed part of a tree. `start` and `end` are character offsets, equal where no word says it."""

    type: str
    rule: str = ""
    start: int = 0
    end: int = 0
    fields: dict[str, list[Value]] = {}  # change it only through add and remove
    parts: list[tuple[str, "Node"]] = []  # the fields' values that are nodes, with their labels

    def add(self, label: str, value: Value) -> None:
        if label in self.fields:
            self.fields[label].append(value)
        else:
            self.fields[label] = [value]
        if type(value) is Node:
            self.parts.append((label, value))

    def remove(self, label: str) -> list[Value]:
        self.parts = [part for part in self.parts if part[0] != label]
        return self.fields.pop(label, [])

    def with_fields(self, **fields: Sequence[Value]) -> "Node":
        """A copy in which these fields have other values."""
        copy = Node(self.type, self.rule, self.start, self.end)
        for label, values in {**self.fields, **fields}.items():
            for value in values:
                copy.add(label, value)
        return copy

    def get(self, label: str) -> Value | None:
        """The first value of a field."""
        return self.fields[label][0] if label in self.fields else None

    def child(self, label: str) -> "Node | None":
        if label in self.fields and type(value := self.fields[label][0]) is Node:
            return value
        return None

    def children(self, *labels: str) -> list["Node"]:
        """The nodes in these fields."""
        found = []
        for label, node in self.parts:
            if label in labels:
                found.append(node)
        return found

    def walk(self) -> list["Node"]:
        """This node and all below it, level by level."""
        nodes = [self]
        for node in nodes:
            for _, child in node.parts:
                nodes.append(child)
        return nodes


class Use(NamedTuple):
    """An alternative or word list that a parse went through, and the characters that it covered."""

    rule: str
    place: Place
    start: int
    end: int
