"""The data folder: its layout, its lock and its state. docs/pipeline.md describes it."""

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
from cardlex.common.database_file import Stamp
from cardlex.common.errors import CardlexError

FORMAT = 2
BUILD_FILE = "build.json"

_PROBE_BYTES = 128 << 20  # more than a failed stage can have freed

T = TypeVar("T")


class LastRun(msgspec.Struct):
    started_at: datetime
    outcome: str = "running"  # then ok, failed or interrupted
    message: str = ""


class State(msgspec.Struct):
    format: int = FORMAT
    download: Download | None = None
    earlier_download: Download | None = None  # to fall back on
    download_seconds: float = 0
    last_run: LastRun | None = None
    grammar_keys: dict[str, str] = {}  # by the hash of the grammar's files: linking them takes a while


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
    stamp: Stamp | None = None  # of its database, before anyone wrote to it
    is_from_scratch: bool = False  # its database did not start as a copy of one that had been written to


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self.raw = self.path / "raw"
        self.cache = self.path / "cache"
        self.user = self.path / "user"
        self.store = self.path / "store"
        self.database = self.path / DATABASE_NAME
        self.parquet = self.path / "parquet"
        self.dashboard = self.path / "report" / "index.html"
        self._state_file = self.path / "cardlex.json"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Claim the folder for one run. The system frees the lock however the process ends."""
        if "?" in str(self.path.resolve()):
            raise CardlexError(
                f"The data folder {self.path.resolve()} has a '?' in its path, and DuckDB cannot write a "
                "database there. Rename the folder, or use another."
            )
        foreign = [name for name in ("store", "parquet", "report") if (self.path / name).exists()]
        if foreign and not self._state_file.exists() and not self.read_build():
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
        fields = read_json(self._state_file, dict[str, object])
        if fields and fields.get("format") not in range(1, FORMAT + 1):
            raise CardlexError(
                f"{self.path} has format {fields.get('format')}, and this cardlex reads up to format "
                f"{FORMAT}. Upgrade cardlex, or use another folder."
            )
        # A store without a state may be of either format, and migrating one of format 2 does no harm.
        return read_json(self._state_file, State) or State(format=1 if self.store.exists() else FORMAT)

    def write_state(self, state: State) -> None:
        try:
            write_json(self._state_file, state)
        except OSError:
            if not self._state_file.exists():
                raise
            with self._state_file.open("r+b") as file:  # a full disk still has the block that this file is in
                file.write(msgspec.json.encode(state))
                file.truncate()

    def read_build(self) -> Build | None:
        """Also in a folder of format 1, which commands that only read leave as it is."""
        return read_json(self.build_file(), Build)

    def build_file(self) -> Path:
        places = (self.store / BUILD_FILE, self.store / "current" / BUILD_FILE)
        by_age = sorted(self.store.glob(f"build-*/{BUILD_FILE}"), key=lambda path: -path.stat().st_mtime_ns)
        return next(filter(Path.exists, (*places, *by_age)), places[0])

    @contextmanager
    def writing(self, name: str) -> Iterator[Path]:
        """A folder to fill, which becomes store/NAME if the block succeeds."""
        # A name of its own, since the workers of a killed run may still be writing to theirs.
        folder = self.store / unique_name("unfinished")
        folder.mkdir(parents=True)
        try:
            yield folder
            for path in [*folder.rglob("*"), folder]:
                if path.is_dir() or path.stat().st_nlink == 1:  # a second name is of a file already synced
                    sync(path)
            remove(self.store / name)
            folder.rename(self.store / name)
        except Exception as error:
            if not isinstance(error, CardlexError | OSError | MemoryError):
                # Libraries hide a full disk behind errors of their own. This raises the plain one, if so.
                with (folder / "probe").open("wb") as probe:
                    probe.writelines([bytes(1 << 20)] * (_PROBE_BYTES >> 20))
            raise
        finally:
            remove(folder)


def unique_name(prefix: str) -> str:
    return f"{prefix}-{secrets.token_hex(4)}"


def read_json(path: Path, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError):
        return None


def write_json(path: Path, value: object) -> None:
    unfinished = path.with_suffix(".tmp")
    unfinished.write_bytes(msgspec.json.format(msgspec.json.encode(value)))
    unfinished.replace(path)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def sync(path: Path) -> None:
    """Get it onto the disk before anything counts on it, in case the power fails."""
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
