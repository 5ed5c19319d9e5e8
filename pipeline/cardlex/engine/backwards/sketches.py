"""A sketch stands for many trees at once: each of its parts can be said by one of several sets of fields."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple, Union

from cardlex.engine.notation import Atom

HEAD = "->"  # the label of a node's type
WORD = '"'  # the label of a word that must be said, though it leaves no trace in the tree

Option = Union["Sketch", Atom]


class Field(NamedTuple):
    """A label with any one of these values. Costs are on the scale of the weights: 2.3 is ten times rarer."""

    label: str
    options: Sequence[Option]
    cost: float = 0.0


class Part(NamedTuple):
    """Each field covers some of the part's cells, as bits. A tree covers each cell exactly once."""

    cells: int
    fields: Sequence[tuple[int, Field]]
    is_optional: bool = False
    is_ordered: bool = False  # the lower cells are said first


class Sketch:
    """`introduces` and `points_to` are sets of things, as bits: a thing is named before it is pointed to."""

    __slots__ = ("cost", "introduces", "parts", "points_to", "type")
    introduces: int
    points_to: int

    def __init__(
        self, type: str, *parts: Part, cost: float = 0.0, introduces: int = 0, points_to: int = 0
    ) -> None:
        self.type, self.parts, self.cost = type, parts, cost
        for part in parts:
            for _, field in part.fields:
                if field.options and isinstance(first := field.options[0], Sketch):
                    introduces |= first.introduces
                    points_to |= first.points_to
        self.introduces, self.points_to = introduces, points_to & ~introduces

    def plus(self, *parts: Part, cost: float = 0.0) -> "Sketch":
        return Sketch(
            self.type,
            *self.parts,
            *parts,
            cost=self.cost + cost,
            introduces=self.introduces,
            points_to=self.points_to,
        )

    def first(self, label: str) -> Option | None:
        """The likeliest value of a field that the sketch is sure or likely to have."""
        for part in self.parts:
            if part.fields and not part.is_optional:
                for _, field in part.fields[: part.cells]:
                    if field.label == label and field.options:
                        return field.options[0]
        return None


def said(label: str, *options: Option, cost: float = 0.0) -> Part:
    return Part(1, [(1, Field(label, options, cost))])


def maybe(label: str, *options: Option, cost: float = 0.0) -> Part:
    return Part(1, [(1, Field(label, options, cost))], is_optional=True)


def one_of(*ways: Field | Sequence[Field]) -> Part:
    """One of these fields, or of these sets of fields. An empty set makes the part optional."""
    sets = [[way] if isinstance(way, Field) else way for way in ways]
    full = [each for each in sets if each]
    # A cell for each way to pick one field from every set. So fields clash just if their sets differ.
    cells = list(product(*(range(len(each)) for each in full)))
    fields = [
        (sum(1 << at for at, cell in enumerate(cells) if cell[way] == index), field)
        for way, each in enumerate(full)
        for index, field in enumerate(each)
    ]
    return Part(len(cells), fields, is_optional=len(full) < len(sets))


def listed(label: str, members: Iterable[Sequence[Option]], is_ordered: bool = False) -> Part:
    """A field with a value for each member."""
    fields = [(1 << at, Field(label, options)) for at, options in enumerate(members)]
    return Part(len(fields), fields, is_ordered=is_ordered)
