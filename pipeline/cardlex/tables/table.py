"""How a table is declared. Parquet schemas, SQL comments, load checks and the docs all come from this."""

from dataclasses import dataclass

ROW_GROUP = 16_384  # in Parquet and in DuckDB: whoever writes or reads a table holds a whole group at once


@dataclass(frozen=True)
class Column:
    name: str
    type: str  # as DuckDB spells it: VARCHAR, INTEGER, BIGINT, DOUBLE, BOOLEAN, DATE, JSON, VARCHAR[]
    description: str
    references: str | None = None  # "table.column"


@dataclass(frozen=True)
class Table:
    name: str
    description: str
    key: tuple[str, ...]
    columns: tuple[Column, ...]
