"""All that the database has before it has rows: its tables, comments, macros and views."""

import shutil
from pathlib import Path

import duckdb

from cardlex.build.load import user_objects
from cardlex.build.load.sql_files import SqlFile, run_sql_files
from cardlex.build.load.storage import open_for_load
from cardlex.build.load.tables import create_tables, describe_tables
from cardlex.common.database_threads import meanwhile
from cardlex.common.fingerprint import fingerprint
from cardlex.query.extensions.names import NO_CLASHES, Name, Names
from cardlex.query.extensions.predicates import load_shipped_predicates, shipped_predicates
from cardlex.tables.annotations import ANNOTATION_TABLES
from cardlex.tables.extensions import EXTENSION_TABLES
from cardlex.tables.history import BUILT_OBJECTS, HISTORY_TABLES
from cardlex.tables.implied import IMPLIED_TABLES
from cardlex.tables.learnt import LEARNT_WORDS
from cardlex.tables.source import SOURCE_TABLES

TABLES_OF_ANNOTATE = (*ANNOTATION_TABLES, *IMPLIED_TABLES, LEARNT_WORDS)
_TABLES = (*SOURCE_TABLES, *TABLES_OF_ANNOTATE, *HISTORY_TABLES, *EXTENSION_TABLES)


def needed_names(sql_files: list[SqlFile]) -> set[Name]:
    return {
        *(Name.of("table", table.name) for table in (*_TABLES, BUILT_OBJECTS)),
        *(Name.of("view", view) for view in shipped_predicates()),
        *(Name.of(kind, name) for file in sql_files for kind, name in file.creates()),
    }


def create_schema(
    connection: duckdb.DuckDBPyConnection,
    sql_files: list[SqlFile],
    names: Names,
    users_own: list[user_objects.DatabaseObject],
) -> None:
    create_tables(connection, _TABLES, names)
    with meanwhile(connection, lambda cursor: describe_tables(cursor, _TABLES, names)):
        run_sql_files(connection, sql_files, names)
        user_objects.sign_macros(connection, users_own)
    load_shipped_predicates(connection, names)


def write_blank_database(path: Path, sql_files: list[SqlFile], cache_dir: Path, code_key: str) -> None:
    """One that has just the schema. That changes only with the code, so a copy is kept for the next load."""

    def name_in_cache(file: Path) -> str:
        """It has a hash of the content too, so a damaged copy is never used."""
        return f"{fingerprint(code_key, duckdb.__version__, file)}.duckdb"

    for kept in cache_dir.glob("*.duckdb"):
        if kept.name == name_in_cache(kept):
            shutil.copyfile(kept, path)
            return
        kept.unlink()
    with open_for_load(path) as connection:
        create_schema(connection, sql_files, NO_CLASHES, [])
    cache_dir.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, cache_dir / name_in_cache(path))
