"""Gives every face that has a passage a copy of its rows, with ids that go on from the face before."""

from pathlib import Path

import polars as pl
import pyarrow as pa
from pyarrow import compute, parquet

from cardlex.build.annotate.batches import PASSAGE_TABLES
from cardlex.build.annotate.cache import Cache
from cardlex.tables.rows.records import FACE_COLUMNS
from cardlex.tables.table import ROW_GROUP, Table


class Copier:
    def __init__(self, cache: Cache, uses: pl.DataFrame, out_dir: Path) -> None:
        """`uses` has a row for each use of a passage, in order, with the columns of its face."""
        self._cache, self._out_dir = cache, out_dir
        self._places = {
            each.name: _places(cache.rows(each.name, ["passage"]), uses) for each in PASSAGE_TABLES
        }
        first_ids = (places["first_id"].alias(f"first_{name}") for name, places in self._places.items())
        self._uses = uses.with_columns(first_ids).rechunk().to_arrow()

    def write(self, table: Table) -> None:
        rows = self._cache.read(table.name).combine_chunks()
        pa.default_memory_pool().release_unused()  # the chunks
        pairs = (
            self._places[table.name]
            .with_row_index("use")
            .filter(pl.col("size") > 0)
            .select("use", row=pl.int_ranges("start", pl.col("start") + pl.col("size")))
            .explode("row")
        )
        with parquet.ParquetWriter(
            self._out_dir / f"{table.name}.parquet",
            self._copies(table, rows, pairs.clear()).schema,
            compression="zstd",
            compression_level=1,
            write_statistics=False,
            use_dictionary=[each.name for each in table.columns if each.type == "VARCHAR"],
        ) as file:
            for group in pairs.iter_slices(ROW_GROUP):
                file.write_table(self._copies(table, rows, group))

    def _copies(self, table: Table, rows: pa.Table, pairs: pl.DataFrame) -> pa.Table:
        uses, use, row = self._uses, pairs["use"].to_arrow(), pairs["row"].to_arrow()
        columns = {}
        for column in table.columns:
            value = (
                uses[column.name].take(use) if column.name in FACE_COLUMNS else rows[column.name].take(row)
            )
            if column.type == "BIGINT":
                parent = column.references.partition(".")[0] if column.references else table.name
                value = compute.add(value, uses[f"first_{parent}"].take(use))
            elif column.name == "line_no":
                value = compute.add(value, uses["first_line_no"].take(use))
            columns[column.name] = value
        return pa.table(columns)


def _places(rows: pl.DataFrame, uses: pl.DataFrame) -> pl.DataFrame:
    """For each use: where its passage's rows are, and its first id."""
    runs = rows.select(pl.col("passage").rle()).unnest("passage").select(size="len", passage="value")
    size = pl.col("size").fill_null(0).cast(pl.Int64)
    runs = runs.with_columns(start=size.cum_sum() - size)
    places = uses.select("passage").join(runs, "passage", "left", maintain_order="left")
    return places.select("start", size=size, first_id=size.cum_sum() - size + 1)
