"""Keeps the rows of parsed passages between runs, while the linked grammar and the code stay the same."""

import shutil
import uuid
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from cardlex.build.annotate.workers import PASSAGE_TABLES
from cardlex.common.fingerprint import code_of, fingerprint
from cardlex.syntax.grammar import load_grammar

Frames = dict[str, pl.DataFrame]

_MOST_PARTS = 10


class Cache:
    """A folder of parts. A run adds one for its new text, and now and then puts one in place of them all."""

    def __init__(self, cache_dir: Path) -> None:
        key = fingerprint(load_grammar().fingerprint, *code_of("build.annotate"))
        self._root, self._folder = cache_dir, cache_dir / key
        try:
            self.parts = [_read(part) for part in self._folder.glob("part-*")]
        except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException):
            self.parts = []  # it can always be made again

    def keep(self, new: Frames, everything: Frames, in_use: Iterable[int]) -> None:
        starts_again = not 0 < len(self.parts) < _MOST_PARTS
        shutil.rmtree(self._root if starts_again else self._root / "partial", ignore_errors=True)
        partial = self._root / "partial"
        partial.mkdir(parents=True)
        if starts_again:
            is_used = pl.col("passage").is_in(pl.Series(list(in_use), dtype=pl.Int64).implode())
            new = {name: frame.filter(is_used) for name, frame in everything.items()}
        for name, frame in new.items():
            frame.write_parquet(partial / f"{name}.parquet", compression="lz4", statistics=False)
        self._folder.mkdir(exist_ok=True)
        partial.rename(self._folder / f"part-{uuid.uuid4().hex}")  # in one step, so that its tables agree


def _read(part: Path) -> Frames:
    return {
        table.name: pl.read_parquet(part / f"{table.name}.parquet", glob=False) for table in PASSAGE_TABLES
    }
