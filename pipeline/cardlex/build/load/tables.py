"""Declared tables in DuckDB."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from duckdb import DuckDBPyConnection

from cardlex.common.database import quote_name, quote_text, read_parquet
from cardlex.query.extensions.names import NO_CLASHES, Names
from cardlex.tables.table import Column, Table


def create_tables(connection: DuckDBPyConnection, tables: Iterable[Table], names: Names = NO_CLASHES) -> None:
    """They have no indexes: checks.py sees to their keys."""
    statements = (
        f"create table {names.path(table.name)} ({', '.join(map(_definition, table.columns))});"
        for table in tables
    )
    connection.execute(f"begin; {''.join(statements)} commit")


def describe_tables(connection: DuckDBPyConnection, tables: Iterable[Table], names: Names) -> None:
    comments = (comment for table in tables for comment in _comments(table, names.path(table.name)))
    connection.execute(f"begin; {''.join(comments)} commit")


def fill_table(connection: DuckDBPyConnection, table: Table, parquet_file: Path) -> None:
    # The file of an older version may lack columns, or have some that are gone.
    declared = ", ".join(quote_text(column.name) for column in table.columns)
    shared = f"columns(lambda name: name in [{declared}])"
    connection.execute(f"insert into {table.name} by name select {shared} from {read_parquet(parquet_file)}")


def _definition(column: Column) -> str:
    # Too few trees are alike for a dictionary to pay, and DuckDB would build one to find that out.
    compression = " using compression uncompressed" if column.type == "JSON" else ""
    return f"{quote_name(column.name)} {column.type}{compression}"


def _comments(table: Table, path: str) -> Iterator[str]:
    yield f"comment on table {path} is {quote_text(table.description)};"
    for column in table.columns:
        yield f"comment on column {path}.{quote_name(column.name)} is {quote_text(column.description)};"
