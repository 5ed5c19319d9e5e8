"""Parses the texts of definitions and tokens, and keeps their rows between runs."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import polars as pl

from cardlex.build.annotate.cache import Cache, Frames
from cardlex.build.annotate.workers import Job, parse_batch, passage_key
from cardlex.syntax.context import Context
from cardlex.syntax.learnt import LearntWord


class Reader:
    def __init__(self, cache_dir: Path, subtypes: Sequence[str], words: Sequence[LearntWord]) -> None:
        """`subtypes` and `words` are those that the lexicon lacks."""
        self._cache = Cache(cache_dir)
        self._subtypes, self._words = tuple(subtypes), tuple(words)
        self._new = [_frames([])]
        self._used: set[int] = set()
        self.frames = _joined([*self._cache.parts, *self._new])

    def read(self, texts: Iterable[tuple[list[list[str]], Context]]) -> list[int]:
        """Adds the rows of each run of passages to `frames`, and gives their keys."""
        jobs = []
        for passages, context in texts:
            lines = [line for passage in passages for line in passage]
            context = context._replace(subtypes=self._subtypes, words=self._words).narrowed("\n".join(lines))
            jobs.append(Job(passage_key(lines, context), passages, context))
        known = set(self.frames["lines"]["passage"])
        if unknown := {job.key: job for job in jobs if job.passages and job.key not in known}:
            self._new.append(_frames(list(unknown.values())))
            self.frames = _joined([self.frames, self._new[-1]])
        self._used.update(job.key for job in jobs)
        return [job.key for job in jobs]

    def keep(self) -> None:
        if len(self._new) > 1:
            self._cache.keep(_joined(self._new), self.frames, self._used)


def _frames(jobs: list[Job]) -> Frames:
    return {name: pl.DataFrame(table) for name, table in parse_batch(jobs).items()}


def _joined(parts: list[Frames]) -> Frames:
    return {name: pl.concat([part[name] for part in parts]) for name in parts[0]}
