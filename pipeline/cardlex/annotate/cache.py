"""Keeps the rows of parsed passages between runs, for as long as the grammar and the code stay the same."""

import shutil
from pathlib import Path

import polars as pl

from cardlex.annotate.workers import PASSAGE_TABLES
from cardlex.oracle.grammar import reader_hash

Frames = dict[str, pl.DataFrame]


def read_cache(cache_dir: Path) -> Frames:
    """Empty if there is no cache, or it is damaged: it can always be made again."""
    folder = cache_dir / reader_hash()[:16]
    try:
        return {
            table.name: pl.read_parquet(folder / f"{table.name}.parquet", glob=False)
            for table in PASSAGE_TABLES
        }
    except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException):
        return {}


def write_cache(cache_dir: Path, frames: Frames) -> None:
    shutil.rmtree(cache_dir, ignore_errors=True)
    partial = cache_dir / "partial"
    partial.mkdir(parents=True)
    for name, frame in frames.items():
        frame.write_parquet(partial / f"{name}.parquet", compression="lz4", statistics=False)
    partial.rename(cache_dir / reader_hash()[:16])  # in one step, so that its tables always agree
