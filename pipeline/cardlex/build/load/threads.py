"""Independent statements side by side. DuckDB itself gives a table of this size only one core."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from duckdb import DuckDBPyConnection

from cardlex.common.database import quote_name, with_own_names

T = TypeVar("T")

_MOST_THREADS = 4  # each holds a table in memory


def for_each(
    connection: DuckDBPyConnection, items: Iterable[T], work: Callable[[DuckDBPyConnection, T], None]
) -> None:
    """Do the work on each item. The first failure, in the items' order, is raised."""
    [(database,)] = connection.execute("select current_database()").fetchall()

    def run(item: T) -> None:
        with connection.cursor() as cursor:
            work(with_own_names(cursor.execute(f"use {quote_name(database)}")), item)

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
        list(threads.map(run, items))
