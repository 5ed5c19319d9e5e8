"""The database file while it is being written."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from cardlex.common.database import FREE_SOON, quote_text
from cardlex.common.database_threads import ONE_CORE_EACH
from cardlex.tables.table import ROW_GROUP

OLDEST_CLIENT = "v1.0.0"  # left to itself, DuckDB writes a format that only its newest clients read

_SECONDS_BETWEEN_SYNCS = 0.1


@contextmanager
def open_for_load(path: Path, *, is_users: bool = False) -> Iterator[duckdb.DuckDBPyConnection]:
    """Open the database, or create it. A copy of the user's keeps the storage format that it has."""
    options = "recovery_mode 'no_wal_writes'"  # a load that fails is thrown away, so it needs no log
    options += f", row_group_size {ROW_GROUP}"  # DuckDB holds rows uncompressed until it has a whole group
    if not is_users:
        options += f", storage_version '{OLDEST_CLIENT}'"
    with duckdb.connect(config={"temp_directory": f"{path}.tmp"}) as connection:
        connection.execute(f"{FREE_SOON}; {ONE_CORE_EACH}")
        # FSST would take a third off the file's size, but make the load a sixth slower.
        connection.execute("set disabled_compression_methods = 'fsst'")
        connection.execute("set checkpoint_threshold = '1GB'")  # each checkpoint stops all threads
        # What is still buffered is compressed at the commit, for which all other threads wait.
        connection.execute("set write_buffer_row_group_count = 1")
        with suppress(duckdb.CatalogException):  # DuckDB 1 lacks the setting
            connection.execute("set fsync_mode = 'none'")  # the file is synced before it is published
        connection.execute(f"attach {quote_text(path)} as cards ({options}); use cards")
        with _syncing(path):
            yield connection
            connection.execute("checkpoint")


def empty_cache(connection: duckdb.DuckDBPyConnection) -> None:
    """DuckDB keeps each block that it writes. A lasting limit would end that too, but could fail a query."""
    [(usual,)] = connection.execute("select current_setting('memory_limit')").fetchall()
    connection.execute("checkpoint")
    with suppress(duckdb.OutOfMemoryException):
        connection.execute("set memory_limit = '16MB'")
    connection.execute(f"set memory_limit = {quote_text(usual)}")  # in DuckDB 1.5.0 a reset has no effect


@contextmanager
def _syncing(path: Path) -> Iterator[None]:
    """Keep the disk busy all along, so that no thread has to wait for it."""
    is_done = threading.Event()

    def sync() -> None:
        if os.name == "posix":  # elsewhere the file cannot be opened twice
            with path.open("rb") as file:
                while not is_done.wait(_SECONDS_BETWEEN_SYNCS):
                    os.fsync(file)

    with ThreadPoolExecutor(1) as thread:
        synced = thread.submit(sync)
        try:
            yield
        finally:
            is_done.set()
        synced.result()  # the system may report a failed write only once
