"""How often real cards take each way of a decision, as a small decision tree over its circumstances."""

import gzip
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

CHANCES = Path(__file__).with_name("chances.json.gz")
ANY_OTHER = "*"

# A leaf maps each way to its count. A fork is a circumstance's name, and a tree for each of its values.
Tree = dict[str, int] | list[Any]


class Counted(NamedTuple):
    trees: dict[str, Tree]  # by decision
    # A tree asks about a few circumstances only. By decision, circumstance and value: ways not to take.
    absences: dict[str, dict[str, dict[str, list[str]]]]

    def with_those_of(self, other: "Counted") -> "Counted":
        return Counted(self.trees | other.trees, self.absences | other.absences)


class Chances:
    def __init__(self, counted: Counted) -> None:
        self._trees, self._absences = counted
        self.in_all = cache(self._in_all)

    def given(self, decision: str, circumstance: Callable[[str], str]) -> dict[str, int]:
        """Empty if real cards have never been in such a situation."""
        tree = self._trees.get(decision, {})
        while isinstance(tree, list):
            name, branches = tree
            tree = branches.get(circumstance(name), branches.get(ANY_OTHER, {}))
        absences = self._absences.get(decision, {}) if len(tree) > 1 else {}
        absent = {way for name, values in absences.items() for way in values.get(circumstance(name), ())}
        return {way: count for way, count in tree.items() if way not in absent}

    def _in_all(self, decision: str) -> dict[str, int]:
        counts: dict[str, int] = {}
        trees = [self._trees.get(decision, {})]
        for tree in trees:
            if isinstance(tree, list):
                trees += tree[1].values()
            else:
                counts |= {way: counts.get(way, 0) + count for way, count in tree.items()}
        return counts


@cache
def load_chances() -> Chances:
    return Chances(Counted(*json.loads(gzip.decompress(CHANCES.read_bytes()))))


def save_chances(counted: Counted) -> None:
    text = json.dumps(counted, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    CHANCES.write_bytes(gzip.compress(text.encode(), mtime=0))
