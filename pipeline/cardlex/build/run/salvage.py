"""Setting aside the databases that a run cannot take in, since they may hold the user's data."""

import mmap
import shutil
from pathlib import Path

import duckdb

from cardlex.build.run.folder import DataFolder, sync, unique_name
from cardlex.common.database import connect_read_only, first_line
from cardlex.common.database_file import OpenForWriting, copy_database, log_file, logs_of, stamp_of
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import log

_REASONS = {
    "damaged": "could not be opened",
    "unmerged": "holds tables, rows or views of yours that cards.duckdb lacks",
}
# What a bad file or log gives. Any other error is about the machine, or about who else has the file.
_SIGNS_OF_DAMAGE = (
    duckdb.IOException,
    duckdb.SerializationException,
    duckdb.CatalogException,
    duckdb.ConstraintException,
    duckdb.InternalException,
)
_BYTES_TO_OPEN = 256 << 20


def set_aside(folder: DataFolder, database: Path, why: str, *, keep_file: bool = False) -> None:
    """Move it and its logs to the top of the folder, where `name_those_set_aside` finds them."""
    aside = folder.path / f"{unique_name(f'cards-{why}')}.duckdb"
    logs = logs_of(database)
    if keep_file:
        copy_database(database, aside)
    else:
        for suffix, path in logs.items():
            shutil.copyfile(path, log_file(aside, suffix))
        if database.exists():
            database.rename(aside)
    for path in folder.path.glob(f"{aside.name}*"):
        sync(path)
    for path in logs.values():
        path.unlink()


def name_those_set_aside(folder: DataFolder) -> None:
    """On every run, since the one that set a file aside may have been killed, or its log never read."""
    for why, reason in _REASONS.items():
        for path in sorted(folder.path.glob(f"cards-{why}-*.duckdb*")):
            if path.suffix == ".duckdb":
                log(f"warning: {path} {reason}, so it was set aside. Copy what you need, then delete it.")
            elif not path.with_suffix("").exists():
                log(f"warning: {path} is the log of a database that is gone, so it was set aside.")


def set_aside_if_damaged(folder: DataFolder) -> None:
    """A database that cannot be opened should not stop every later run."""
    database = folder.database
    if not database.exists():
        if logs_of(database):  # DuckDB would replay them into the next database
            set_aside(folder, database, "damaged")
    elif damage := _damage(database):
        log(f"warning: {database} cannot be opened ({damage}).")
        if not logs_of(database):
            set_aside(folder, database, "damaged")
            return
        set_aside(folder, database, "damaged", keep_file=True)  # the fault may be in a log alone
        if _damage(database):
            database.unlink()


def _damage(database: Path) -> str | None:
    """What is wrong with the file itself. Raises an error if it cannot be opened for another cause."""
    for _ in range(2):  # damage does not go away
        try:
            connect_read_only(database).close()
            return None
        except duckdb.Error as error:
            problem = error
        try:
            stamp_of(database)  # also fails if the file cannot be read at all
        except OpenForWriting:
            return None
    if isinstance(problem, duckdb.OutOfMemoryException):
        raise problem
    if not isinstance(problem, _SIGNS_OF_DAMAGE):
        raise CardlexError(f"{database} cannot be opened now, and stays as it is: {first_line(problem)}")
    mmap.mmap(-1, _BYTES_TO_OPEN).close()  # fails if memory is short, which any of those errors may hide
    for path in logs_of(database).values():
        path.open("rb").close()
    return first_line(problem)
