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
    __slots__ = (
        "_likeliest",
        "avoids",
        "cost",
        "facts",
        "introduces",
        "parts",
        "points_to",
        "type",
        "weight",
    )
    # Sets of things, as bits. A thing is introduced before it is pointed to.
    introduces: int
    points_to: int

    def __init__(self, type: str, *parts: Part, cost: float = 0.0) -> None:
        self.type, self.parts, self.cost = type, parts, cost
        self.weight = 1.0  # how far the weights count, beside the costs that the sketch itself gives
        self.avoids = ""  # a form in which no rule may build it
        self.facts: frozenset[str] | None = None  # for the style to keep
        self._likeliest: dict[str, Option] | None = None
        introduces = points_to = 0
        for part in parts:
            for _, field in part.fields:
                if field.options and isinstance(first := field.options[0], Sketch):
                    introduces |= first.introduces
                    points_to |= first.points_to
        self.introduces, self.points_to = introduces, points_to & ~introduces

    def plus(
        self, *parts: Part, cost: float = 0.0, weight: float = 1.0, introduces: int = 0, points_to: int = 0
    ) -> "Sketch":
        more = Sketch(self.type, *parts, cost=self.cost + cost)
        more.parts, more.weight, more.avoids = self.parts + parts, self.weight * weight, self.avoids
        more.introduces |= self.introduces | introduces
        more.points_to = (more.points_to | self.points_to | points_to) & ~more.introduces
        return more

    def likeliest(self) -> dict[str, Option]:
        """The first value under each label, in the likeliest of its trees."""
        if self._likeliest is None:
            self._likeliest = {field.label: field.options[0] for field in reversed(self._likeliest_fields())}
        return self._likeliest

    def first(self, label: str) -> Option | None:
        return self.likeliest().get(label)

    def all(self, label: str) -> list[Option]:
        return [field.options[0] for field in self._likeliest_fields() if field.label == label]

    def _likeliest_fields(self) -> list[Field]:
        """Each part in its first way. One that is optional counts only if it has a cost below zero."""
        found = []
        for part in self.parts:
            covered = 0
            for cells, field in part.fields if not part.is_optional or part.fields[0][1].cost < 0 else ():
                if not cells & covered and field.options:
                    covered |= cells
                    found.append(field)
        return found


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
    return Part(len(cells), fields, is_optional=0 < len(full) < len(sets))


def listed(label: str, members: Iterable[Sequence[Option]], is_ordered: bool = False) -> Part:
    """A field with a value for each member."""
    fields = [(1 << at, Field(label, options)) for at, options in enumerate(members)]
    return Part(len(fields), fields, is_ordered=is_ordered)
