"""One run: each stage in turn, unless its output for these inputs and this code is already in the store.

Stages are imported when they run, so that a night with nothing new does not wait for polars.
"""

import errno
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cardlex.build import download
from cardlex.build.demo import DEMO_FILE, DEMO_SOURCE
from cardlex.build.download import Download
from cardlex.build.run import handover
from cardlex.build.run.folder import Build, DataFolder, LastRun, unique_name
from cardlex.build.run.record import StageRecord, read_record, write_with_record
from cardlex.common.database import DATABASE_NAME, file_stamp, first_line
from cardlex.common.errors import CardlexError
from cardlex.common.fingerprint import code_of, fingerprint
from cardlex.common.resources import GRAMMAR_DIR, SQL_DIR
from cardlex.common.terminal import Progress, log, progress


@contextmanager
def running(data_dir: Path, *, accept: bool = False) -> Iterator["Run"]:
    """Hold the folder's lock, record how the run ends, and tidy up after it."""
    folder = DataFolder(data_dir)
    try:
        with folder.locked():
            run = Run(folder, accept)
            outcome = run.state.last_run = LastRun(datetime.now(UTC))
            run.remove_unfinished()  # first, in case that is what fills the disk
            folder.write_state(run.state)
            try:
                yield run
                outcome.outcome = "ok"
            except KeyboardInterrupt:
                outcome.outcome = "interrupted"
                log("Interrupted. The last database stays.")
                raise
            except Exception as error:
                outcome.outcome, outcome.message = "failed", first_line(error)
                raise
            finally:
                with suppress(OSError):
                    run.prune()
                with suppress(OSError):
                    folder.write_state(run.state)
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        place = folder.path if is_full or not error.filename else error.filename
        cause = error.strerror or first_line(error)
        raise CardlexError(f"{place}: {cause}. The last database stays.") from error
    except MemoryError as error:
        raise CardlexError("Out of memory. The last database stays.") from error


class Run:
    """Each stage's method first runs those before it, as far back as normalise."""

    def __init__(self, folder: DataFolder, accept: bool) -> None:
        self.folder = folder
        self.state = folder.read_state()
        self._build = folder.read_build()
        self._accept = accept
        self._outputs: dict[str, Path] = {}
        self._seconds: dict[str, float] = {}

    def download(self, source: str) -> None:
        started = time.monotonic()
        last = self.state.download
        with progress("download") as report:
            found = download.download(source, self.folder.raw, last, report)
        if source == str(DEMO_FILE):
            found = Download(DEMO_SOURCE, found.file, found.sha256)
        if last and last.sha256 == found.sha256:
            log(f"download: {found.source} is unchanged")
        else:
            self.state.download_seconds = time.monotonic() - started
            log(f"download: got {found.source} in {self.state.download_seconds:.1f} s")
        self.state.download = found
        self.folder.write_state(self.state)

    def normalise(self) -> Path:
        def write(out_dir: Path, report: Progress) -> list[str]:
            from cardlex.build.normalise import normalise

            return normalise(
                path,
                out_dir,
                report,
                name=found.source,
                is_card_file=found.is_card_file,
                cards_dir=self.folder.user / "cards",
            )

        found = self._download
        path = self.folder.raw / found.file
        inputs: list[str | Path] = [path if found.is_card_file else found.sha256, self.folder.user / "cards"]
        if found.is_card_file or any(self.folder.user.glob("cards/*")):
            code = [
                *code_of("build.normalise"),
                GRAMMAR_DIR,
            ]  # the lexicon tells type lines
        else:
            code = code_of("build.normalise", without="cards.files")
        return self._stage("normalise", fingerprint(*inputs, *code), write)

    def annotate(self) -> Path:
        def write(out_dir: Path, report: Progress) -> None:
            from cardlex.build.annotate import annotate

            self.folder.cache.mkdir(exist_ok=True)
            annotate(source_dir, out_dir, self.folder.cache, report)

        source_dir = self._outputs.get("normalise") or self.normalise()
        key = fingerprint(source_dir / "faces.parquet", GRAMMAR_DIR, *code_of("build.annotate"))
        return self._stage("annotate", key, write)

    def publish(self) -> None:
        """Load and report, which are switched in together."""
        source_dir = self.normalise()
        meta = json.loads((source_dir / "meta.json").read_bytes())
        self._hold_back(source_dir, meta["date"])
        annotation_dir = self.annotate()

        old = self._build
        handover.set_aside_if_damaged(self.folder)
        user_files = (self.folder.user / "sql", self.folder.user / "lists")
        key = fingerprint(source_dir.name, annotation_dir.name, SQL_DIR, *user_files, *code_of("build.load"))
        if old and (record := self._current_load(old, key)):
            _log_outcome("load", "up to date", record)
            build = replace(old, download=self._download, report=self._report(old.load).name)
        else:
            before = file_stamp(self.folder.database)
            build = self._new_build(key, meta)
            if file_stamp(self.folder.database) != before:
                log("load: the database was written to meanwhile, so it is loaded again")
                build = self._new_build(key, meta)  # what is written later still waits for the next run
        if not self.folder.is_published(build):
            self.folder.publish(build, is_new_database=not old or old.load != build.load)

    def summary(self) -> str:
        note = " (invented demo cards, not real data)" if self._download.source == DEMO_SOURCE else ""
        return f"Database:  {self.folder.database}{note}\nDashboard: {self.folder.dashboard}"

    def remove_unfinished(self) -> None:
        names = {path.name for path in self.folder.store.glob("*")}
        self.folder.prune(keep={name for name in names if not name.startswith("unfinished")})

    def prune(self) -> None:
        """Keep what is published, and the newest output of each early stage for the next run to use."""
        build = self.folder.read_build()
        keep = {old.folder for old in handover.settle(self.folder, build)}
        if build:
            keep |= {build.normalise, build.annotate, build.load, build.report}
        elif self.folder.database.exists():
            keep.add(self.folder.database.resolve().parent.name)
        for stage in ("normalise", "annotate"):
            by_age = sorted(self.folder.store.glob(f"{stage}-*"), key=lambda path: path.stat().st_mtime_ns)
            keep |= {self._outputs[stage].name} if stage in self._outputs else {p.name for p in by_age[-1:]}
        self.folder.prune(keep)
        in_use = {found.file for found in (self.state.download, build and build.download) if found}
        download.prune(self.folder.raw, in_use)

    @property
    def _download(self) -> Download:
        if not self.state.download:
            raise CardlexError(
                f"Nothing has been downloaded into {self.folder.path}. Run `cardlex download`."
            )
        return self.state.download

    def _stage(self, stage: str, key: str, write: Callable[[Path, Progress], list[str] | None]) -> Path:
        """Warnings are kept with the output, and repeated until their cause is mended."""
        output = self.folder.store / f"{stage}-{key}"
        if record := read_record(output):
            _log_outcome(stage, "up to date", record)
        else:
            with self.folder.writing(output.name) as out_dir, progress(stage) as report:
                record = write_with_record(out_dir, lambda: write(out_dir, report))
            _log_outcome(stage, f"done in {record.seconds:.1f} s", record)
        self._seconds[stage] = record.seconds
        self._outputs[stage] = output
        return output

    def _hold_back(self, source_dir: Path, date: str | None) -> None:
        old = self._build
        if self._accept or not old or old.download.sha256 == self._download.sha256:
            return
        if old.download.source == DEMO_SOURCE or (old.download.is_card_file and self._download.is_card_file):
            return  # a designer who cuts cards means it
        from cardlex.build.load.hold_back import losses

        reasons = []
        if date and old.data_date and date < old.data_date:
            reasons.append(f"is older than the last ({date}, against {old.data_date})")
        old_dir = self.folder.store / old.normalise
        if read_record(old_dir) and (lost := losses(old_dir, source_dir)):
            reasons.append(lost)
        if reasons:
            raise CardlexError(
                f"Held back: the build in {self._download.source} {', and '.join(reasons)}. "
                "The last database stays. To take this build anyway, run again with --accept."
            )

    def _current_load(self, build: Build, key: str) -> StageRecord | None:
        """The record of the published database, unless a new one is needed."""
        if not build.load.startswith(f"load-{key}") or not self.folder.database.exists():
            return None
        if handover.to_take_in(self.folder, handover.settle(self.folder, build)):
            return None
        return read_record(self.folder.store / build.load)

    def _new_build(self, key: str, meta: dict[str, Any]) -> Build:
        old_database, superseded = handover.hand_over(self.folder)
        old = self._build
        is_untouched = old and old.is_from_scratch and file_stamp(self.folder.database) == old.database_stamp
        if is_untouched and old_database == self.folder.database:
            old_database = None  # it holds nothing of the user's, so the time to copy it can be saved
        load_dir = self._load(key, meta, old_database)
        return Build(
            download=self._download,
            normalise=self._outputs["normalise"].name,
            annotate=self._outputs["annotate"].name,
            load=load_dir.name,
            report=self._report(load_dir.name).name,
            data_version=meta["version"],
            data_date=meta["date"],
            built_at=datetime.now(UTC),
            database_stamp=file_stamp(load_dir / DATABASE_NAME),
            superseded=superseded,
            is_from_scratch=old_database is None,
        )

    def _load(self, key: str, meta: dict[str, Any], old_database: Path | None) -> Path:
        from cardlex.build.load import load

        old = self._build
        run = {
            "source": self._download.source,
            "source_sha256": self._download.sha256,
            "data_version": meta["version"],
            "data_date": meta["date"],
            "grammar_hash": fingerprint(GRAMMAR_DIR),
            "download_seconds": 0 if old and old.download == self._download else self.state.download_seconds,
        }
        source_dir, annotation_dir = self._outputs["normalise"], self._outputs["annotate"]
        for stage, output in (("normalise", source_dir), ("annotate", annotation_dir)):
            is_reused = old and getattr(old, stage) == output.name
            run[f"{stage}_seconds"] = 0 if is_reused else self._seconds[stage]

        def write(out_dir: Path, report: Progress) -> list[str]:
            return load(
                source_dir,
                annotation_dir,
                out_dir,
                report,
                user_dir=self.folder.user,
                old_database=old_database,
                old_parquet_dir=self.folder.current / "parquet",
                run=run,
            )

        # Never reused unless it is published: the user may have written to the old database since.
        return self._stage("load", unique_name(key), write)

    def _report(self, load_dir: str) -> Path:
        def write(out_dir: Path, _: Progress) -> None:
            from cardlex.build.report import write_report

            write_report(self.folder.store / load_dir / DATABASE_NAME, out_dir)

        return self._stage("report", fingerprint(load_dir, *code_of("build.report")), write)


def _log_outcome(stage: str, outcome: str, record: StageRecord) -> None:
    log(f"{stage}: {outcome}")
    for warning in record.warnings:
        log(f"warning: {warning}")
