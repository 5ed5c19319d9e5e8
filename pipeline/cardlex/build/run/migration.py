"""From format 1 to format 2.

In format 1, cards.duckdb, parquet/ and report/ were links into store/. A copy of such a folder may have lost
the links, or have files in their place; and a client's log lies beside the link or beside its target, as its
version of DuckDB has it. So every database in the store is either taken for cards.duckdb, or seen to hold
nothing that cards.duckdb lacks, or set aside. Each step leaves a folder that can be migrated again.
"""

import filecmp
from pathlib import Path

import duckdb
import msgspec

from cardlex.build.load.user_objects import built_objects, list_objects
from cardlex.build.run import publishing, salvage
from cardlex.build.run.folder import DataFolder, read_json, sync
from cardlex.common.database import DATABASE_NAME, quote_text
from cardlex.common.database_file import copy_database, log_file, logs_of

_DEFINITIONS = """
    select schema_name, view_name, sql from duckdb_views() where database_name = $1
    union all select schema_name, function_name, parameters::varchar || macro_definition
    from duckdb_functions() where database_name = $1
"""

_OldStamp = tuple[str, str]


class _Superseded(msgspec.Struct):
    """A database that was still open for writing when a refresh replaced it."""

    folder: str
    stamp: _OldStamp
    has_diverged: bool = False


class _OldBuild(msgspec.Struct):
    load: str
    database_stamp: _OldStamp
    superseded: list[_Superseded]


def migrate(folder: DataFolder) -> None:
    stored = [path for path in folder.store.glob(f"*/{DATABASE_NAME}") if not path.is_symlink()]
    stored = [path for path in stored if not path.parent.is_symlink()]
    for path in (folder.database, *stored):
        publishing.wait_for_writers(path)
    if folder.database.is_symlink() or not folder.database.exists():
        if chosen := _choose(folder, stored):
            _adopt(folder, chosen)
        else:
            folder.database.unlink(missing_ok=True)
    salvage.set_aside_if_damaged(folder)
    for path in stored:
        kept = (folder.database, *folder.path.glob("cards-unmerged-*.duckdb"))
        if not any(_holds_all_of(each, path) for each in kept):
            salvage.set_aside(folder, path, "unmerged")
    if build := folder.read_build():
        publishing.publish_files(folder, build)


def _choose(folder: DataFolder, stored: list[Path]) -> Path | None:
    old = read_json(folder.build_file(), _OldBuild)
    places = [folder.database.resolve(), *([folder.store / old.load / DATABASE_NAME] if old else [])]
    newest_first = sorted(stored, key=lambda path: -path.stat().st_mtime_ns)
    current = next(filter(Path.exists, places + newest_first), None)
    if old and current and _old_stamp(current) == old.database_stamp and not logs_of(folder.database):
        # Nobody has written to it, so what was written late to the one before can still be taken in.
        for each in old.superseded:
            path = folder.store / each.folder / DATABASE_NAME
            if path.exists() and not each.has_diverged and _old_stamp(path) != each.stamp:
                return path
    return current


def _old_stamp(database: Path) -> tuple[str, ...]:
    files = (database, log_file(database, ".wal"))
    return tuple(
        f"{path.stat().st_size}:{path.stat().st_mtime_ns}" if path.exists() else "" for path in files
    )


def _adopt(folder: DataFolder, database: Path) -> None:
    """Make cards.duckdb a copy of it. A log that DuckDB 1 has left there takes the place of its own."""
    with folder.writing("adopted") as scratch:
        copy_database(database, scratch / "copy")
    copy = folder.store / "adopted" / "copy"
    for suffix, path in () if logs_of(folder.database) else logs_of(copy).items():
        path.rename(log_file(folder.database, suffix))
    copy.replace(folder.database)
    sync(folder.path)


def _holds_all_of(database: Path, other: Path) -> bool:
    """Whether it has each object that the user made in the other, and each row of those."""
    if not database.exists():
        return False
    if not logs_of(other) and filecmp.cmp(database, other, shallow=False):
        return True
    try:
        with duckdb.connect() as connection:
            for name, path in (("kept", database), ("other", other)):
                connection.execute(f"attach {quote_text(path)} as {name} (read_only, type duckdb)")
            present = {found[:3] for found in list_objects(connection.execute("use kept"))}
            built = built_objects(connection.execute("use other"))
            theirs = [found for found in list_objects(connection) if found not in built]
            definitions = [
                set(connection.execute(_DEFINITIONS, [name]).fetchall()) for name in ("other", "kept")
            ]
            redefined = {(schema, name) for schema, name, _ in definitions[0] - definitions[1]}
            for found in theirs:
                if found[:3] not in present or (found.schema, found.name) in redefined:
                    return False
                lost_row = f"(from other.{found.path} except all from kept.{found.path}) limit 1"
                if found.kind == "table" and connection.execute(lost_row).fetchall():
                    return False
            return True
    except duckdb.OutOfMemoryException:
        raise
    except duckdb.Error:
        return False
