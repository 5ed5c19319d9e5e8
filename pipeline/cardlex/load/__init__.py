"""The load stage: Parquet files and sql/ in, a checked DuckDB database out."""

import time
from pathlib import Path
from typing import Any

import duckdb

from cardlex.database import DATABASE_NAME, first_line
from cardlex.errors import CardlexError
from cardlex.load import history, user_objects
from cardlex.load.checks import check_tables, check_views, run_check_files
from cardlex.load.sql_files import read_sql_files, run_sql_files
from cardlex.load.tables import load_table
from cardlex.resources import SQL_DIR
from cardlex.schema.annotations import ANNOTATION_TABLES
from cardlex.schema.history import BUILT_OBJECTS, HISTORY_TABLES
from cardlex.schema.source import SOURCE_TABLES
from cardlex.terminal import Progress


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
) -> None:
    """Write the database, and the history tables as Parquet. `run` is what the runner knows of `runs`."""
    started = time.monotonic()
    folders = dict.fromkeys(SOURCE_TABLES, source_dir) | dict.fromkeys(ANNOTATION_TABLES, annotation_dir)
    sql_files = read_sql_files(SQL_DIR)
    names = {table.name for table in (*folders, *HISTORY_TABLES, BUILT_OBJECTS)}
    try:
        with user_objects.start_database(out_dir / DATABASE_NAME, old_database) as connection:
            indexes = user_objects.drop_built(connection)
            user_objects.make_way(connection, names, sql_files)
            users_own = user_objects.list_objects(connection)

            for done, (table, folder) in enumerate(folders.items()):
                progress(done, len(folders))
                load_table(connection, table, folder / f"{table.name}.parquet")
            check_tables(connection, folders)
            run_check_files(connection, SQL_DIR / "checks")
            history.record_run(
                connection, old_parquet_dir, run | {"load_seconds": time.monotonic() - started}
            )
            check_tables(connection, HISTORY_TABLES)
            history.write_parquet(connection, out_dir)

            run_sql_files(connection, sql_files)
            check_views(connection, sql_files)
            user_objects.restore_indexes(connection, indexes)
            user_objects.record_built(connection, users_own)
            connection.execute("checkpoint")
    except duckdb.Error as error:
        raise CardlexError(f"The database could not be written: {first_line(error)}") from error
