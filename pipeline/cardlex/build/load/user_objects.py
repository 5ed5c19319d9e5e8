"""Keeping what people make in the database.

The new database starts as a copy of the old, less what the last load built. So a user's tables, views,
macros, types, sequences, constraints and comments all come through as they were, even a view that no longer
binds.
"""

from contextlib import suppress
from typing import NamedTuple

import duckdb

from cardlex.build.load.tables import create_tables, describe_tables
from cardlex.common.database import OWN_SCHEMA, first_line, quote_name
from cardlex.common.terminal import log
from cardlex.query.extensions.names import Name, Names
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


def built_objects(connection: duckdb.DuckDBPyConnection) -> list[DatabaseObject]:
    """What a load made, and the user has not replaced since."""
    objects = list_objects(connection)
    lists = {
        found.schema: found for found in objects if (found.kind, found.name) == ("table", BUILT_OBJECTS.name)
    }
    if not (table := lists.get(OWN_SCHEMA) or lists.get("main")):
        return []
    try:
        built = set(
            connection.execute(f"select kind, schema_name, name, comment from {table.path}").fetchall()
        )
    except duckdb.BinderException:  # a table of the user's has taken the place of the list
        return []
    return [found for found in objects if found in built]


def drop_built(connection: duckdb.DuckDBPyConnection) -> dict[str, str]:
    """Leave just what the user made. Returns the SQL of their indexes, by name."""
    indexes = _indexes(connection)
    for found in built_objects(connection):
        _drop_unless_needed(connection, found)
    with suppress(duckdb.DependencyException):
        connection.execute(f"drop schema if exists {OWN_SCHEMA}")
    connection.execute("checkpoint")  # frees the dropped tables' blocks for the new ones
    return indexes


def restore_indexes(connection: duckdb.DuckDBPyConnection, indexes: dict[str, str]) -> None:
    """Make again those that went with the dropped tables, unless one of the user's SQL files has."""
    for name in sorted(indexes.keys() - _indexes(connection).keys()):
        try:
            connection.execute(indexes[name])
        except (duckdb.ProgrammingError, duckdb.IntegrityError) as error:
            log(f"load: your index no longer fits: {indexes[name]} ({first_line(error)})")


def list_objects(connection: duckdb.DuckDBPyConnection) -> list[DatabaseObject]:
    return [DatabaseObject(*row) for row in connection.execute(_OBJECTS).fetchall()]


def names_in_main(objects: list[DatabaseObject]) -> set[Name]:
    return {
        Name.of(found.kind, found.name)
        for found in objects
        if found.schema == "main" and found.kind not in ("type", "sequence")
    }


def sign_macros(connection: duckdb.DuckDBPyConnection, users_own: list[DatabaseObject]) -> None:
    """Give cardlex's macros the comment that tells them from any that a user puts in their place."""
    connection.execute(
        "".join(
            f"comment on {found.kind} {found.path} is 'Comes with cardlex.';"
            for found in list_objects(connection)
            if found.kind.startswith("macro") and not found.comment and found not in users_own
        )
    )


def record_built(
    connection: duckdb.DuckDBPyConnection, users_own: list[DatabaseObject], names: Names
) -> None:
    create_tables(connection, [BUILT_OBJECTS], names)
    describe_tables(connection, [BUILT_OBJECTS], names)
    theirs = {found[:3] for found in users_own}
    built = [found for found in list_objects(connection) if found[:3] not in theirs]
    columns = [list(column) for column in zip(*built, strict=True)]
    connection.execute(f"insert into {BUILT_OBJECTS.name} select {', '.join(['unnest(?)'] * 4)}", columns)


def _indexes(connection: duckdb.DuckDBPyConnection) -> dict[str, str]:
    return dict(
        connection.execute("select schema_name || '.' || index_name, sql from duckdb_indexes()").fetchall()
    )


def _drop_unless_needed(connection: duckdb.DuckDBPyConnection, found: DatabaseObject) -> None:
    try:
        connection.execute(f"drop {found.kind} {found.path}")
    except duckdb.Error as error:
        log(f"load: {found.name} is now yours, since something of yours needs it ({first_line(error)})")
