"""How often a corpus takes each way at each decision, as costs.

A situation is a tuple of ever narrower circumstances. What is known of a narrow one leans on the wider ones,
so a decision or a way that has no counts, as after an edit of the grammar, is merely taken to be rare.
"""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

Situation = tuple[str, ...]
_Counts = Mapping[str, int]

_UNSEEN = 0.002  # the chance of a way that has no counts
_LEANING = 4  # how many counts the wider circumstance is worth
_WORTH_KEEPING = 12.0  # what a circumstance must save over all its counts, in the units of a cost


def _chance(way: str, chain: list[_Counts]) -> float:
    chance = _UNSEEN
    for counts in chain:
        chance = (counts.get(way, 0) + _LEANING * chance) / (counts[""] + _LEANING)
    return chance


def _circumstances(situation: Situation) -> Iterator[str]:
    return ("|".join(situation[:length]) for length in range(len(situation) + 1))


class Weights:
    def __init__(self, text: str = "{}") -> None:
        """`text` is what `Tally.as_text` gave."""
        self._stored: dict[str, tuple[list[str], dict[str, str]]] = json.loads(text)
        self._counts: dict[tuple[str, str], _Counts | None] = {}

    def cost(self, decision: str, way: str, situation: Situation = ()) -> float:
        chain = [counts for each in _circumstances(situation) if (counts := self.counts(decision, each))]
        return -math.log(_chance(f"={way}", chain)) if chain else 1.0

    def count(self, decision: str, way: str) -> int:
        return (self.counts(decision, "") or {}).get(f"={way}", 0)

    def counts(self, decision: str, circumstance: str) -> _Counts | None:
        """By "=way", with their sum under ""."""
        key = (decision, circumstance)
        if key not in self._counts:
            ways, stored = self._stored.get(decision, ([], {}))
            pairs = (each.split(":") for each in stored.get(circumstance, "").split())
            counts = {f"={ways[int(at)]}": int(count) for at, count in pairs}
            self._counts[key] = counts | {"": sum(counts.values())} if counts else None
        return self._counts[key]


class Tally:
    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str, Situation]] = Counter()

    def add(self, decision: str, way: str, situation: Situation = ()) -> None:
        self._counts[decision, way, situation] += 1

    def as_text(self, fewest: Mapping[str, int] = {}) -> str:
        """JSON, a decision a line. For some decisions, `fewest` is how often a way must be taken to count."""
        decisions: dict[str, dict[Situation, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        for (decision, way, situation), count in self._counts.items():
            for length in range(len(situation) + 1) if count >= fewest.get(decision, 0) else ():
                decisions[decision][situation[:length]].update({f"={way}": count, "": count})
        lines = [
            f"{json.dumps(decision, ensure_ascii=False)}:{_stored(decisions[decision])}"
            for decision in sorted(decisions)
        ]
        return "{\n" + ",\n".join(lines) + "\n}\n"


def _stored(situations: dict[Situation, Counter[str]]) -> str:
    """Without the circumstances that say little more than the wider ones."""
    kept: dict[Situation, _Counts] = {}
    for situation in sorted(situations):
        counts = situations[situation]
        wider = [kept[situation[:length]] for length in range(len(situation)) if situation[:length] in kept]
        saved = sum(
            count * math.log(_chance(way, [*wider, counts]) / _chance(way, wider))
            for way, count in counts.items()
            if way
        )
        if not situation or saved > _WORTH_KEEPING:
            kept[situation] = counts
    ways = {way: at for at, way in enumerate(sorted(set(kept[()]) - {""}))}
    stored = {
        "|".join(situation): " ".join(f"{ways[way]}:{counts[way]}" for way in sorted(counts) if way)
        for situation, counts in kept.items()
    }
    return json.dumps([[way[1:] for way in ways], stored], ensure_ascii=False, separators=(",", ":"))
