"""How a table is declared. Parquet schemas, SQL comments, load checks and the docs all come from this."""

from dataclasses import dataclass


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
