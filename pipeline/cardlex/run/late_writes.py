"""Writes that reach a database after a refresh has copied it.

A program that has the database open for writing goes on with the old file when a refresh replaces it. That
file is kept until it is closed. If it was written to, the next load starts from it instead of the current
one; if both were written to, it is set aside for the user.
"""

import shutil
from dataclasses import dataclass
from pathlib import Path

import duckdb

from cardlex.database import DATABASE_NAME, file_stamp, wal_file
from cardlex.run.folder import Build, DataFolder, Superseded
from cardlex.terminal import log


@dataclass
class Handover:
    database: Path | None  # the one whose user's objects go into the next
    superseded: list[Superseded]  # what the next build must keep


def settle(folder: DataFolder, build: Build | None) -> list[Superseded]:
    """The superseded databases that are still needed, after setting aside those that cannot be taken in."""
    needed = []
    for old in build.superseded if build else []:
        path = _path(folder, old)
        if not path.exists():
            continue
        assert build
        is_open = _is_open_for_writing(path)  # asked first: it cannot change once it is closed
        old.has_diverged |= file_stamp(folder.database) != build.database_stamp
        if is_open or (_was_written_to(folder, old) and not old.has_diverged):
            needed.append(old)
        elif _was_written_to(folder, old):
            _set_aside(path, folder.path / f"cards-unmerged-{old.folder[-8:]}.duckdb")
    return needed


def to_take_in(folder: DataFolder, superseded: list[Superseded]) -> Superseded | None:
    return next((old for old in superseded if not old.has_diverged and _was_written_to(folder, old)), None)


def hand_over(folder: DataFolder, build: Build | None) -> Handover:
    """Call this just before the load copies `database`."""
    superseded = settle(folder, build)
    late = to_take_in(folder, superseded)
    if build and folder.database.is_symlink():
        superseded.append(Superseded(build.load, file_stamp(folder.database)))
    if not late:
        return Handover(folder.database if folder.database.exists() else None, superseded)
    log("load: taking in what was written to an earlier database after it was replaced")
    for old in superseded:
        old.has_diverged = old is not late
    late.stamp = file_stamp(_path(folder, late))
    return Handover(_path(folder, late), superseded)


def _path(folder: DataFolder, old: Superseded) -> Path:
    return folder.store / old.folder / DATABASE_NAME


def _was_written_to(folder: DataFolder, old: Superseded) -> bool:
    return file_stamp(_path(folder, old)) != old.stamp


def _is_open_for_writing(path: Path) -> bool:
    try:
        duckdb.connect(path, read_only=True).close()
    except duckdb.Error as error:
        return "lock" in str(error) or "different configuration" in str(error)
    return False


def _set_aside(path: Path, destination: Path) -> None:
    if wal_file(path).exists():
        shutil.copyfile(wal_file(path), wal_file(destination))
    path.rename(destination)
    log(
        "warning: an earlier database was written to after a refresh replaced it, and so was the new one. "
        f"The earlier is now {destination}: ATTACH it to copy what you need, then delete it."
    )
