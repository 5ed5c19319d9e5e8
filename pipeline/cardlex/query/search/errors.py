"""The errors that point into a query."""

import unicodedata

from cardlex.common.errors import CardlexError
from cardlex.common.terminal import printable

_CONTEXT = 60  # characters shown on each side of a mistake


class BadValueError(Exception):
    """The compiler points it at the term that has the value."""


class QueryError(CardlexError):
    """A query that cannot be run. `query[start:end]` is the place."""

    def __init__(self, problem: str, query: str, start: int, end: int) -> None:
        super().__init__(problem, query, start, end)
        self.problem, self.query, self.start, self.end = problem, query, start, end

    def __str__(self) -> str:
        end = min(self.end, self.start + _CONTEXT)
        before = ("…" if self.start > _CONTEXT else "") + self.query[: self.start][-_CONTEXT:]
        after = self.query[end : end + _CONTEXT] + ("…" if len(self.query) > end + _CONTEXT else "")
        before, place, after = map(_on_one_line, (before, self.query[self.start : end], after))
        caret = " " * _width(before) + "^" * max(_width(place), 1)
        return f"{self.problem}\n  {before}{place}{after}\n  {caret}"


def _on_one_line(text: str) -> str:
    text = "".join(" " if character.isspace() else character for character in text)
    return printable(text).encode(errors="backslashreplace").decode()


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))
