"""Opening the database, and quoting for the places where SQL takes no parameters."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from cardlex.common.errors import CardlexError

DATABASE_NAME = "cards.duckdb"
OWN_SCHEMA = "cardlex_own"  # exists only if the user has a name of cardlex's: see query/extensions/names.py


def open_database(data_dir: Path, *, for_users_sql: bool = False) -> duckdb.DuckDBPyConnection:
    """A read-only connection to the data folder's database.

    A name that both cardlex and the user have means cardlex's, unless the connection is for the user's SQL.
    """
    path = data_dir.expanduser() / DATABASE_NAME
    if not path.is_file():
        raise CardlexError(
            f"There is no database at {path}. Build one with `cardlex all`, or name another --data-dir."
        )
    try:
        connection = duckdb.connect(path.resolve(), read_only=True)
    except duckdb.Error as error:
        if is_lock_conflict(error):
            raise CardlexError(
                f"{path} is open for writing elsewhere. Close it there, or open it there read-only."
            ) from error
        raise CardlexError(f"{path} cannot be opened: {first_line(error)}") from error
    return connection if for_users_sql else with_own_names(connection)


def with_own_names(connection: duckdb.DuckDBPyConnection) -> duckdb.DuckDBPyConnection:
    """Make a name that both cardlex and the user have mean cardlex's. A cursor does not inherit this."""
    with suppress(duckdb.CatalogException):  # there is no such name
        connection.execute(f"set search_path = '{OWN_SCHEMA},main'")
    return connection


def has_displaced_names(connection: duckdb.DuckDBPyConnection) -> bool:
    return connection.execute("select current_schema()").fetchall() == [(OWN_SCHEMA,)]


@contextmanager
def users_names(connection: duckdb.DuckDBPyConnection) -> Iterator[None]:
    """Within the block, a name that both cardlex and the user have means the user's."""
    connection.execute("set search_path = 'main'")
    try:
        yield
    finally:
        with_own_names(connection)


def is_lock_conflict(error: duckdb.Error) -> bool:
    """The file is open in a way that shuts others out: in another process, in this one, or on Windows."""
    signs = ("set lock", "different configuration", "already attached", "another process")
    return any(sign in str(error) for sign in signs)


def wal_file(database: Path) -> Path:
    """Where DuckDB logs the writes that it has not yet put in the file."""
    real = database.resolve()
    return real.with_name(f"{real.name}.wal")


def file_stamp(database: Path) -> tuple[str, str]:
    """Marks for the file and its log, which change when the database is written to."""

    def mark(path: Path) -> str:
        try:
            status = path.stat()
        except FileNotFoundError:
            return ""
        return f"{status.st_size}:{status.st_mtime_ns}"

    return mark(database), mark(wal_file(database))


def first_line(error: Exception) -> str:
    """DuckDB's errors go on to quote the query; the cause is in the first line."""
    return str(error).strip().partition("\n")[0]


def quote_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def quote_text(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"
