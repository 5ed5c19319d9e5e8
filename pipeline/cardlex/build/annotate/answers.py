"""Keeps small results that take a parse to find, from one run to the next."""

from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from cardlex.common.fingerprint import fingerprint

T = TypeVar("T")


class Answers(Generic[T]):
    """A question is anything whose `repr` has all that the answer depends on, besides grammar and code."""

    def __init__(self, path: Path, kind: type[T]) -> None:
        """`path` is in the folder of a `Cache`, which is named for the grammar and the code."""
        self._path = path
        self._earlier: dict[str, T] = {}
        self._asked: dict[str, T] = {}
        with suppress(OSError, UnicodeError, msgspec.DecodeError):
            self._earlier = msgspec.json.decode(path.read_bytes(), type=dict[str, kind])  # type: ignore[valid-type]

    def get(self, question: object) -> T | None:
        key = fingerprint(ascii(question))
        if key in self._earlier:
            return self._asked.setdefault(key, self._earlier[key])
        return self._asked.get(key)

    def put(self, question: object, answer: T) -> T:
        self._asked[fingerprint(ascii(question))] = answer
        return answer

    def keep(self) -> None:
        """Only those of this run, so that the file does not grow."""
        if self._asked != self._earlier:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            unfinished = self._path.with_suffix(".tmp")
            unfinished.write_bytes(msgspec.json.encode(self._asked))
            unfinished.replace(self._path)
