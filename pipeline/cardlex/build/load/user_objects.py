"""Keeping what people make in the database.

The new database starts as a copy of the old, less what the last load built. So a user's tables, views,
macros, types, sequences, constraints and comments all come through as they were, even a view that no longer
binds.
"""

import shutil
from pathlib import Path
from typing import NamedTuple

import duckdb

from cardlex.build.load.sql_files import SqlFile
from cardlex.build.load.tables import load_table
from cardlex.common.database import file_stamp, first_line, quote_name, wal_file
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import log
from cardlex.tables.history import BUILT_OBJECTS

# In the order in which they can be dropped.
_OBJECTS = """
    select kind, schema_name, name, comment from (
        select 1 as step, 'view' as kind, database_name, schema_name, view_name as name, comment
        from duckdb_views() where not internal
        union all select 2, 'table', database_name, schema_name, table_name, comment from duckdb_tables()
        union select 3, if(function_type = 'macro', 'macro', 'macro table'), database_name, schema_name,
            function_name, comment from duckdb_functions() where not internal
        union all select 4, 'type', database_name, schema_name, type_name, comment
        from duckdb_types() where not internal
        union all select 5, 'sequence', database_name, schema_name, sequence_name, comment
        from duckdb_sequences()
    ) where database_name = current_database() order by step, schema_name, name
"""


class DatabaseObject(NamedTuple):
    kind: str
    schema: str
    name: str
    comment: str | None

    @property
    def path(self) -> str:
        return f"{quote_name(self.schema)}.{quote_name(self.name)}"


def copy_database(old: Path, new: Path) -> None:
    """Copies bytes, which works even while another program holds the database's lock."""
    for _ in range(10):
        before = file_stamp(old)
        shutil.copyfile(old, new)
        try:
            shutil.copyfile(wal_file(old), wal_file(new))
        except FileNotFoundError:
            wal_file(new).unlink(missing_ok=True)
        # The log may grow meanwhile, since DuckDB ignores an unfinished entry; the file may not.
        if file_stamp(old)[0] == before[0]:
            return
    raise CardlexError(f"{old} keeps changing while it is copied. Run again when its writer is done.")


def drop_built(connection: duckdb.DuckDBPyConnection) -> list[str]:
    """Leave just what the user made. Returns the SQL of the indexes that went with the dropped tables."""
    objects = list_objects(connection)
    if not any(found[:3] == ("table", "main", BUILT_OBJECTS.name) for found in objects):
        return []
    indexes = _indexes(connection)
    built = set(connection.execute(f"from {BUILT_OBJECTS.name}").fetchall())
    for found in objects:
        if found in built:
            _drop_unless_needed(connection, found)
    connection.execute("checkpoint")  # frees the dropped tables' blocks for the new ones
    return sorted(indexes - _indexes(connection))


def restore_indexes(connection: duckdb.DuckDBPyConnection, statements: list[str]) -> None:
    for statement in statements:
        try:
            connection.execute(statement)
        except (duckdb.ProgrammingError, duckdb.IntegrityError) as error:
            if "already exists" not in str(error):  # one of the user's SQL files makes it
                log(f"load: your index no longer fits: {statement} ({first_line(error)})")


def list_objects(connection: duckdb.DuckDBPyConnection) -> list[DatabaseObject]:
    return [DatabaseObject(*row) for row in connection.execute(_OBJECTS).fetchall()]


def make_way(connection: duckdb.DuckDBPyConnection, tables: set[str], sql_files: list[SqlFile]) -> None:
    """Rename whatever the user made under a name that the load needs."""
    needed = {(False, name) for name in tables}
    needed |= {(kind == "macro", name) for file in sql_files for kind, name in file.creates()}
    objects = list_objects(connection)
    taken = {found.name.lower() for found in objects}
    for found in objects:
        is_macro = found.kind.startswith("macro")
        if found.schema != "main" or found.kind in ("type", "sequence"):
            continue
        if (is_macro, found.name.lower()) not in needed:
            continue
        name = f"{found.name}_mine"
        while name.lower() in taken:
            name += "_"
        if is_macro:
            _rename_macro(connection, found, name)
        else:
            connection.execute(f"alter {found.kind} {found.path} rename to {quote_name(name)}")
        log(f"load: cardlex needs the name {found.name}, so your {found.kind} is now called {name}")


def record_built(connection: duckdb.DuckDBPyConnection, users_own: list[DatabaseObject]) -> None:
    load_table(connection, BUILT_OBJECTS, None)
    theirs = {found[:3] for found in users_own}
    built = [found for found in list_objects(connection) if found[:3] not in theirs]
    columns = [list(column) for column in zip(*built, strict=True)]
    connection.execute(f"insert into {BUILT_OBJECTS.name} select {', '.join(['unnest(?)'] * 4)}", columns)


def _indexes(connection: duckdb.DuckDBPyConnection) -> set[str]:
    return {sql for (sql,) in connection.execute("select sql from duckdb_indexes()").fetchall()}


def _drop_unless_needed(connection: duckdb.DuckDBPyConnection, found: DatabaseObject) -> None:
    try:
        connection.execute(f"drop {found.kind} {found.path}")
    except duckdb.Error as error:
        log(f"load: {found.name} is now yours, since something of yours needs it ({first_line(error)})")


def _rename_macro(connection: duckdb.DuckDBPyConnection, macro: DatabaseObject, name: str) -> None:
    overloads = connection.execute(
        "select parameters, macro_definition from duckdb_functions() "
        "where database_name = current_database() and schema_name = 'main' and function_name = ?",
        [macro.name],
    ).fetchall()
    table = "table" if macro.kind == "macro table" else ""
    bodies = (f"({', '.join(map(quote_name, names))}) as {table} {body}" for names, body in overloads)
    connection.execute(f"create macro {quote_name(name)}{', '.join(bodies)}; drop {macro.kind} {macro.path}")
