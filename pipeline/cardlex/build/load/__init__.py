"""The load stage: Parquet files and sql/ in, a checked DuckDB database out."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb

from cardlex.build.load import history, user_objects
from cardlex.build.load.checks import file_checks, run_checks, table_checks, view_checks
from cardlex.build.load.sql_files import SqlFile, read_sql_files, run_sql_files
from cardlex.build.load.tables import load_table
from cardlex.build.load.threads import for_each, meanwhile
from cardlex.common.database import (
    DATABASE_NAME,
    FREE_SOON,
    OWN_SCHEMA,
    first_line,
    quote_text,
    with_own_names,
)
from cardlex.common.database_file import copy_database
from cardlex.common.errors import CardlexError
from cardlex.common.resources import SQL_DIR
from cardlex.common.terminal import Progress, log
from cardlex.query import extensions
from cardlex.query.extensions.names import Name, Names
from cardlex.query.extensions.predicates import shipped_predicates
from cardlex.query.extensions.user_sql import apply_user_sql, find_user_sql
from cardlex.tables.annotations import ANNOTATION_TABLES
from cardlex.tables.extensions import EXTENSION_TABLES
from cardlex.tables.history import BUILT_OBJECTS, HISTORY_TABLES
from cardlex.tables.implied import IMPLIED_TABLES
from cardlex.tables.learnt import LEARNT_WORDS
from cardlex.tables.source import SOURCE_TABLES

OLDEST_CLIENT = "v1.0.0"  # left to itself, DuckDB writes a format that only its newest clients read

# DuckDB holds a table uncompressed until it has a whole row group, and gives each group one core.
_ROW_GROUP = 16_384


def load(
    source_dir: Path,
    annotation_dir: Path,
    out_dir: Path,
    progress: Progress,
    *,
    user_dir: Path,
    old_database: Path | None,
    old_parquet_dir: Path | None,
    run: dict[str, Any],
) -> list[str]:
    """Write the database, and the history tables as Parquet. Returns warnings about the user's files.

    `run` is what the runner knows of the new row of `runs`.
    """
    started = time.monotonic()
    folders = dict.fromkeys((*ANNOTATION_TABLES, *IMPLIED_TABLES, LEARNT_WORDS), annotation_dir)
    folders |= dict.fromkeys(SOURCE_TABLES, source_dir)
    files = {table: folder / f"{table.name}.parquet" for table, folder in folders.items()}
    # The largest first, so that the threads finish together.
    tables = sorted(files, key=lambda table: -files[table].stat().st_size)
    sql_files = read_sql_files(SQL_DIR)
    needed = _needed_names(sql_files)
    user_files = find_user_sql(user_dir / "sql")

    def fill(connection: duckdb.DuckDBPyConnection) -> tuple[list[str], dict[Path, str]]:
        indexes = user_objects.drop_built(connection)
        users_own = user_objects.list_objects(connection)
        names = _make_way(
            connection, needed & user_objects.names_in_main(users_own).union(*user_files.values())
        )

        for half in (tables[::2], tables[1::2]):
            for_each(connection, half, lambda cursor, table: load_table(cursor, table, files[table], names))
            _empty_cache(connection)
        progress(1, 3)
        history.carry_on(connection, old_parquet_dir, names)

        def check_and_record(cursor: duckdb.DuckDBPyConnection) -> None:
            run_checks(cursor, [*table_checks(tables), *file_checks(SQL_DIR)])
            history.record_run(cursor, old_parquet_dir, run | {"load_seconds": time.monotonic() - started})
            history.write_parquet(cursor, out_dir)

        with meanwhile(connection, check_and_record):
            for table in EXTENSION_TABLES:
                load_table(connection, table, None, names)
            run_sql_files(connection, sql_files, names)
            user_objects.sign_macros(connection, users_own)
            warnings = extensions.fill_tables(connection, user_dir / "lists", names)
        progress(2, 3)
        left_out = apply_user_sql(connection, list(user_files), names)
        run_checks(connection, [*table_checks(HISTORY_TABLES + EXTENSION_TABLES), *view_checks(sql_files)])

        user_objects.restore_indexes(connection, indexes)
        user_objects.record_built(connection, users_own, names)
        connection.execute("checkpoint")
        return warnings, left_out

    dropped: list[str] = []
    while True:
        try:
            with _start_database(out_dir, old_database) as connection:
                warnings, left_out = fill(connection)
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
        (out_dir / DATABASE_NAME).unlink()


def _needed_names(sql_files: list[SqlFile]) -> set[Name]:
    tables = (
        *SOURCE_TABLES,
        *ANNOTATION_TABLES,
        *IMPLIED_TABLES,
        LEARNT_WORDS,
        *HISTORY_TABLES,
        *EXTENSION_TABLES,
        BUILT_OBJECTS,
    )
    return {
        *(Name.of("table", table.name) for table in tables),
        *(Name.of("view", view) for view in shipped_predicates()),
        *(Name.of(kind, name) for file in sql_files for kind, name in file.creates()),
    }


def _make_way(connection: duckdb.DuckDBPyConnection, clashes: set[Name]) -> Names:
    for _, name in sorted(clashes):
        log(f"load: the name {name} is yours, so cardlex's is {OWN_SCHEMA}.{name}")
    if clashes:
        connection.execute(f"create schema if not exists {OWN_SCHEMA}")
        with_own_names(connection)
    return Names(clashes)


def _empty_cache(connection: duckdb.DuckDBPyConnection) -> None:
    """DuckDB keeps each block that it writes. A lasting limit would end that too, but could fail a query."""
    connection.execute("checkpoint")
    with suppress(duckdb.OutOfMemoryException):
        connection.execute("set memory_limit = '16MB'")
    connection.execute("reset memory_limit")


def _start_database(out_dir: Path, old_database: Path | None) -> duckdb.DuckDBPyConnection:
    path = out_dir / DATABASE_NAME
    options = "recovery_mode 'no_wal_writes'"  # a load that fails is thrown away, so it needs no log
    options += f", row_group_size {_ROW_GROUP}"
    if old_database:
        copy_database(old_database, path)
    else:
        options += f", storage_version '{OLDEST_CLIENT}'"
    connection = duckdb.connect(config={"temp_directory": f"{path}.tmp"})
    connection.execute(FREE_SOON)
    # FSST would take a third off the file's size, but make the load a sixth slower.
    connection.execute("set disabled_compression_methods = 'fsst'")
    connection.execute("set checkpoint_threshold = '1GB'")  # each checkpoint stops all threads
    return connection.execute(f"attach {quote_text(path)} as cards ({options}); use cards")
