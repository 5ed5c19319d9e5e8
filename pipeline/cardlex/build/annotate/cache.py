"""Keeps the rows of parsed passages between runs, while the linked grammar and the code stay the same."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import polars as pl
import pyarrow as pa
from pyarrow import feather

from cardlex.build.annotate.batches import PASSAGE_TABLES, Tables, schema_of
from cardlex.common.fingerprint import code_of, fingerprint
from cardlex.syntax.grammar import load_grammar

_MOST_PARTS = 10


class Cache:
    """A folder of parts. A run adds one for its new text, and now and then puts one in place of them all.

    A part has an Arrow file for each table. It is named for their hash, so a damaged one is passed over.
    """

    def __init__(self, cache_dir: Path) -> None:
        key = fingerprint(load_grammar().fingerprint, *code_of("build.annotate"))
        self._root, self.folder = cache_dir, cache_dir / key
        self._parts = [part for part in self.folder.glob("part-*") if part.name == _name_of(part)]

    @property
    def is_empty(self) -> bool:
        return not self._parts

    def passages(self) -> pl.Series:
        return self.rows("lines", ["passage"])["passage"].unique()

    def rows(self, table: str, columns: list[str] | None = None) -> pl.DataFrame:
        """Those of one passage are together, and in order."""
        return pl.DataFrame(self._read(table, columns))

    @contextmanager
    def adding(self, in_use: pl.Series) -> Iterator[Callable[[Tables], None]]:
        """Gives a function that takes the rows of new passages. They go straight to the disk."""
        starts_again = not 0 < len(self._parts) < _MOST_PARTS
        partial = self._root / "partial"
        shutil.rmtree(partial if self._parts else self._root, ignore_errors=True)
        partial.mkdir(parents=True)
        with ExitStack() as files:
            options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
            writers = {
                table.name: files.enter_context(
                    pa.ipc.new_file(str(partial / f"{table.name}.arrow"), schema_of(table), options=options)
                )
                for table in PASSAGE_TABLES
            }
            for name, writer in writers.items() if starts_again and self._parts else ():
                rows = self._read(name)
                is_used = pl.Series(rows["passage"]).is_in(in_use.implode())
                writer.write_table(rows.filter(is_used.to_arrow()))

            def add(tables: Tables) -> None:
                for name, rows in tables.items():
                    writers[name].write_table(rows)

            yield add
        self._parts = [] if starts_again else self._parts
        for unwanted in set(self.folder.glob("part-*")) - set(self._parts):
            shutil.rmtree(unwanted, ignore_errors=True)
        self.folder.mkdir(exist_ok=True)
        self._parts.append(partial.rename(self.folder / _name_of(partial)))

    def _read(self, table: str, columns: list[str] | None = None) -> pa.Table:
        if parts := [feather.read_table(part / f"{table}.arrow", columns) for part in self._parts]:
            return pa.concat_tables(parts)
        [schema] = (schema_of(each) for each in PASSAGE_TABLES if each.name == table)
        return schema.empty_table().select(columns or schema.names)


def _name_of(part: Path) -> str:
    return f"part-{fingerprint(part)}"
