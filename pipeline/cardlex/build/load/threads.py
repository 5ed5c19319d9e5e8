"""Independent statements side by side. DuckDB itself gives a table of this size only one core."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from duckdb import DuckDBPyConnection

from cardlex.common.database import quote_name, with_own_names

T = TypeVar("T")

_MOST_THREADS = 4  # each holds a table in memory


def for_each(
    connection: DuckDBPyConnection, items: Iterable[T], work: Callable[[DuckDBPyConnection, T], None]
) -> None:
    """Do the work on each item. The first failure, in the items' order, is raised."""
    database = _current_database(connection)

    def run(item: T) -> None:
        with _cursor(connection, database) as cursor:
            work(cursor, item)

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
        list(threads.map(run, items))


@contextmanager
def meanwhile(connection: DuckDBPyConnection, work: Callable[[DuckDBPyConnection], None]) -> Iterator[None]:
    """Do the work while the block runs. If both fail, the work's failure is raised."""
    with _cursor(connection, _current_database(connection)) as cursor, ThreadPoolExecutor(1) as thread:
        done = thread.submit(work, cursor)
        try:
            yield
        finally:
            done.result()


def _current_database(connection: DuckDBPyConnection) -> str:
    [(database,)] = connection.execute("select current_database()").fetchall()
    return str(database)


def _cursor(connection: DuckDBPyConnection, database: str) -> DuckDBPyConnection:
    cursor = connection.cursor()
    cursor.execute(f"use {quote_name(database)}")
    return with_own_names(cursor)
