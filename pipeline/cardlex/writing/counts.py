"""Counts the decisions that a corpus takes, for weights.json."""

from collections.abc import Iterable
from itertools import combinations, pairwise

from cardlex.engine import Parse
from cardlex.engine.backwards.chart import TYPE_OF_NODE
from cardlex.engine.backwards.counting import Built, Retracer
from cardlex.engine.backwards.sketches import Option, Sketch, said
from cardlex.engine.backwards.weights import Tally
from cardlex.writing.style import JOINT, ORDER, PLACE_IN_A_LIST, OracleStyle, name_of
from cardlex.writing.wordings import Phraser

_FEWEST = {ORDER: 2, PLACE_IN_A_LIST: 3}  # rarer ones would be a record of single cards


def count_weights(phraser: Phraser, parses: Iterable[Parse]) -> str:
    counter = _Counter(phraser.style)
    retracer = Retracer(phraser.rules)
    for parse in parses:
        root = retracer.retrace(parse)
        counter.count(root, counter.sketch(root), None, "")
        counter.sketches.clear()
    return counter.tally.as_text(_FEWEST)


class _Counter:
    def __init__(self, style: OracleStyle) -> None:
        self.style, self.tally = style, Tally()
        self.sketches: dict[int, Sketch] = {}

    def sketch(self, node: Built) -> Sketch:
        if id(node) not in self.sketches:
            parts = [said(label, self._option(value)) for _, label, value in node.fields]
            verb = next((value for _, label, value in node.fields if label == "action"), None)
            self.sketches[id(node)] = Sketch(str(verb) if node.type == "act" else node.type, *parts)
        return self.sketches[id(node)]

    def _option(self, value: Built | str | int) -> Option:
        return self.sketch(value) if isinstance(value, Built) else value

    def count(self, node: Built, sketch: Sketch, above: Sketch | None, label: str) -> None:
        situation = self.style.situation(sketch, above, label)
        for decision, way in node.decisions:
            self.tally.add(decision, way, situation)
        for (_, first, one), (_, second, other) in combinations(node.fields, 2):
            if first != second:
                self.tally.add(ORDER, f"{first} < {second}")
            elif first != "effect" or not _steps(node):
                earlier, later = name_of(self._option(one)), name_of(self._option(other))
                self.tally.add(ORDER, f"{earlier} < {later}")
                self.tally.add(PLACE_IN_A_LIST, f"{earlier} <")
                self.tally.add(PLACE_IN_A_LIST, f"< {later}")
        self._count_joints(node)
        for _, own, value in node.fields:
            if isinstance(value, Built):
                self.tally.add(TYPE_OF_NODE, self.sketch(value).type, self.style.place(sketch, own))
                self.count(value, self.sketch(value), sketch, own)

    def _count_joints(self, node: Built) -> None:
        for first, second in pairwise(_steps(node)):
            opens_with_then = any(name == "sentence" and "then" in way for name, way in second.decisions)
            way = "joined" if node.type == "sequence" else "then" if opens_with_then else "stop"
            self.tally.add(JOINT, way, (self._verb(second, 0), self._verb(first, -1)))

    def _verb(self, node: Built, end: int) -> str:
        """That of the first or the last step of a sentence, as sketch/sentences.py names it."""
        sketch = self.sketch(node)
        if end == 0 and (sketch.first("condition") or sketch.first("optional")):
            return "if" if sketch.first("condition") else "may"
        steps = _steps(node) if node.type == "sequence" else []
        return self._verb(steps[end], end) if steps else sketch.type


def _steps(node: Built) -> list[Built]:
    """The effects in a node that follow one another."""
    steps = [value for _, label, value in node.fields if label == "effect" and isinstance(value, Built)]
    is_ordered = node.type != "sequence" or any(
        label == "then" or (label == "object" and isinstance(value, Built) and value.type in ("it", "they"))
        for each in (node, *steps[1:])
        for _, label, value in each.fields
    )
    return steps if is_ordered else []
