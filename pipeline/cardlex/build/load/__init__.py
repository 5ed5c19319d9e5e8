"""The load stage: Parquet files and sql/ in, a checked DuckDB database out."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from cardlex.build.load import history, user_objects
from cardlex.build.load.checks import file_checks, run_checks, table_checks, view_checks
from cardlex.build.load.schema import TABLES_OF_ANNOTATE, create_schema, needed_names, write_blank_database
from cardlex.build.load.sql_files import read_sql_files
from cardlex.build.load.storage import empty_cache, open_for_load
from cardlex.build.load.tables import fill_table
from cardlex.common.database import DATABASE_NAME, OWN_SCHEMA, first_line, with_own_names
from cardlex.common.database_file import copy_database
from cardlex.common.database_threads import ONE_CORE_EACH, for_each
from cardlex.common.errors import CardlexError
from cardlex.common.resources import SQL_DIR
from cardlex.common.terminal import Progress, log
from cardlex.query.extensions import load_catalog
from cardlex.query.extensions.functions import load_functions
from cardlex.query.extensions.lists import load_lists
from cardlex.query.extensions.names import NO_CLASHES, Name, Names
from cardlex.query.extensions.user_sql import apply_user_sql, find_user_sql
from cardlex.tables.extensions import EXTENSION_TABLES
from cardlex.tables.history import HISTORY_TABLES
from cardlex.tables.source import SOURCE_TABLES


def load(
    source_dir: Path,
    annotation_dir: Path,
    out_dir: Path,
    progress: Progress,
    *,
    user_dir: Path,
    cache_dir: Path,
    code_key: str,
    old_database: Path | None,
    old_parquet_dir: Path | None,
    run: dict[str, Any],
) -> list[str]:
    """Write the database, and the history tables as Parquet. Returns warnings about the user's files.

    `code_key` is a hash of sql/ and this stage's code.
    `run` is what the runner knows of the new row of `runs`.
    """
    started = time.monotonic()
    database = out_dir / DATABASE_NAME
    folders = dict.fromkeys(TABLES_OF_ANNOTATE, annotation_dir) | dict.fromkeys(SOURCE_TABLES, source_dir)
    files = {table: folder / f"{table.name}.parquet" for table, folder in folders.items()}
    # The largest first, so that the threads finish together.
    tables = sorted(files, key=lambda table: -files[table].stat().st_size)
    sql_files = read_sql_files(SQL_DIR)
    needed = needed_names(sql_files)
    user_files = find_user_sql(user_dir / "sql")

    @contextmanager
    def start() -> Iterator[tuple[duckdb.DuckDBPyConnection, Names]]:
        """A database with the user's own things, and cardlex's empty tables."""
        clashes = needed & set().union(*user_files.values())
        if not (old_database or clashes):
            write_blank_database(database, sql_files, cache_dir, code_key)
            with open_for_load(database) as connection:
                yield connection, NO_CLASHES
                user_objects.record_built(connection, [], NO_CLASHES)
            return
        if old_database:
            copy_database(old_database, database)
        with open_for_load(database, is_users=bool(old_database)) as connection:
            indexes = user_objects.drop_built(connection)
            users_own = user_objects.list_objects(connection)
            names = _make_way(connection, clashes | needed & user_objects.names_in_main(users_own))
            create_schema(connection, sql_files, names, users_own)
            yield connection, names
            user_objects.restore_indexes(connection, indexes)
            user_objects.record_built(connection, users_own, names)

    def record_run(connection: duckdb.DuckDBPyConnection) -> None:
        history.carry_on(connection, old_parquet_dir)
        history.record_run(connection, old_parquet_dir, run | {"load_seconds": time.monotonic() - started})
        history.write_parquet(connection, out_dir)

    def fill(connection: duckdb.DuckDBPyConnection, names: Names) -> tuple[list[str], dict[Path, str]]:
        for half in (tables[::2], tables[1::2]):
            for_each(connection, half, lambda cursor, table: fill_table(cursor, table, files[table]))
            empty_cache(connection)
        progress(1, 3)
        checks = [*table_checks(tables), *file_checks(SQL_DIR)]
        tasks: list[Callable[[duckdb.DuckDBPyConnection], None]]
        tasks = [load_catalog, load_functions, record_run, *(check.run for check in checks)]
        try:
            for_each(connection, tasks, lambda cursor, task: task(cursor))
        except (CardlexError, duckdb.Error):
            run_checks(connection, checks)  # if the rows are to blame, a check says so better
            raise
        warnings = load_lists(connection, user_dir / "lists")
        progress(2, 3)
        connection.execute("reset threads")  # the user's files run one after another
        left_out = apply_user_sql(connection, list(user_files), names)
        connection.execute(ONE_CORE_EACH)
        run_checks(connection, [*table_checks(HISTORY_TABLES + EXTENSION_TABLES), *view_checks(sql_files)])
        return warnings, left_out

    dropped: list[str] = []
    while True:
        try:
            with start() as (connection, names):
                warnings, left_out = fill(connection, names)
        except duckdb.OutOfMemoryException:
            raise
        except duckdb.Error as error:
            raise CardlexError(f"The database could not be written: {first_line(error)}") from error
        # A file that is left out must leave no trace, so if cardlex made way for one, it starts again.
        if not (usurpers := [path for path in left_out if user_files[path] & needed]):
            return [*warnings, *dropped, *left_out.values()]
        for path in usurpers:
            del user_files[path]
            dropped.append(left_out[path])
        database.unlink()


def _make_way(connection: duckdb.DuckDBPyConnection, clashes: set[Name]) -> Names:
    for _, name in sorted(clashes):
        log(f"load: the name {name} is yours, so cardlex's is {OWN_SCHEMA}.{name}")
    if clashes:
        connection.execute(f"create schema if not exists {OWN_SCHEMA}")
        with_own_names(connection)
    return Names(clashes)
