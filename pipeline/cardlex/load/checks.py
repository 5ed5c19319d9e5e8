"""What must hold before a new database replaces the old one."""

from collections.abc import Iterable
from pathlib import Path

import duckdb

from cardlex.database import first_line, quote_name
from cardlex.errors import CardlexError
from cardlex.load.sql_files import SqlFile, opening_comment
from cardlex.schema.table import Table


def check_tables(connection: duckdb.DuckDBPyConnection, tables: Iterable[Table]) -> None:
    for table in tables:
        key = ", ".join(map(quote_name, table.key))
        is_null = " or ".join(f"{quote_name(name)} is null" for name in table.key)
        query = f"select {key} from {table.name} group by all having count(*) > 1 or {is_null}"
        _expect_no_rows(connection, query, f"{table.name} has a repeated or missing key ({key})")
        for column in table.columns:
            if column.references:
                parent, parent_column = column.references.split(".")
                name = f"child.{quote_name(column.name)}"
                query = (
                    f"select {name} from {table.name} as child anti join {parent} as parent "
                    f"on {name} = parent.{quote_name(parent_column)} where {name} is not null"
                )
                _expect_no_rows(
                    connection, query, f"{table.name}.{column.name} is not in {column.references}"
                )


def check_views(connection: duckdb.DuckDBPyConnection, files: Iterable[SqlFile]) -> None:
    for file in files:
        if file.view:
            # A view's key may be NULL, as in a total.
            rows = (
                f"{file.key} from {file.view} group by {file.key}"
                if file.key
                else f"count(*) from {file.view}"
            )
            problem = f"{file.place}: more than one row has the same key ({file.key or 'none'})"
            _expect_no_rows(connection, f"select {rows} having count(*) > 1", problem)


def run_check_files(connection: duckdb.DuckDBPyConnection, folder: Path) -> None:
    """Each file selects the rows that break the rule in its opening comment."""
    for path in sorted(folder.glob("*.sql")):
        query = path.read_text(encoding="utf-8-sig")
        _expect_no_rows(connection, query, f"sql/checks/{path.name}: {' '.join(opening_comment(query))}")


def _expect_no_rows(connection: duckdb.DuckDBPyConnection, query: str, problem: str) -> None:
    try:
        row = connection.execute(query).fetchone()
    except (duckdb.ProgrammingError, duckdb.DataError) as error:
        raise CardlexError(f"A check could not run: {problem}: {first_line(error)}") from error
    if row:
        raise CardlexError(f"A check failed: {problem.rstrip('.')}; see {', '.join(map(repr, row))}.")
