"""The lines of a face that one wording stands for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardlex.meaning.passes import Line

_MODES = ("mode", "result")


class Said(NamedTuple):
    """An understood line, with any modes below it."""

    first: int
    after: int
    meaning: str
    headings: tuple[str, ...]  # its ability words and flavour words, which no meaning keeps
    is_keyword: bool


def said_on(lines: Sequence[Line]) -> Iterator[Said]:
    trees = [each.reading.tree.walk()[1:] if each.reading.tree else [] for each in lines]
    for first, line in enumerate(lines):
        if not line.meaning:
            continue
        after = first + 1
        while (
            '"modes"' in line.meaning
            and after < len(lines)
            and trees[after][:1]
            and trees[after][0].type in _MODES
        ):
            after += 1
        nodes = [node for tree in trees[first:after] for node in tree]
        headings = [node.get("name") for node in nodes if node.type in _MODES]
        headings += [node.get(label) for node in nodes for label in ("ability_word", "flavor_word")]
        own = tuple(str(each) for each in headings if each)
        yield Said(first, after, line.meaning, own, line.reading.kind == "keyword")
