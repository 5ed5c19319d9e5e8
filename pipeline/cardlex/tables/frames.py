"""Declared tables as polars schemas."""

import polars as pl

from cardlex.tables.table import Table

_TYPES: dict[str, pl.DataType] = {
    "VARCHAR": pl.String(),
    "VARCHAR COLLATE NOCASE": pl.String(),
    "JSON": pl.String(),
    "INTEGER": pl.Int32(),
    "BIGINT": pl.Int64(),
    "DOUBLE": pl.Float64(),
    "BOOLEAN": pl.Boolean(),
    "DATE": pl.Date(),
    "TIMESTAMP": pl.Datetime("us"),
    "VARCHAR[]": pl.List(pl.String()),
}


def polars_schema(table: Table) -> pl.Schema:
    return pl.Schema({column.name: _TYPES[column.type] for column in table.columns})
