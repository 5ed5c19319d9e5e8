"""The data folder: its state, its lock, and the switch from one build to the next.

A stage writes a folder under store/, which gets its name only when it is complete. A build is a folder of
links to those. The database, parquet/ and report/ are links through store/current, so replacing that one
link switches all three. docs/pipeline.md has the layout.
"""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import filelock
import msgspec

from cardlex.build.download import Download
from cardlex.common.database import DATABASE_NAME
from cardlex.common.errors import CardlexError

FORMAT = 1

_PUBLISHED = (DATABASE_NAME, "parquet", "report")

_PROBE_BYTES = 128 << 20  # more than a failed stage can have freed

T = TypeVar("T")


class LastRun(msgspec.Struct):
    started_at: datetime
    outcome: str = "running"  # then ok, failed or interrupted
    message: str = ""


class State(msgspec.Struct):
    format: int = FORMAT
    download: Download | None = None
    download_seconds: float = 0
    last_run: LastRun | None = None


class Superseded(msgspec.Struct):
    """An earlier database that was still open for writing when it was replaced."""

    folder: str
    stamp: tuple[str, str]  # when it was copied
    has_diverged: bool = False  # a later database has been written to since


class Build(msgspec.Struct):
    """What is published. The stages' fields name folders under store/."""

    download: Download
    normalise: str
    annotate: str
    load: str
    report: str
    data_version: str | None
    data_date: str | None
    built_at: datetime
    database_stamp: tuple[str, str]
    superseded: list[Superseded]
    is_from_scratch: bool = False  # its database did not start as a copy of one that had been written to


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self.raw = self.path / "raw"
        self.cache = self.path / "cache"
        self.user = self.path / "user"
        self.store = self.path / "store"
        self.current = self.store / "current"
        self.database = self.path / DATABASE_NAME
        self.dashboard = self.path / "report" / "index.html"
        self._stamp = self.path / "cardlex.json"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Claim the folder for one run. The system frees the lock however the process ends."""
        foreign = [name for name in ("store", "parquet", "report") if (self.path / name).exists()]
        if foreign and not self._stamp.exists() and not (self.current / "build.json").exists():
            raise CardlexError(
                f"{self.path} has a {foreign[0]}/ that cardlex did not make. Use another folder."
            )
        self.path.mkdir(parents=True, exist_ok=True)
        lock = self._lock()
        try:
            lock.acquire(timeout=0.3)  # `is_busy` holds it for a moment
        except filelock.Timeout:
            raise CardlexError(f"Another run is already under way in {self.path}.") from None
        try:
            yield
        finally:
            lock.release()

    def is_busy(self) -> bool:
        try:
            with self._lock().acquire(timeout=0):
                return False
        except filelock.Timeout:
            return True
        except OSError:
            return False

    def _lock(self) -> filelock.BaseFileLock:
        return filelock.FileLock(self.path / ".lock")

    def read_state(self) -> State:
        stamp = read_json(self._stamp, dict[str, object])
        if stamp and stamp.get("format") != FORMAT:
            raise CardlexError(
                f"{self.path} has format {stamp.get('format')}, and this cardlex reads format {FORMAT}. "
                "Upgrade cardlex, or use another folder."
            )
        return read_json(self._stamp, State) or State()

    def write_state(self, state: State) -> None:
        unfinished = self._stamp.with_suffix(".tmp")
        content = msgspec.json.format(msgspec.json.encode(state))
        try:
            unfinished.write_bytes(content)
            unfinished.replace(self._stamp)
        except OSError:
            if not self._stamp.exists():
                raise
            with self._stamp.open("r+b") as file:  # a full disk still has the block that this file is in
                file.write(content)
                file.truncate()

    def read_build(self) -> Build | None:
        return read_json(self.current / "build.json", Build)

    @contextmanager
    def writing(self, name: str) -> Iterator[Path]:
        """A folder to fill, which becomes store/NAME if the block succeeds."""
        # A name of its own, since the workers of a killed run may still be writing to theirs.
        folder = self.store / unique_name("unfinished")
        folder.mkdir(parents=True)
        try:
            yield folder
            for path in [*folder.rglob("*"), folder]:
                _sync(path)
            _remove(self.store / name)
            folder.rename(self.store / name)
        except Exception as error:
            if not isinstance(error, CardlexError | OSError | MemoryError):
                # Libraries hide a full disk behind errors of their own. This raises the plain one, if so.
                (folder / "probe").write_bytes(bytes(_PROBE_BYTES))
            raise
        finally:
            _remove(folder)

    def publish(self, build: Build, *, is_new_database: bool) -> None:
        name = unique_name("build")
        with self.writing(name) as folder:
            (folder / "build.json").write_bytes(msgspec.json.format(msgspec.json.encode(build)))
            _link(folder / DATABASE_NAME, self.store / build.load / DATABASE_NAME)
            _link(folder / "report", self.store / build.report)
            (folder / "parquet").mkdir()
            for file in self._parquet_files(build):
                _link(folder / "parquet" / file.name, file)
        self._relink(self.current, self.store / name)
        for published in _PUBLISHED:
            path = self.path / published
            # A real file in the database's place may hold newer tables of the user's than the store's does.
            if is_new_database or path != self.database:
                self._relink(path, self.current / published)
        if is_new_database:
            (self.path / f"{DATABASE_NAME}.wal").unlink(missing_ok=True)  # such a file's log, now taken in
        _sync(self.store)

    def is_published(self, build: Build) -> bool:
        tables = (self.path / "parquet" / file.name for file in self._parquet_files(build))
        return self.read_build() == build and self.dashboard.exists() and all(map(Path.exists, tables))

    def _parquet_files(self, build: Build) -> list[Path]:
        stages = (build.normalise, build.annotate, build.load)
        return [file for stage in stages for file in (self.store / stage).glob("*.parquet")]

    def _relink(self, path: Path, target: Path) -> None:
        if path.is_symlink() and path.readlink() == Path(os.path.relpath(target, path.parent)):
            return
        new = path.with_name(f".{path.name}.new")
        _remove(new)
        _link(new, target)
        # Only where links were turned into copies, or cannot be made, is there a folder to move aside.
        if path.is_dir() and not (path.is_symlink() and new.is_symlink()):
            path.rename(self.store / unique_name("replaced"))
        new.replace(path)

    def prune(self, keep: set[str]) -> None:
        """Remove all from the store but `keep` and the current build's links."""
        for path in self.store.glob("*"):
            if path.name not in {*keep, self.current.name, self.current.resolve().name}:
                _remove(path)


def unique_name(prefix: str) -> str:
    return f"{prefix}-{secrets.token_hex(4)}"


def read_json(path: Path, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError):
        return None


def _link(path: Path, target: Path) -> None:
    try:
        path.symlink_to(os.path.relpath(target, path.parent), target.is_dir())
    except OSError:  # a file system without links
        (shutil.copytree if target.is_dir() else shutil.copyfile)(target, path)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def _sync(path: Path) -> None:
    """Get it onto the disk before anything points to it, in case the power fails."""
    if os.name == "posix" and not path.is_symlink():
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
