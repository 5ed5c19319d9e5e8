"""All the ways to say something, packed, and how to list them from the cheapest."""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Word(NamedTuple):
    text: str  # empty where a node has no words
    rule: str  # whose alternative has the word


Words = tuple[Word, ...]
_Queued = tuple[float, int, tuple[int, ...]]  # cost, edge, and the rank of each of its parts


class Wordings:
    """Each edge is one way: its lowest cost in all, and the parts whose words follow one another."""

    __slots__ = ("_found", "_queue", "_seen", "cost", "edges")

    def __init__(self, cost: float, parts: Sequence["Wordings"] = (), words: Words | None = None) -> None:
        self.cost = cost
        self.edges = [(cost, parts)]
        self._found = None if words is None else [(cost, words)]
        self._queue: list[_Queued] | None = None

    def add(self, cost: float, parts: Sequence["Wordings"]) -> None:
        self.edges.append((cost, parts))
        if cost < self.cost:
            self.cost = cost

    def only_best(self) -> "Wordings":
        return Wordings(self.cost, words=self.best())

    def __iter__(self) -> Iterator[tuple[float, Words]]:
        rank = 0
        while found := self._ranked(rank):
            yield found
            rank += 1

    def best(self) -> Words:
        if self._found is None:
            parts = next(parts for cost, parts in self.edges if cost == self.cost)
            self._found = [(self.cost, tuple(word for part in parts for word in part.best()))]
        return self._found[0][1]

    def _ranked(self, rank: int) -> tuple[float, Words] | None:
        """The lazy k-best search of Huang and Chiang (2005), without wordings that repeat an earlier one."""
        best = self.best()
        assert self._found is not None
        if rank < len(self._found):
            return self._found[rank]
        if self._queue is None:
            if len(self.edges) == 1 and not self.edges[0][1]:
                return None
            self._queue = [(cost, at, (0,) * len(parts)) for at, (cost, parts) in enumerate(self.edges)]
            heapq.heapify(self._queue)
            self._seen = {tuple(word.text for word in best)}
        while self._queue and rank >= len(self._found):
            cost, edge, ranks = heapq.heappop(self._queue)
            parts = self.edges[edge][1]
            current = [part._ranked(at) or (0.0, ()) for part, at in zip(parts, ranks, strict=True)]
            words = tuple(word for _, own in current for word in own)
            if (texts := tuple(word.text for word in words)) not in self._seen:
                self._seen.add(texts)
                self._found.append((cost, words))
            for at, part in enumerate(parts):
                if following := part._ranked(ranks[at] + 1):
                    later = (*ranks[:at], ranks[at] + 1, *ranks[at + 1 :])
                    heapq.heappush(self._queue, (cost + following[0] - current[at][0], edge, later))
                if ranks[at]:  # so that each set of ranks is reached in one way only
                    break
        return self._found[rank] if rank < len(self._found) else None


def joined(parts: Sequence[Wordings], cost: float = 0.0) -> Wordings:
    return Wordings(cost + sum(part.cost for part in parts), parts)


def any_of(choices: Sequence[Wordings]) -> Wordings:
    whole = Wordings(choices[0].cost, choices[:1])
    for each in choices[1:]:
        whole.add(each.cost, (each,))
    return whole
