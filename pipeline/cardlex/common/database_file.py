"""A DuckDB database as files on disk: its logs, its lock, and whether it has been written to."""

import hashlib
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from cardlex.common.errors import CardlexError

# Committed writes wait in these until a checkpoint. Only their names tie them to their database.
LOG_SUFFIXES = (".wal", ".wal.checkpoint", ".wal.recovery")

_HEADER_BYTES = 3 * 4096


class Stamp(NamedTuple):
    """Changes whenever the database is written to."""

    header: str  # a hash of the part that each checkpoint rewrites, which a copy of the file keeps
    changes: str  # the sizes and times of the file and its logs


class OpenForWriting(CardlexError):
    def __init__(self, database: Path) -> None:
        super().__init__(
            f"{database} is open for writing elsewhere. Close it there, or open it there read-only."
        )


def log_file(database: Path, suffix: str) -> Path:
    return database.with_name(database.name + suffix)


def logs_of(database: Path) -> dict[str, Path]:
    """Those that exist, by suffix."""
    return {suffix: path for suffix in LOG_SUFFIXES if (path := log_file(database, suffix)).exists()}


def copy_database(database: Path, copy: Path) -> None:
    for suffix, path in logs_of(database).items():
        shutil.copyfile(path, log_file(copy, suffix))
    shutil.copyfile(database, copy)


@contextmanager
def shut_to_writers(database: Path) -> Iterator[Stamp]:
    """Take the lock that a reader takes, and give the stamp. Raises OpenForWriting if a writer has the file.

    The system drops the lock as soon as this process closes the file anywhere, so the block must not open it.
    """
    if not database.exists():
        yield _stamp(database, None)
    elif sys.platform == "win32":
        # There a file that another program has open cannot be replaced, which is lock enough.
        try:
            with database.open("rb") as file:
                stamp = _stamp(database, file)
        except PermissionError:
            raise OpenForWriting(database) from None
        yield stamp
    else:
        import fcntl

        with database.open("rb") as file:
            try:
                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise OpenForWriting(database) from None
            yield _stamp(database, file)


def stamp_of(database: Path) -> Stamp:
    with shut_to_writers(database) as stamp:
        return stamp


def _stamp(database: Path, file: IO[bytes] | None) -> Stamp:
    changes = []
    for suffix in ("", *LOG_SUFFIXES):
        with suppress(FileNotFoundError):
            status = log_file(database, suffix).stat()
            changes.append(f"{suffix}:{status.st_size}:{status.st_mtime_ns}")
    return Stamp(hashlib.sha256(file.read(_HEADER_BYTES)).hexdigest()[:16] if file else "", " ".join(changes))
