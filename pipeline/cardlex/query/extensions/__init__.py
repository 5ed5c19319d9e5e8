"""Adds what searches need to a new database: the catalog, functions, lists, predicates and the user's SQL."""

from duckdb import DuckDBPyConnection

from cardlex.common.resources import SQL_DIR


def load_catalog(connection: DuckDBPyConnection) -> None:
    """Fills the tables of sql/tables/. As views, they would take longer than the rest of a search."""
    for path in sorted(SQL_DIR.glob("tables/*.sql")):
        connection.execute(f"insert into {path.stem} by name\n{path.read_text(encoding='utf-8')}")
