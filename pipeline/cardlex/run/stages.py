"""One run: each stage in turn, unless its output for these inputs and this code is already in the store.

Stages are imported when they run, so that a night with nothing new does not wait for polars.
"""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from cardlex import download
from cardlex.database import DATABASE_NAME, file_stamp, first_line
from cardlex.demo import DEMO_FILE, DEMO_SOURCE
from cardlex.download import Download
from cardlex.errors import CardlexError
from cardlex.resources import GRAMMAR_DIR, SQL_DIR
from cardlex.run import handover
from cardlex.run.fingerprint import code_of, fingerprint
from cardlex.run.folder import Build, DataFolder, LastRun, unique_name
from cardlex.terminal import Progress, log, progress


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
                    folder.write_state(run.state)
    except OSError as error:
        place = error.filename or folder.path
        raise CardlexError(
            f"{place}: {error.strerror or first_line(error)}. The last database stays."
        ) from error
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
            from cardlex.normalise import normalise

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
            code = [*code_of("normalise"), GRAMMAR_DIR]  # the lexicon tells a card file's type lines
        else:
            code = code_of("normalise", without="cardfiles")
        return self._stage("normalise", fingerprint(*inputs, *code), write)

    def annotate(self) -> Path:
        def write(out_dir: Path, report: Progress) -> None:
            from cardlex.annotate import annotate

            self.folder.cache.mkdir(exist_ok=True)
            annotate(source_dir, out_dir, self.folder.cache, report)

        source_dir = self._outputs.get("normalise") or self.normalise()
        key = fingerprint(source_dir / "faces.parquet", GRAMMAR_DIR, *code_of("annotate"))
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
        key = fingerprint(source_dir.name, annotation_dir.name, SQL_DIR, *user_files, *code_of("load"))
        if old and self._is_loaded(old, key):
            _log_outcome("load", "up to date", self.folder.store / old.load)
            load_dir, built_at, stamp, superseded = old.load, old.built_at, old.database_stamp, old.superseded
        else:
            old_database, superseded = handover.hand_over(self.folder, old)
            load_dir = self._load(key, meta, old_database).name
            built_at = datetime.now(UTC)
            stamp = file_stamp(self.folder.store / load_dir / DATABASE_NAME)

        report_dir = self._report(load_dir)
        names = (source_dir.name, annotation_dir.name, load_dir, report_dir.name)
        build = Build(self._download, *names, meta["version"], meta["date"], built_at, stamp, superseded)
        if not self.folder.is_published(build):
            self.folder.publish(build, is_new_database=not old or old.load != load_dir)

    def summary(self) -> str:
        note = " (invented demo cards, not real data)" if self._download.source == DEMO_SOURCE else ""
        return f"Database:  {self.folder.database}{note}\nDashboard: {self.folder.dashboard}"

    def remove_unfinished(self) -> None:
        self.folder.prune(
            {p.name for p in self.folder.store.glob("*") if not p.name.startswith("unfinished")}
        )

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
        if _is_complete(output):
            _log_outcome(stage, "up to date", output)
        else:
            started, cpu_before = time.monotonic(), _cpu_seconds()
            with self.folder.writing(output.name) as out_dir, progress(stage) as report:
                warnings = write(out_dir, report) or []
                files = [path.relative_to(out_dir).as_posix() for path in out_dir.rglob("*")]
                seconds, cpu_seconds = time.monotonic() - started, _cpu_seconds() - cpu_before
                record = {
                    "seconds": seconds,
                    "cpu_seconds": cpu_seconds,
                    "files": files,
                    "warnings": warnings,
                }
                (out_dir / ".stage.json").write_text(json.dumps(record))
            _log_outcome(stage, f"done in {seconds:.1f} s", output)
        self._outputs[stage] = output
        return output

    def _hold_back(self, source_dir: Path, date: str | None) -> None:
        old = self._build
        if self._accept or not old or old.download.sha256 == self._download.sha256:
            return
        if old.download.source == DEMO_SOURCE or (old.download.is_card_file and self._download.is_card_file):
            return  # a designer who cuts cards means it
        from cardlex.load.hold_back import losses

        reasons = []
        if date and old.data_date and date < old.data_date:
            reasons.append(f"is older than the last ({date}, against {old.data_date})")
        old_dir = self.folder.store / old.normalise
        if _is_complete(old_dir) and (lost := losses(old_dir, source_dir)):
            reasons.append(lost)
        if reasons:
            raise CardlexError(
                f"Held back: the build in {self._download.source} {', and '.join(reasons)}. "
                "The last database stays. To take this build anyway, run again with --accept."
            )

    def _is_loaded(self, build: Build, key: str) -> bool:
        return (
            build.load.startswith(f"load-{key}")
            and self.folder.database.exists()
            and _is_complete(self.folder.store / build.load)
            and not handover.to_take_in(self.folder, handover.settle(self.folder, build))
        )

    def _load(self, key: str, meta: dict[str, Any], old_database: Path | None) -> Path:
        from cardlex.load import load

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
            run[f"{stage}_seconds"] = 0 if is_reused else _read_record(output)["seconds"]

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
            from cardlex.report import write_report

            write_report(self.folder.store / load_dir / DATABASE_NAME, out_dir)

        return self._stage("report", fingerprint(load_dir, *code_of("report")), write)


def _log_outcome(stage: str, outcome: str, output: Path) -> None:
    log(f"{stage}: {outcome}")
    for warning in _read_record(output).get("warnings", []):
        log(f"warning: {warning}")


def _cpu_seconds() -> float:
    """Of this process and its finished workers."""
    return sum(os.times()[:4])


def _read_record(output: Path) -> Any:
    return json.loads((output / ".stage.json").read_bytes())


def _is_complete(output: Path) -> bool:
    try:
        return all((output / name).exists() for name in _read_record(output)["files"])
    except (FileNotFoundError, ValueError):
        return False
