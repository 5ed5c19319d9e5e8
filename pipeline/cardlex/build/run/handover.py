"""Which database the next load takes the user's objects from.

A program that has the database open for writing goes on with the old file when a refresh replaces it. That
file is kept until it is closed. If it was written to, the next load starts from it instead of the current
one; if both were written to, it is set aside for the user.
"""

import shutil
from pathlib import Path

import duckdb

from cardlex.build.run.folder import Build, DataFolder, Superseded, unique_name
from cardlex.common.database import DATABASE_NAME, file_stamp, first_line, is_lock_conflict, wal_file
from cardlex.common.terminal import log


def set_aside_if_damaged(folder: DataFolder) -> None:
    """A database that cannot be opened should not stop every later run, but may hold the user's tables."""
    problem = _open_problem(folder.database) if folder.database.exists() else None
    if problem and not is_lock_conflict(problem):
        aside = _set_aside(folder.database, folder, "damaged")
        log(f"warning: the database cannot be opened ({first_line(problem)}). It is now {aside}.")


def settle(folder: DataFolder, build: Build | None) -> list[Superseded]:
    """The superseded databases that are still needed, after setting aside those that cannot be taken in."""
    if not build:
        return []
    needed = []
    for old in build.superseded:
        path = _path(folder, old)
        if not path.exists():
            continue
        problem = _open_problem(path)  # asked before its stamp, which cannot change once it is closed
        is_open = problem and is_lock_conflict(problem)
        old.has_diverged |= file_stamp(folder.database) != build.database_stamp
        if is_open or (_was_written_to(folder, old) and not old.has_diverged):
            needed.append(old)
        elif _was_written_to(folder, old):
            aside = _set_aside(path, folder, "unmerged")
            log(
                "warning: an earlier database was written to after a refresh replaced it, and so was the new "
                f"one. The earlier is now {aside}: ATTACH it to copy what you need, then delete it."
            )
    return needed


def to_take_in(folder: DataFolder, superseded: list[Superseded]) -> Superseded | None:
    return next((old for old in superseded if not old.has_diverged and _was_written_to(folder, old)), None)


def hand_over(folder: DataFolder) -> tuple[Path | None, list[Superseded]]:
    """The database for the load to copy now, and those that the next build must keep."""
    build = folder.read_build()
    superseded = settle(folder, build)
    late = to_take_in(folder, superseded)
    if build and folder.database.is_symlink():
        superseded.append(Superseded(build.load, file_stamp(folder.database)))
    if not late:
        return folder.database if folder.database.exists() else None, superseded
    log("load: taking in what was written to an earlier database after it was replaced")
    for old in superseded:
        old.has_diverged = old is not late
    late.stamp = file_stamp(_path(folder, late))
    return _path(folder, late), superseded


def _path(folder: DataFolder, old: Superseded) -> Path:
    return folder.store / old.folder / DATABASE_NAME


def _was_written_to(folder: DataFolder, old: Superseded) -> bool:
    return file_stamp(_path(folder, old)) != old.stamp


def _open_problem(path: Path) -> duckdb.Error | None:
    try:
        duckdb.connect(path.resolve(), read_only=True).close()
    except duckdb.Error as error:
        return error
    return None


def _set_aside(path: Path, folder: DataFolder, why: str) -> Path:
    aside = folder.path / f"{unique_name(f'cards-{why}')}.duckdb"
    if wal_file(path).exists():
        shutil.copyfile(wal_file(path), wal_file(aside))
    path.resolve().rename(aside)
    return aside
