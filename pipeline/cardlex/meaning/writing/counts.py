"""The decisions that real lines take: counted for weights.json, and weighed against it."""

from collections.abc import Iterable
from itertools import combinations, pairwise

from cardlex.engine import Parse
from cardlex.engine.backwards.counting import Built
from cardlex.engine.backwards.generator import TYPE_OF_NODE
from cardlex.engine.backwards.sketches import WORD, Option, Sketch, said
from cardlex.engine.backwards.weights import Situation, Tally
from cardlex.meaning.writing.situations import label_of, name_of
from cardlex.meaning.writing.style import JOINT, ORDER, PLACE_IN_A_LIST, OracleStyle, joint
from cardlex.meaning.writing.wordings import Phraser

_UNUSUAL_COST = 5.5
_UNUSUAL_ORDER = 10  # times as many cards have the other order
_FEWEST = {ORDER: 2, PLACE_IN_A_LIST: 3}  # rarer ones would be a record of single cards


def count_weights(style: OracleStyle, trees: Iterable[Built]) -> str:
    tally = Tally()
    for root in trees:
        for decision in _Decisions(style, root).taken:
            tally.add(*decision)
    return tally.as_text(_FEWEST)


def is_unusual(phraser: Phraser, parse: Parse) -> bool:
    """Whether a line puts something as real cards hardly ever do."""
    weights = phraser.style.weights
    for decision, way, situation in _Decisions(phraser.style, phraser.retracer.retrace(parse)).taken:
        if decision == ORDER:
            first, _, second = way.partition(" < ")
            usual, own = weights.count(ORDER, f"{second} < {first}"), weights.count(ORDER, way)
            if usual > _UNUSUAL_ORDER * (own + 1):
                return True
        elif (
            decision not in (PLACE_IN_A_LIST, JOINT)
            and not decision.startswith(TYPE_OF_NODE)
            and weights.cost(decision, way, situation) > _UNUSUAL_COST
        ):
            return True
    return False


class _Decisions:
    def __init__(self, style: OracleStyle, root: Built) -> None:
        self.style = style
        self.taken: list[tuple[str, str, Situation]] = []
        self.sketches: dict[int, Sketch] = {}
        self.count(root, frozenset(), None)

    def _add(self, decision: str, way: str, situation: Situation = frozenset()) -> None:
        self.taken.append((decision, way, situation))

    def sketch(self, node: Built) -> Sketch:
        if id(node) not in self.sketches:
            parts = [said(label, self._option(value)) for _, label, value in node.fields]
            parts += [said(WORD, "then")] * _opens_with_then(node)
            verb = next((value for _, label, value in node.fields if label == "action"), None)
            self.sketches[id(node)] = Sketch(str(verb) if node.type == "act" else node.type, *parts)
        return self.sketches[id(node)]

    def _option(self, value: Built | str | int) -> Option:
        return self.sketch(value) if isinstance(value, Built) else value

    def count(self, node: Built, where: Situation, above: Sketch | None) -> None:
        sketch = self.sketch(node)
        situation = self.style.situation(sketch, where, above)
        for decision, way in node.decisions:
            self._add(decision, way, situation)
        for (_, first, one), (_, second, other) in combinations(node.fields, 2):
            if first != second:
                self._add(
                    ORDER, f"{label_of(first, self._option(one))} < {label_of(second, self._option(other))}"
                )
            elif first != "effect" or not _steps(node):
                earlier, later = (name_of(self._option(each), first) for each in (one, other))
                self._add(ORDER, f"{earlier} < {later}")
                self._add(PLACE_IN_A_LIST, f"{earlier} <")
                self._add(PLACE_IN_A_LIST, f"< {later}")
        self._count_joints(node)
        for _, label, value in node.fields:
            if isinstance(value, Built):
                place = self.style.place(sketch, situation, label)
                self._add(TYPE_OF_NODE + label, self.style.sort(self.sketch(value), label), place)
                self.count(value, place, sketch)

    def _count_joints(self, node: Built) -> None:
        for first, second in pairwise(_steps(node)):
            way = "joined" if node.type == "sequence" else "then" if _opens_with_then(second) else "stop"
            condition = self.sketch(second).first("condition")
            facts = [f"if {condition.type}"] if isinstance(condition, Sketch) else []
            self._add(JOINT, way, joint(self._verb(first, -1), self._verb(second, 0), facts))

    def _verb(self, node: Built, end: int) -> str:
        """That of the first or the last step of a sentence, as sketch/sentences.py names it."""
        sketch = self.sketch(node)
        if end == 0 and (sketch.first("condition") or sketch.first("optional")):
            return "if" if sketch.first("condition") else "may"
        steps = _steps(node) if node.type == "sequence" else []
        return self._verb(steps[end], end) if steps else sketch.type


def _opens_with_then(node: Built) -> bool:
    return any(name == "sentence" and "then" in way for name, way in node.decisions)


def _steps(node: Built) -> list[Built]:
    """The effects in a node that follow one another."""
    steps = [value for _, label, value in node.fields if label == "effect" and isinstance(value, Built)]
    is_ordered = node.type != "sequence" or any(
        label == "then" or (label == "object" and isinstance(value, Built) and value.type in ("it", "they"))
        for each in (node, *steps[1:])
        for _, label, value in each.fields
    )
    return steps if is_ordered else []
