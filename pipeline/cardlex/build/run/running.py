"""What surrounds every run: the lock, mending what the last run left, the outcome, and tidying up."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import duckdb

from cardlex.build import download
from cardlex.build.run import publishing, salvage
from cardlex.build.run.folder import BUILD_FILE, FORMAT, DataFolder, LastRun, State, remove
from cardlex.build.run.stages import Run
from cardlex.common.database import first_line
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import log


@contextmanager
def running(data_dir: Path, *, accept: bool = False) -> Iterator[Run]:
    folder = DataFolder(data_dir)
    with _plain_errors(folder), folder.locked():
        state = folder.read_state()
        outcome = state.last_run = LastRun(datetime.now(UTC))
        for path in folder.store.glob("unfinished-*"):
            remove(path)  # first, in case that is what fills the disk
        folder.write_state(state)
        run = None
        try:
            with _plain_errors(folder):
                publishing.recover(folder)
                if state.format < FORMAT:
                    _migrate(folder, state)
                run = Run(folder, state, accept)
                yield run
            outcome.outcome = "ok"
        except KeyboardInterrupt:
            outcome.outcome = "interrupted"
            log("Interrupted. The last database stays.")
            raise
        except BaseException as error:
            outcome.outcome, outcome.message = "failed", first_line(error)
            raise
        finally:
            with suppress(OSError, MemoryError):
                salvage.name_those_set_aside(folder)
                if run and not (folder.store / publishing.SWITCH).exists():
                    _prune(run)
            with suppress(OSError):
                folder.write_state(state)


def _migrate(folder: DataFolder, state: State) -> None:
    from cardlex.build.run.migration import migrate

    migrate(folder)
    state.format = FORMAT
    folder.write_state(state)
    log(f"{folder.path} now has format {FORMAT}, in which cards.duckdb, parquet/ and report/ are not links.")


def _prune(run: Run) -> None:
    """Keep what is published, and the newest output of each early stage for the next run to use."""
    store, build = run.folder.store, run.folder.read_build()
    keep = {BUILD_FILE, build.normalise, build.annotate, build.load, build.report} if build else set()
    for stage in ("normalise", "annotate"):
        by_age = sorted(store.glob(f"{stage}-*"), key=lambda path: path.stat().st_mtime_ns)
        keep |= {run.outputs[stage].name} if stage in run.outputs else {path.name for path in by_age[-1:]}
    for path in store.glob("*"):
        if path.name not in keep:
            remove(path)
    downloads = (run.state.download, run.state.earlier_download, build and build.download)
    download.prune(run.folder.raw, {found.file for found in downloads if found})


@contextmanager
def _plain_errors(folder: DataFolder) -> Iterator[None]:
    """Say in one line what the machine lacked."""
    try:
        yield
    except (KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # polars panics with one of these
        if isinstance(error, MemoryError | duckdb.OutOfMemoryException) or (
            isinstance(error, OSError) and error.errno == errno.ENOMEM
        ):
            cause = "Out of memory"
        elif isinstance(error, OSError):
            is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            place = folder.path if is_full or not error.filename else error.filename
            cause = f"{place}: {error.strerror or first_line(error)}"
        elif isinstance(error, CardlexError):
            raise
        elif cap := _memory_cap():
            # Libraries fail in many ways when they cannot map a file or start a thread.
            cause = f"Probably out of memory, which is capped at {cap >> 20:,} MiB ({first_line(error)})"
        elif isinstance(error, duckdb.Error):
            cause = f"{folder.path}: {first_line(error)}"
        else:
            raise
        raise CardlexError(f"{cause}. The last database stays.") from error


def _memory_cap() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    caps = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    return min((cap for cap in caps if cap != resource.RLIM_INFINITY), default=None)
