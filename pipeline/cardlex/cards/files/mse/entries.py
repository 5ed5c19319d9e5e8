"""The files of a Magic Set Editor set, a zip or a folder, as one run of keys and values."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from cardlex.cards.files.cards import Place, Problem
from cardlex.cards.files.folders import Opener
from cardlex.common.decoding import MAX_BYTES, decode, split_lines, too_large

MAX_INCLUDE_DEPTH = 20


@dataclass
class Entry:
    """`key: value`, and the deeper lines under it."""

    key: str
    place: Place
    # Each line of the value, with spaces for its key and indent so that columns hold.
    lines: list[tuple[Place, str]] = field(default_factory=list)
    fields: list["Entry"] = field(default_factory=list)

    @property
    def value(self) -> str:
        return " ".join(text.strip() for _, text in self.lines).strip()

    @property
    def options(self) -> dict[str, str]:
        """The value, where it is itself made of keys and values, as a card's styling is."""
        pairs = (text.partition(":") for _, text in self.lines)
        return {_key(key): value.strip() for key, _, value in pairs}


def _key(text: str) -> str:
    return "_".join(text.lower().split())


class SetReader:
    """Reads two levels of keys, which is all that cards have. Anything deeper is a value."""

    def __init__(self, opener: Opener) -> None:
        self.entries: list[Entry] = []
        self.problems: list[Problem] = []
        self._opener = opener
        self._seen: set[str] = set()
        self._bytes = 0

    def read(self, name: str, shown: str, content: bytes, level: int = 0, depth: int = 0) -> None:
        self._seen.add(name)
        self._bytes += len(content)
        if self._bytes > MAX_BYTES:
            raise too_large(f"The set that includes {shown}")
        lines = split_lines(decode(content, shown), shown)
        indent = _indent_unit(lines)
        for number, line in enumerate(lines, 1):
            line = line.replace("\ufeff", "")
            if not line.strip():
                continue
            place = Place(shown, number)
            deeper = level + (2 if line.startswith(indent * 2) else line[0].isspace())
            if deeper > 1 and self.entries and self.entries[-1].fields:
                self.entries[-1].fields[-1].lines.append((place, line))
            elif not line.lstrip().startswith("#"):
                self._read_key(line, place, min(deeper, 1), depth)

    def _read_key(self, line: str, place: Place, level: int, depth: int) -> None:
        key, colon, value = line.partition(":")
        entry = Entry(_key(key), place, [(place, " " * len(key + colon) + value)])
        if not colon:
            self.problems.append(
                Problem(place, f'a line needs the form "key: value", not "{key.strip()[:60]}"')
            )
        elif entry.key == "include_file":
            self._include(entry, level, depth)
        elif level and self.entries:
            self.entries[-1].fields.append(entry)
        else:
            self.entries.append(entry)

    def _include(self, entry: Entry, level: int, depth: int) -> None:
        path = PurePosixPath(entry.value.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or re.match("[A-Za-z]:", entry.value):
            fault = "is outside the set"
        elif str(path) in self._seen:
            fault = "is already included, and includes may not loop or repeat"
        elif depth >= MAX_INCLUDE_DEPTH:
            fault = f"is nested too deeply: the limit is {MAX_INCLUDE_DEPTH} includes"
        elif opened := self._opener(str(path)):
            self.read(str(path), *opened, level, depth + 1)
            return
        else:
            fault = "is not a file inside the set"
        self.problems.append(Problem(entry.place, f'include_file "{entry.value[:200]}" {fault}'))


def _indent_unit(lines: list[str]) -> str:
    """A tab, unless an editor has turned the tabs into spaces."""
    if any(line.startswith("\t") and line.strip() for line in lines):
        return "\t"
    widths = (len(line) - len(line.lstrip(" ")) for line in lines if line.strip()[:1] not in ("", "#"))
    return " " * min(filter(None, widths), default=8)
