"""Parses the texts of definitions and tokens, and keeps their rows between runs."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import polars as pl

from cardlex.build.annotate.batches import Job, passage_key
from cardlex.build.annotate.cache import Cache
from cardlex.build.annotate.packing import Packed, unpack
from cardlex.build.annotate.workers import Workers
from cardlex.common.fingerprint import fingerprint
from cardlex.syntax.context import Context
from cardlex.syntax.learnt import LearntWord
from cardlex.tables.implied import IMPLIED

_TABLES = ("lines", *IMPLIED)


class Reader:
    def __init__(
        self, cache_dir: Path, subtypes: Sequence[str], words: Sequence[LearntWord], workers: Workers
    ) -> None:
        """`subtypes` and `words` are those that the lexicon lacks."""
        self._cache, self._workers = Cache(cache_dir), workers
        self._subtypes, self._words = tuple(subtypes), tuple(words)
        self._new: list[Packed] = []
        self._used: set[int] = set()
        self.folder = self._cache.folder
        self.key = fingerprint(ascii((subtypes, words)))  # all that a parse depends on besides its text
        self.frames = {name: self._cache.rows(name) for name in _TABLES}
        self._known = set(self.frames["lines"]["passage"])

    def read(self, texts: Iterable[tuple[list[list[str]], Context]]) -> list[int]:
        """Adds the rows of each run of passages to `frames`, and gives their keys."""
        jobs = []
        for passages, context in texts:
            lines = [line for passage in passages for line in passage]
            context = context._replace(subtypes=self._subtypes, words=self._words).narrowed("\n".join(lines))
            jobs.append(Job(passage_key(lines, context), passages, context))
        unknown = {job.key: job for job in jobs if job.passages and job.key not in self._known}
        for _, tables in self._workers.parse(list(unknown.values())) if unknown else ():
            self._new.append(tables)
            for name in _TABLES:
                self.frames[name] = pl.concat([self.frames[name], pl.DataFrame(unpack(tables[name]))])
        self._known.update(unknown)
        self._used.update(job.key for job in jobs)
        return [job.key for job in jobs]

    def still_has(self, key: int) -> bool:
        """Whether `frames` has the rows of a passage that an earlier run read. If so, they are kept."""
        self._used.add(key)
        return key in self._known

    def keep(self) -> None:
        if self._new:
            with self._cache.adding(pl.Series(list(self._used), dtype=pl.Int64)) as add:
                for tables in self._new:
                    add(tables)
