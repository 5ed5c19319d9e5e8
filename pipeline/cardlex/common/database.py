"""Opening the database, and quoting for the places where SQL takes no parameters."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from cardlex.common.database_file import stamp_of
from cardlex.common.errors import CardlexError

DATABASE_NAME = "cards.duckdb"
OWN_SCHEMA = "cardlex_own"  # exists only if the user has a name of cardlex's: see query/extensions/names.py
# Left to itself, DuckDB holds on to some hundreds of megabytes that its queries have done with.
FREE_SOON = "set allocator_flush_threshold = '8MB'; set allocator_bulk_deallocation_flush_threshold = '16MB'"

_FILES_OPENED: dict[Path, dict[int, int]] = {}  # for each path, a number for each inode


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
        connection = connect_read_only(path)
    except duckdb.Error as error:
        with suppress(OSError):
            stamp_of(path.resolve())  # raises a plainer error, if a writer is the cause
        raise CardlexError(f"{path} cannot be opened: {first_line(error)}") from error
    return connection if for_users_sql else with_own_names(connection)


def connect_read_only(database: Path) -> duckdb.DuckDBPyConnection:
    """Always to the file that has this name now.

    While a connection is open, DuckDB gives each new one with the same path the same database, even after a
    refresh has replaced the file. So each file that has had the name gets its own spelling of the path.
    """
    path = database.resolve()  # in a folder of format 1 it is a link
    files = _FILES_OPENED.setdefault(path, {})
    detour = "./" * files.setdefault(path.stat().st_ino, len(files))
    return duckdb.connect(f"duckdb:{path.parent}/{detour}{path.name}", read_only=True)


def with_own_names(connection: duckdb.DuckDBPyConnection) -> duckdb.DuckDBPyConnection:
    """Make a name that both cardlex and the user have mean cardlex's. A cursor does not inherit this."""
    with suppress(duckdb.CatalogException):  # there is no such name
        connection.execute(f"set search_path = '{OWN_SCHEMA},main'")
    return connection


def has_table(connection: duckdb.DuckDBPyConnection, name: str) -> bool:
    """A build by an earlier cardlex lacks some."""
    return bool(connection.execute("from information_schema.tables where table_name = ?", [name]).fetchall())


def require_meanings(connection: duckdb.DuckDBPyConnection) -> None:
    """For what a database that the first release built cannot answer."""
    if not has_table(connection, "implied_effects"):
        raise CardlexError("An older cardlex built this database. Refresh it with `cardlex all`.")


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


def first_line(error: BaseException) -> str:
    """DuckDB's errors go on to quote the query; the cause is in the first line."""
    return str(error).strip().partition("\n")[0]


def quote_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def quote_text(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def read_parquet(path: Path) -> str:
    """SQL that reads this one file, whatever characters its path has."""
    literal = "".join(f"[{character}]" if character in "*?[" else character for character in str(path))
    return f"read_parquet({quote_text(literal)}, hive_partitioning = false)"
