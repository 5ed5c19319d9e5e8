"""Adds what searches need to a new database: the catalog, functions, lists, predicates and the user's SQL."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from cardlex.common.resources import SQL_DIR
from cardlex.query.extensions.functions import load_functions
from cardlex.query.extensions.lists import load_lists
from cardlex.query.extensions.names import Names
from cardlex.query.extensions.predicates import load_shipped_predicates


def fill_tables(connection: DuckDBPyConnection, lists_dir: Path, names: Names) -> list[str]:
    """Fills the empty EXTENSION_TABLES. A bad list of the user's is left out, with one of the warnings."""
    # These are tables, not views, because working them out would take longer than the rest of a search.
    for path in sorted(SQL_DIR.glob("tables/*.sql")):
        connection.execute(f"insert into {path.stem} by name\n{path.read_text(encoding='utf-8')}")
    load_functions(connection)
    load_shipped_predicates(connection, names)
    return load_lists(connection, lists_dir)
