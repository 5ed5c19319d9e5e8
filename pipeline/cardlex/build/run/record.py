"""What a stage leaves with its output, to show that it is whole and how it was made."""

import os
import time
from collections.abc import Callable
from pathlib import Path

import msgspec

from cardlex.build.run.folder import read_json
from cardlex.common.database import DATABASE_NAME

_NAME = ".stage.json"


class StageRecord(msgspec.Struct):
    seconds: float
    cpu_seconds: float  # with the stage's workers
    sizes: dict[str, int]  # of its files
    warnings: list[str]


def write_with_record(folder: Path, write: Callable[[], list[str] | None]) -> StageRecord:
    """`write` fills the folder, and may return warnings."""
    started, cpu_before = time.monotonic(), sum(os.times()[:4])
    warnings = write() or []
    files = filter(Path.is_file, folder.rglob("*"))
    sizes = {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}
    record = StageRecord(time.monotonic() - started, sum(os.times()[:4]) - cpu_before, sizes, warnings)
    (folder / _NAME).write_bytes(msgspec.json.encode(record))
    return record


def read_record(folder: Path) -> StageRecord | None:
    """None if there is no such output, or a file of it has been lost or cut."""
    record = read_json(folder / _NAME, StageRecord)
    for name, size in record.sizes.items() if record else ():
        path = folder / name
        # The database is moved out when it is published.
        if name != DATABASE_NAME and not (path.exists() and path.stat().st_size == size):
            return None
    return record
