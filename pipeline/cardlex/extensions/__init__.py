"""Adds card lists, predicates and saved searches to a new database: those that ship, then the user's."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from cardlex.database import quote_text
from cardlex.extensions.lists import load_lists
from cardlex.extensions.predicates import load_shipped_predicates
from cardlex.extensions.user_sql import load_user_sql

# Nearly every search reads these, and working them out would take longer than the rest of it.
_STORED_VIEWS = ("catalog", "card_names")


def apply(connection: DuckDBPyConnection, user_dir: Path) -> list[str]:
    """Fills the empty EXTENSION_TABLES. A bad file of the user's is left out, with one of the warnings."""
    for view in _STORED_VIEWS:
        _store(connection, view)
    return [
        *load_lists(connection, user_dir / "lists"),
        *load_shipped_predicates(connection),
        *load_user_sql(connection, user_dir / "sql"),
    ]


def _store(connection: DuckDBPyConnection, view: str) -> None:
    query = "select comment from duckdb_views() where schema_name = 'main' and view_name = ?"
    [(comment,)] = connection.execute(query, [view]).fetchall()
    connection.execute(
        f"begin; alter view {view} rename to view_to_store; create table {view} as from view_to_store; "
        f"drop view view_to_store; comment on table {view} is {quote_text(comment)}; commit"
    )
