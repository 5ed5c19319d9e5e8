"""Declared tables in DuckDB."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from cardlex.common.database import quote_name, quote_text, read_parquet
from cardlex.query.extensions.names import NO_CLASHES, Names
from cardlex.tables.table import Table


def load_table(
    connection: DuckDBPyConnection, table: Table, parquet_file: Path | None, names: Names = NO_CLASHES
) -> None:
    """Create and describe the table, with the file's rows. It has no index: checks.py sees to its key."""
    path = names.path(table.name)
    columns = ", ".join(f"{quote_name(column.name)} {column.type}" for column in table.columns)
    statements = [
        f"create table {path} ({columns})",
        f"comment on table {path} is {quote_text(table.description)}",
        *(
            f"comment on column {path}.{quote_name(column.name)} is {quote_text(column.description)}"
            for column in table.columns
        ),
    ]
    connection.execute(f"begin; {'; '.join(statements)}; commit")
    if parquet_file:
        # The file of an older version may lack columns, or have some that are gone.
        declared = ", ".join(quote_text(column.name) for column in table.columns)
        shared = f"columns(lambda name: name in [{declared}])"
        connection.execute(f"insert into {path} by name select {shared} from {read_parquet(parquet_file)}")
