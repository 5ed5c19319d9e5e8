"""Independent statements side by side, each on one core."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue
from typing import TypeVar

from duckdb import DuckDBPyConnection

from cardlex.common.database import quote_name, with_own_names

T = TypeVar("T")

# On tables of this size DuckDB's own threads take an eighth more CPU time, and still leave cores idle.
ONE_CORE_EACH = "set threads = 1"

_MOST_THREADS = 4  # each holds a table in memory


def for_each(
    connection: DuckDBPyConnection, items: Iterable[T], work: Callable[[DuckDBPyConnection, T], None]
) -> None:
    """Do the work on each item. The first failure, in the items' order, is raised."""
    count = min(os.cpu_count() or 1, _MOST_THREADS)
    idle: SimpleQueue[DuckDBPyConnection] = SimpleQueue()

    def run(item: T) -> None:
        cursor = idle.get()
        try:
            work(cursor, item)
        finally:
            idle.put(cursor)

    with ExitStack() as cursors, ThreadPoolExecutor(count) as threads:
        for _ in range(count):
            idle.put(cursors.enter_context(cursor_of(connection)))
        list(threads.map(run, items))


@contextmanager
def meanwhile(connection: DuckDBPyConnection, work: Callable[[DuckDBPyConnection], None]) -> Iterator[None]:
    """Do the work while the block runs. If both fail, the block's failure is raised."""
    with cursor_of(connection) as cursor, ThreadPoolExecutor(1) as thread:
        done = thread.submit(work, cursor)
        yield
        done.result()


def cursor_of(connection: DuckDBPyConnection) -> DuckDBPyConnection:
    """One that knows the same names. Its temporary tables are its own, and go when it is closed."""
    [(database,)] = connection.execute("select current_database()").fetchall()
    return with_own_names(connection.cursor().execute(f"use {quote_name(database)}"))
