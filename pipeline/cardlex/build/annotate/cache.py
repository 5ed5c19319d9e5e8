"""Keeps the rows of parsed passages between runs, while the linked grammar and the code stay the same."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import polars as pl
import pyarrow as pa

from cardlex.build.annotate import code_key
from cardlex.build.annotate.batches import PASSAGE_TABLES, schema_of
from cardlex.build.annotate.packing import Packed, pack, unpack
from cardlex.common.fingerprint import fingerprint
from cardlex.syntax.grammar import load_grammar

_MOST_PARTS = 10
_SCHEMAS = {table.name: schema_of(table) for table in PASSAGE_TABLES}


class Cache:
    """A folder of parts. A run adds one for its new text, and now and then puts one in place of them all.

    A part has a file for each table. It is named for their hash, so a damaged one is passed over.
    """

    def __init__(self, cache_dir: Path) -> None:
        key = fingerprint(load_grammar().fingerprint, code_key())
        self._root, self.folder = cache_dir, cache_dir / key
        self._parts = [part for part in self.folder.glob("part-*") if part.name == _name_of(part)]

    def passages(self) -> pl.Series:
        return self.rows("lines", ["passage"])["passage"].unique()

    def rows(self, table: str, columns: list[str] | None = None) -> pl.DataFrame:
        """Those of one passage are together, and in order."""
        return pl.DataFrame(self.read(table, columns))

    @contextmanager
    def adding(self, in_use: pl.Series) -> Iterator[Callable[[Packed], None]]:
        """Gives a function that takes the rows of new passages. They go straight to the disk."""
        starts_again = not 0 < len(self._parts) < _MOST_PARTS
        partial = self._root / "partial"
        shutil.rmtree(partial if self._parts else self._root, ignore_errors=True)
        partial.mkdir(parents=True)
        with ExitStack() as files:
            streams = {
                name: files.enter_context((partial / f"{name}.arrows").open("wb")) for name in _SCHEMAS
            }
            for name, stream in streams.items() if starts_again else ():
                rows = self.read(name)
                is_used = pl.Series(rows["passage"]).is_in(in_use.implode())
                stream.write(pack(rows.filter(is_used.to_arrow())))

            def add(packed: Packed) -> None:
                for name, rows in packed.items():
                    streams[name].write(rows)

            yield add
        self._parts = [] if starts_again else self._parts
        for unwanted in set(self.folder.glob("part-*")) - set(self._parts):
            shutil.rmtree(unwanted, ignore_errors=True)
        self.folder.mkdir(exist_ok=True)
        self._parts.append(partial.rename(self.folder / _name_of(partial)))

    def read(self, table: str, columns: list[str] | None = None) -> pa.Table:
        schema = _SCHEMAS[table]
        places = [schema.get_field_index(name) for name in columns or schema.names]
        parts = [unpack((part / f"{table}.arrows").read_bytes(), places) for part in self._parts]
        return pa.concat_tables(parts or [schema.empty_table().select(places)])


def _name_of(part: Path) -> str:
    return f"part-{fingerprint(part)}"
