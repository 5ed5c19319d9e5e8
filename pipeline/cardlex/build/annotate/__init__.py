"""The annotate stage: faces in, the tables of tables/annotations.py out.

A night with nothing new imports this package too, as workers do. Neither should pay for polars, so it imports
its modules late.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from cardlex.common.fingerprint import code_of, fingerprint


@cache
def code_key() -> str:
    """Changes with any code that the stage runs."""
    return fingerprint(*code_of("build.annotate"))


def annotate(source_dir: Path, out_dir: Path, cache_dir: Path, progress: Callable[[int, int], None]) -> None:
    import pyarrow as pa

    from cardlex.build.annotate.built_grammar import BuiltGrammar
    from cardlex.build.annotate.stage import run
    from cardlex.build.annotate.workers import Workers
    from cardlex.syntax.grammar import load_grammar

    with Workers() as workers:
        run(source_dir, out_dir, cache_dir, progress, workers)
    BuiltGrammar.of(load_grammar()).write(out_dir)
    pa.default_memory_pool().release_unused()  # DuckDB, which comes next, cannot use what was freed here


def get_ready() -> None:
    """Do what can be done before there are any faces."""
    from cardlex.build.annotate import stage  # noqa: F401 (importing it is part of the work)
    from cardlex.build.annotate.workers import warm_up

    warm_up()
