"""Putting a build where users open it: the plain file cards.duckdb, and the folders parquet/ and report/.

All three are made ready in store/switch/, and then renamed into place. Renaming the database decides the
switch. If a run is cut short before that, the next one takes the switch back; if after, it finishes it.
"""

import filecmp
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

import duckdb

from cardlex.build.run.folder import BUILD_FILE, Build, DataFolder, remove, sync, unique_name, write_json
from cardlex.build.run.record import read_record
from cardlex.build.run.salvage import set_aside
from cardlex.common.database import DATABASE_NAME, connect_read_only, read_parquet, with_own_names
from cardlex.common.database_file import OpenForWriting, Stamp, log_file, logs_of, shut_to_writers, stamp_of
from cardlex.common.errors import CardlexError

SWITCH = "switch"
SECONDS_TO_WAIT_FOR_A_WRITER = 10.0

_FOLDERS = ("parquet", "report")


def wait_for_writers(database: Path) -> Stamp:
    """A writer would go on with the replaced file, while its log lay beside the new one and spoilt that."""
    deadline = time.monotonic() + SECONDS_TO_WAIT_FOR_A_WRITER
    while True:
        try:
            return stamp_of(database)
        except OpenForWriting as error:
            if time.monotonic() > deadline:
                raise CardlexError(
                    f"{error} It cannot be refreshed until then, and stays as it is."
                ) from None
        time.sleep(0.1)


def is_untouched(folder: DataFolder, build: Build) -> bool:
    """Whether cards.duckdb is as this build published it, as far as can be told without opening it."""
    try:
        return stamp_of(folder.database) == build.stamp
    except OpenForWriting:
        return True  # nothing can read it now, and nothing could replace it


def has_database_of(folder: DataFolder, build: Build) -> bool:
    """Whether cards.duckdb is this build's, with whatever the user has added, and not some other."""
    if not folder.database.exists():
        return False
    if is_untouched(folder, build):
        return True
    history = read_parquet(folder.store / build.load / "runs.parquet")
    query = f"select (select max(built_at) from runs) = (select max(built_at) from {history})"
    try:
        with with_own_names(connect_read_only(folder.database)) as connection:
            return connection.execute(query).fetchall() == [(True,)]
    except duckdb.Error:
        return False


def has_files_of(folder: DataFolder, build: Build) -> bool:
    try:
        return all(filecmp.cmp(file, folder.path / name) for name, file in _files(folder, build).items())
    except (FileNotFoundError, NotADirectoryError):
        return False


def publish_files(folder: DataFolder, build: Build) -> None:
    """Publish a build whose database is already in place."""
    _prepare(folder, build)
    _finish(folder)


def publish_all(folder: DataFolder, build: Build, replaces: Stamp) -> bool:
    """False, with nothing changed, if the database has been written to since it had that stamp."""
    switch = _prepare(folder, build, with_database=True)
    try:
        wait_for_writers(folder.database)
        with shut_to_writers(folder.database) as stamp:
            if stamp != replaces:
                return False
            # The new database has what the old logs hold, and must never find them beside it.
            for suffix, path in logs_of(folder.database).items():
                path.rename(log_file(switch / stamp.header, suffix))
            _replace_database(switch / DATABASE_NAME, folder.database)
            _finish(folder)
        return True
    except OpenForWriting:
        return False
    finally:
        recover(folder)


def recover(folder: DataFolder) -> None:
    """Finish a switch that was cut short, or take it back."""
    switch = folder.store / SWITCH
    if (switch / BUILD_FILE).exists():
        if (switch / DATABASE_NAME).exists():
            _take_back(folder)
        else:
            _carry_over(folder, switch)
            _finish(folder)
    remove(switch)


def _files(folder: DataFolder, build: Build) -> dict[str, Path]:
    """The build's files that the store still has whole, by their places in the data folder."""
    files = {}
    for stage in (build.normalise, build.annotate, build.load, build.report):
        output = folder.store / stage
        for name in record.sizes if (record := read_record(output)) else ():
            if stage == build.report:
                files[f"report/{name}"] = output / name
            elif name.endswith(".parquet"):
                files[f"parquet/{name}"] = output / name
    return files


def _prepare(folder: DataFolder, build: Build, *, with_database: bool = False) -> Path:
    with folder.writing(SWITCH) as switch:
        for name in _FOLDERS:
            (switch / name).mkdir()
        for name, file in _files(folder, build).items():
            _link_or_copy(file, switch / name)
        _carry_over(folder, switch)
        if with_database:
            (folder.store / build.load / DATABASE_NAME).rename(switch / DATABASE_NAME)
        write_json(switch / BUILD_FILE, build)
    sync(folder.store)
    return folder.store / SWITCH


def _carry_over(folder: DataFolder, switch: Path) -> None:
    """Keep the files that the user has put among the published ones."""
    old = folder.read_build()
    ours = _files(folder, old) if old else {}
    for name in _FOLDERS:
        for file in (folder.path / name).rglob("*") if (switch / name).exists() else ():
            place = file.relative_to(folder.path).as_posix()
            if (
                place not in ours
                and file.name != ".stage.json"
                and file.is_file()
                and not (switch / place).exists()
            ):
                _link_or_copy(file.resolve(), switch / place)


def _link_or_copy(file: Path, place: Path) -> None:
    """A hard link is a plain file like any other, and takes no time or space."""
    place.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(file, place)
    except OSError:
        shutil.copy2(file, place)


def _replace_database(new: Path, database: Path) -> None:
    try:
        new.replace(database)
    except OSError as error:
        raise CardlexError(
            f"{database} cannot be replaced ({error.strerror}), so the last database stays. "
            "If a program has it open, close it there and run again."
        ) from error


def _finish(folder: DataFolder) -> None:
    switch = folder.store / SWITCH
    for name in _FOLDERS:
        place, retired = folder.path / name, switch / unique_name(name)
        if (switch / name).exists():
            try:
                with suppress(FileNotFoundError):
                    place.rename(retired)
                (switch / name).rename(place)
            except OSError as error:
                with suppress(OSError):
                    retired.rename(place)
                raise CardlexError(
                    f"{place} cannot be replaced ({error.strerror}), so it is older than the database. "
                    "If a program has a file of it open, close it there and run again."
                ) from error
    sync(folder.path)
    (switch / BUILD_FILE).replace(folder.store / BUILD_FILE)
    remove(switch)


def _take_back(folder: DataFolder) -> None:
    """Give the old database its logs again. If it has gone on without them, set the new one aside."""
    switch = folder.store / SWITCH
    if any(switch.glob("*.wal*")):
        logs = logs_of(switch / wait_for_writers(folder.database).header)
        if logs and not logs.keys() & logs_of(folder.database).keys():
            for suffix, path in logs.items():
                path.rename(log_file(folder.database, suffix))
        else:
            (copy := switch / "unmerged.duckdb").unlink(missing_ok=True)
            _link_or_copy(switch / DATABASE_NAME, copy)  # its absence would say that it had been published
            set_aside(folder, copy, "unmerged")
    (switch / BUILD_FILE).unlink()
