"""The known spelling that a typist most likely meant."""

import re
from collections.abc import Iterable

_MOST = 5


def near_spellings(word: str, known: Iterable[str]) -> list[str]:
    """Those within one slip of the fingers for every four letters, whatever their case, nearest first."""
    # Imported here, because a command that is typed rightly should not wait for it.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = max(1, len(word) // 4)
    found = process.extract(
        word, list(known), scorer=OSA.distance, processor=str.lower, score_cutoff=slips, limit=None
    )
    # Of equally near spellings, one that starts alike is likelier.
    ranked = sorted((distance, each[:1].lower() != word[:1].lower(), each) for each, distance, _ in found)
    return [each for *_, each in ranked[:_MOST]]


def nearest(word: str, known: Iterable[str]) -> str | None:
    """A near spelling, or else a longer name with a part that starts so: "damage" for deal_damage."""
    # With a wrong letter, a very short word could be anything. It may only lack one.
    names = [name for name in known if len(word) >= 3 or (len(word), len(name)) == (2, 3)]
    if near := near_spellings(word, names):
        return near[0]
    part = re.compile(rf"(?:^|[\W_]){re.escape(word)}", re.IGNORECASE)
    return min(filter(part.search, names), key=lambda name: (len(name), name), default=None)


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence to add to an error, with its leading space."""
    suggestion = nearest(word, known)
    return f" Did you mean {suggestion}?" if suggestion else otherwise and f" {otherwise}"
