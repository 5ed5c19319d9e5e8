"""The load stage: Parquet files and sql/ in, a checked DuckDB database out."""

import time
from pathlib import Path
from typing import Any

import duckdb

from cardlex.build.load import history, user_objects
from cardlex.build.load.checks import file_checks, run_checks, table_checks, view_checks
from cardlex.build.load.sql_files import read_sql_files, run_sql_files
from cardlex.build.load.tables import load_table
from cardlex.build.load.threads import for_each
from cardlex.common.database import DATABASE_NAME, first_line, quote_text
from cardlex.common.errors import CardlexError
from cardlex.common.resources import SQL_DIR
from cardlex.common.terminal import Progress
from cardlex.query import extensions
from cardlex.tables.annotations import ANNOTATION_TABLES
from cardlex.tables.extensions import EXTENSION_TABLES
from cardlex.tables.history import BUILT_OBJECTS, HISTORY_TABLES
from cardlex.tables.source import SOURCE_TABLES

OLDEST_CLIENT = "v1.0.0"  # left to itself, DuckDB writes a format that only its newest clients read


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
    folders = dict.fromkeys(ANNOTATION_TABLES, annotation_dir) | dict.fromkeys(SOURCE_TABLES, source_dir)
    files = {table: folder / f"{table.name}.parquet" for table, folder in folders.items()}
    # The largest first, so that the threads finish together.
    tables = sorted(files, key=lambda table: -files[table].stat().st_size)
    sql_files = read_sql_files(SQL_DIR)
    names = {table.name for table in (*tables, *HISTORY_TABLES, *EXTENSION_TABLES, BUILT_OBJECTS)}
    try:
        with _start_database(out_dir, old_database) as connection:
            indexes = user_objects.drop_built(connection)
            user_objects.make_way(connection, names, sql_files)
            users_own = user_objects.list_objects(connection)

            for_each(connection, tables, lambda cursor, table: load_table(cursor, table, files[table]))
            progress(1, 3)
            run_checks(connection, [*table_checks(tables), *file_checks(SQL_DIR)])
            run = run | {"load_seconds": time.monotonic() - started}
            history.record_run(connection, old_parquet_dir, run)
            history.write_parquet(connection, out_dir)
            progress(2, 3)
            for table in EXTENSION_TABLES:
                load_table(connection, table, None)
            run_sql_files(connection, sql_files)
            warnings = extensions.apply(connection, user_dir)
            run_checks(
                connection, [*table_checks(HISTORY_TABLES + EXTENSION_TABLES), *view_checks(sql_files)]
            )

            user_objects.restore_indexes(connection, indexes)
            user_objects.record_built(connection, users_own)
            connection.execute("checkpoint")
    except duckdb.Error as error:
        raise CardlexError(f"The database could not be written: {first_line(error)}") from error
    return warnings


def _start_database(out_dir: Path, old_database: Path | None) -> duckdb.DuckDBPyConnection:
    path = out_dir / DATABASE_NAME
    options = "recovery_mode 'no_wal_writes'"  # a load that fails is thrown away, so it needs no log
    if old_database:
        user_objects.copy_database(old_database, path)
    else:
        options += f", storage_version '{OLDEST_CLIENT}'"
    connection = duckdb.connect(config={"temp_directory": f"{path}.tmp"})
    # FSST would take a third off the file's size, but make the load a sixth slower.
    connection.execute("set disabled_compression_methods = 'fsst'")
    connection.execute("set checkpoint_threshold = '1GB'")  # each checkpoint stops all threads
    return connection.execute(f"attach {quote_text(path)} as cards ({options}); use cards")
