"""How often a corpus takes each way at each decision, as costs.

A situation is a set of facts. The counts of a decision are sorted into a tree by the facts that matter to it,
and a branch with few counts leans on its parent. So a way that has no counts, as after an edit of the
grammar, is merely taken to be rare.
"""

import heapq
import json
import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

Situation = frozenset[str]

_UNSEEN = 0.002  # the chance of a way that has no counts
_LEAST = 1e-6
_LEANING = 1.5  # how many counts a branch's parent is worth
_WORTH_A_BRANCH = 7.0  # what it must save over all its counts, as a cost
_FEWEST_IN_A_BRANCH = 3
_DAMPING = 0.7  # a situation that comes n times counts as n to this power, so that stock phrases do not rule


class Branch:
    """Stored as counts, "way:count ...", or as {"": counts, fact: branch, ...}, where order matters."""

    def __init__(self, stored: Any, ways: list[str], parent: "Branch | None") -> None:
        stored = stored if type(stored) is dict else {"": stored}
        pairs = (each.split(":") for each in stored[""].split())
        self.counts = {ways[int(at)]: int(count) for at, count in pairs}
        self.parent, self._costs = parent, dict[str, float]()
        self.branches = [(fact, Branch(each, ways, self)) for fact, each in stored.items() if fact]
        self.rest = self
        if self.branches:  # its own counts are those that no fact claims
            self.rest = Branch(stored[""], ways, self)
            self.counts = sum((Counter(each.counts) for _, each in self.branches), Counter(self.counts))
        self.total = sum(self.counts.values())

    def _chance(self, way: str) -> float:
        wider = self.parent._chance(way) if self.parent else _UNSEEN
        return (self.counts.get(way, 0) + _LEANING * wider) / (self.total + _LEANING)

    def cost(self, way: str) -> float:
        if way not in self._costs:
            self._costs[way] = -math.log(max(self._chance(way), _LEAST)) if self.total or self.parent else 1.0
        return self._costs[way]


class Weights:
    def __init__(self, text: str = "{}") -> None:
        """`text` is what `Tally.as_text` gave."""
        self._stored: dict[str, tuple[list[str], Any]] = json.loads(text)
        self._roots: dict[str, Branch] = {}

    def root(self, decision: str) -> Branch:
        if decision not in self._roots:
            ways, stored = self._stored.get(decision, ([], ""))
            self._roots[decision] = Branch(stored, ways, None)
        return self._roots[decision]

    def branch(self, decision: str, situation: Situation) -> Branch:
        branch = self.root(decision)
        while branch.branches:
            for fact, inner in branch.branches:
                if fact in situation:
                    branch = inner
                    break
            else:
                return branch.rest
        return branch

    def cost(self, decision: str, way: str, situation: Situation = frozenset()) -> float:
        return self.branch(decision, situation).cost(way)

    def count(self, decision: str, way: str) -> int:
        return self.root(decision).counts.get(way, 0)


class Tally:
    def __init__(self) -> None:
        self._counts: dict[str, Counter[tuple[str, Situation]]] = defaultdict(Counter)

    def add(self, decision: str, way: str, situation: Situation = frozenset()) -> None:
        self._counts[decision][way, situation] += 1

    def as_text(self, fewest: Mapping[str, int] = {}) -> str:
        """JSON, a decision a line. For some decisions, `fewest` is how often a way must be taken to count."""
        lines = []
        for decision, counts in sorted(self._counts.items()):
            sorter = _Sorter({key: n for key, n in counts.items() if n >= fewest.get(decision, 0)})
            stored = [list(sorter.ways), sorter.branch(sum(sorter.ways.values()), sorted(sorter.facts))]
            lines.append(json.dumps({decision: stored}, ensure_ascii=False, separators=(",", ":"))[1:-1])
        return "{\n" + ",\n".join(lines) + "\n}\n"


class _Sorter:
    """Grows the tree of one decision. A set of the times that it was taken is bits."""

    def __init__(self, counts: Mapping[tuple[str, Situation], int]) -> None:
        self.ways = dict.fromkeys(sorted({way for way, _ in counts}), 0)
        self.facts: dict[str, int] = {}
        spans: dict[str, list[tuple[int, int]]] = defaultdict(list)
        size = 0
        for (way, situation), count in sorted(counts.items(), key=lambda each: each[0][0]):
            count = round(count**_DAMPING) if situation else count
            self.ways[way] |= (1 << count) - 1 << size
            for fact in situation if len(self.ways) > 1 else ():
                spans[fact].append((size, count))
            size += count
        for fact, own in spans.items():
            if len(own) >= _FEWEST_IN_A_BRANCH or own[0][1] >= _FEWEST_IN_A_BRANCH:
                digits = bytearray(b"0" * size)
                for start, count in own:
                    digits[start : start + count] = b"1" * count
                self.facts[fact] = int(digits[::-1], 2)

    def branch(self, times: int, facts: list[str]) -> Any:
        branches = {}
        counts = self._counts(times)
        queue = [
            (-gain, fact) for fact in facts if len(counts) > 1 and (gain := self._gain(times, counts, fact))
        ]
        facts = [fact for _, fact in queue]
        heapq.heapify(queue)
        while queue and len(counts) > 1:
            _, fact = heapq.heappop(queue)
            gain = self._gain(times, counts, fact)
            if queue and gain < -queue[0][0]:  # an earlier branch has taken some of what it told
                heapq.heappush(queue, (-gain, fact))
            elif gain < _WORTH_A_BRANCH:
                if all(self._gain(times, counts, each) < _WORTH_A_BRANCH for each in facts):
                    break
                queue = sorted((-self._gain(times, counts, each), each) for each in facts)
            else:
                branches[fact] = self.branch(times & self.facts[fact], facts)
                times &= ~self.facts[fact]
                counts = self._counts(times)
        numbers = {way: at for at, way in enumerate(self.ways)}
        own = " ".join(f"{numbers[way]}:{count}" for way, count in counts.items())
        return {"": own, **branches} if branches else own

    def _counts(self, times: int) -> dict[str, int]:
        return {way: count for way, own in self.ways.items() if (count := (times & own).bit_count())}

    def _gain(self, times: int, counts: dict[str, int], fact: str) -> float:
        """What it saves to tell the times when a fact holds from the others."""
        holding = times & self.facts[fact]
        size, total = holding.bit_count(), sum(counts.values())
        if not _FEWEST_IN_A_BRANCH <= size < total:
            return 0.0
        gain = _n_log_n(total) - _n_log_n(size) - _n_log_n(total - size)
        for way, count in counts.items():
            if own := (holding & self.ways[way]).bit_count():
                # Each way that the branch must count again is a price.
                gain += _n_log_n(own) + _n_log_n(count - own) - _n_log_n(count) - 0.5
        return max(gain, 0.01)


def _n_log_n(count: int) -> float:
    return count * math.log(count) if count else 0.0
