"""Adds what searches need to a new database: the catalog, lists and predicates, then the user's own."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from cardlex.common.resources import SQL_DIR
from cardlex.query.extensions.lists import load_lists
from cardlex.query.extensions.predicates import load_shipped_predicates
from cardlex.query.extensions.user_sql import load_user_sql


def apply(connection: DuckDBPyConnection, user_dir: Path) -> list[str]:
    """Fills the empty EXTENSION_TABLES. A bad file of the user's is left out, with one of the warnings."""
    # These are tables, not views, because working them out would take longer than the rest of a search.
    for path in sorted(SQL_DIR.glob("tables/*.sql")):
        connection.execute(f"insert into {path.stem} by name\n{path.read_text(encoding='utf-8')}")
    return [
        *load_lists(connection, user_dir / "lists"),
        *load_shipped_predicates(connection),
        *load_user_sql(connection, user_dir / "sql"),
    ]
