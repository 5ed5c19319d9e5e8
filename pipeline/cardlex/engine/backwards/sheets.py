"""The fields of one sketch, numbered. Sets of them, and of the cells that they cover, are bits."""

from cardlex.engine.backwards.reversal import ATOM, Reversal
from cardlex.engine.backwards.sketches import HEAD, Field, Sketch
from cardlex.engine.notation import Atom


class Sheet:
    def __init__(self, rules: Reversal, sketch: Sketch, atom: Atom | None) -> None:
        """With an atom, it is for that plain value, which is then its only field."""
        self.rules, self.sketch, self.atom = rules, sketch, atom
        self.fields: list[Field] = []
        self._features: list[int] = []
        self.cells_of: list[int] = []
        self.earlier: list[int] = []  # the cells to be said before it
        self.by_label: dict[str, list[int]] = {}
        self.required, self.optional = 0, []
        self.have = 0
        if atom is not None:
            self._add(Field(ATOM, (atom,)), 1, 0)
        elif sketch.type and sketch.first(HEAD) is None:
            self._add(Field(HEAD, (sketch.type,)), 1, 0)
        self.required = len(self.fields)
        shift = 1
        for part in sketch.parts:
            cells = (1 << part.cells) - 1 << shift
            for own, field in part.fields:
                self._add(field, own << shift, (own & -own) - 1 << shift if part.is_ordered else 0)
            if part.is_optional:
                self.optional.append(cells)
            else:
                self.required |= cells
            shift += part.cells
        self._reaches: dict[int, int] = {}
        self._covers: dict[int, int] = {0: 0}
        self._clashes: dict[int, int] = {0: 0}

    def _add(self, field: Field, cells: int, earlier: int) -> None:
        known = self.rules.features
        features = known.get(field.label, 0)
        for option in field.options:
            if not isinstance(option, Sketch):
                features |= known.get((field.label, option), 0)
        if features and field.options:
            self.by_label.setdefault(field.label, []).append(len(self.fields))
            self.fields.append(field)
            self._features.append(features)
            self.cells_of.append(cells)
            self.earlier.append(earlier)
            self.have |= features

    def reach(self, features: int) -> int:
        """The fields that have any of these features."""
        features &= self.have
        if features not in self._reaches:
            self._reaches[features] = sum(1 << at for at, own in enumerate(self._features) if own & features)
        return self._reaches[features]

    def cover(self, fields: int) -> int:
        if fields not in self._covers:
            lowest = fields & -fields
            self._covers[fields] = self.cells_of[lowest.bit_length() - 1] | self.cover(fields ^ lowest)
        return self._covers[fields]

    def clash(self, fields: int) -> int:
        """The fields that cannot be said once these have been."""
        if fields not in self._clashes:
            cells = self.cover(fields)
            self._clashes[fields] = sum(1 << at for at, own in enumerate(self.cells_of) if own & cells)
        return self._clashes[fields]

    def constant(self, label: str, value: Atom | None, free: int) -> list[tuple[int, float]]:
        return [
            (1 << at, self.fields[at].cost)
            for at in self.by_label.get(label, ())
            if free >> at & 1 and value in self.fields[at].options
        ]
