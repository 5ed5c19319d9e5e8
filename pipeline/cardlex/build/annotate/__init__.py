"""The annotate stage: faces in, the tables of tables/annotations.py out.

Workers import this package too, and should not pay for polars, so it imports its modules late.
"""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardlex.build.annotate.workers import Workers


def annotate(
    source_dir: Path,
    out_dir: Path,
    cache_dir: Path,
    progress: Callable[[int, int], None],
    workers: "Workers | None" = None,
) -> None:
    """`workers` are those that `get_ready` gave. They are closed."""
    import pyarrow as pa

    from cardlex.build.annotate.built_grammar import BuiltGrammar
    from cardlex.build.annotate.stage import run
    from cardlex.build.annotate.workers import Workers
    from cardlex.syntax.grammar import load_grammar

    with closing(workers or Workers()) as workers:
        run(source_dir, out_dir, cache_dir, progress, workers)
    BuiltGrammar.of(load_grammar()).write(out_dir)
    pa.default_memory_pool().release_unused()  # DuckDB, which comes next, cannot use what was freed here


def get_ready(cache_dir: Path) -> "Workers":
    """Do what can be done before there are any faces, for a source that has many."""
    from cardlex.build.annotate import stage  # noqa: F401 (importing it is part of the work)
    from cardlex.build.annotate.cache import Cache
    from cardlex.build.annotate.workers import Workers, warm_up

    workers = Workers()
    if not (Cache(cache_dir).is_empty and workers.start()):
        warm_up()
    return workers
