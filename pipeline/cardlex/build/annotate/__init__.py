"""The annotate stage: faces in, the tables of tables/annotations.py out."""

from collections.abc import Callable
from pathlib import Path


def annotate(source_dir: Path, out_dir: Path, cache_dir: Path, progress: Callable[[int, int], None]) -> None:
    # Workers import this package too, and should not pay for polars.
    from cardlex.build.annotate.built_grammar import BuiltGrammar
    from cardlex.build.annotate.stage import run
    from cardlex.syntax.grammar import load_grammar

    run(source_dir, out_dir, cache_dir, progress)
    BuiltGrammar.of(load_grammar()).write(out_dir)
