"""One run: each stage in turn, unless its output for these inputs and this code is already in the store.

Stages are imported when they run, so that a night with nothing new does not wait for polars.
"""

import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cardlex.build import annotate, download
from cardlex.build.demo import DEMO_FILE, DEMO_SOURCE
from cardlex.build.download import Download
from cardlex.build.run import hold_back, publishing, salvage
from cardlex.build.run.folder import Build, DataFolder, State, unique_name
from cardlex.build.run.record import StageRecord, read_record, write_with_record
from cardlex.common.database import DATABASE_NAME
from cardlex.common.database_file import stamp_of
from cardlex.common.errors import CardlexError
from cardlex.common.fingerprint import code_of, fingerprint
from cardlex.common.resources import GRAMMAR_DIR, SQL_DIR
from cardlex.common.terminal import Progress, log, progress

_MOST_LOADS = 3
_LARGE_SOURCE_BYTES = 8 << 20  # unpacking it leaves a core idle for long enough to get annotate ready


class Run:
    """Each stage's method first runs those before it, as far back as normalise."""

    def __init__(self, folder: DataFolder, state: State, accept: bool) -> None:
        self.folder = folder
        self.state = state
        self.outputs: dict[str, Path] = {}
        self._build = folder.read_build()
        self._accept = accept
        self._has_downloaded = False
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
            self.state.earlier_download = last
            self.state.download_seconds = time.monotonic() - started
            log(f"download: got {found.source} in {self.state.download_seconds:.1f} s")
        self.state.download, self._has_downloaded = found, True
        self.folder.write_state(self.state)

    def normalise(self, *, before_annotate: bool = False) -> Path:
        def write(out_dir: Path, report: Progress) -> list[str]:
            from cardlex.build.normalise import normalise

            with ThreadPoolExecutor(1) as thread:
                if before_annotate and path.stat().st_size > _LARGE_SOURCE_BYTES:
                    # If that fails, annotate comes upon the same fault and reports it.
                    thread.submit(annotate.get_ready)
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
            code = [*code_of("build.normalise"), GRAMMAR_DIR]  # the lexicon tells type lines
        else:
            code = code_of("build.normalise", without="cards.files")
        try:
            return self._stage("normalise", fingerprint(*inputs, *code), write)
        except CardlexError:
            self._give_up(found)
            raise

    def annotate(self) -> Path:
        def write(out_dir: Path, report: Progress) -> None:
            self.folder.cache.mkdir(exist_ok=True)
            annotate.annotate(source_dir, out_dir, self.folder.cache, report)

        source_dir = self.outputs.get("normalise") or self.normalise(before_annotate=True)
        code = annotate.code_key()
        inputs = [source_dir / f"{name}.parquet" for name in ("faces", "tokens", "listed_keywords")]
        key = fingerprint(*inputs, self._grammar_key(code), code)
        return self._stage("annotate", key, write)

    def publish(self) -> None:
        """Load and report, which are switched in together."""
        source_dir = self._normalise_last_good()
        meta = json.loads((source_dir / "meta.json").read_bytes())
        if (old := self._build) and not self._accept:
            hold_back.check(self.folder, old, self._download, source_dir, meta["date"])
        annotation_dir = self.annotate()

        if not (old and publishing.is_untouched(self.folder, old)):
            salvage.set_aside_if_damaged(self.folder)
        user_files = (self.folder.user / "sql", self.folder.user / "lists")
        key = fingerprint(source_dir.name, annotation_dir.name, *user_files, self._load_code)
        record = (
            read_record(self.folder.store / old.load) if old and old.load.startswith(f"load-{key}") else None
        )
        if not (old and record and publishing.has_database_of(self.folder, old)):
            self._load_and_publish(key, meta)
            return
        _log_outcome("load", "up to date", record)
        build = replace(
            old, download=self._download, report=self._report(old.load, self.folder.database).name
        )
        if build != old or not publishing.has_files_of(self.folder, build):
            publishing.publish_files(self.folder, build)

    def summary(self) -> str:
        note = " (invented demo cards, not real data)" if self._download.source == DEMO_SOURCE else ""
        return f"Database:  {self.folder.database}{note}\nDashboard: {self.folder.dashboard}"

    @property
    def _download(self) -> Download:
        if not self.state.download:
            raise CardlexError(
                f"Nothing has been downloaded into {self.folder.path}. Run `cardlex download`."
            )
        return self.state.download

    @cached_property
    def _load_code(self) -> str:
        return fingerprint(SQL_DIR, *code_of("build.load"))

    def _give_up(self, bad: Download) -> None:
        """Go back to the download before one that cannot be read, so that it does not stop later runs."""
        published = self._build.download if self._build else None
        if published and published.file == bad.file:
            return  # a card file that is being edited
        for good in (self.state.earlier_download, published):
            if good and good.file != bad.file and (self.folder.raw / good.file).exists():
                self.state.download, self.state.earlier_download = good, None
                return

    def _normalise_last_good(self) -> Path:
        while True:
            tried = self._download
            try:
                return self.normalise(before_annotate=True)
            except CardlexError as error:
                if self._has_downloaded or self._download == tried:
                    raise
                log(f"warning: {error} The download before it is used instead.")

    def _grammar_key(self, code: str) -> str:
        files = fingerprint(GRAMMAR_DIR, code)
        if files not in self.state.grammar_keys:
            from cardlex.build.annotate.built_grammar import grammar_key

            self.state.grammar_keys = {files: grammar_key()}
        return self.state.grammar_keys[files]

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
        self.outputs[stage] = output
        return output

    def _load_and_publish(self, key: str, meta: dict[str, Any]) -> None:
        old, database = self._build, self.folder.database
        if old and not publishing.has_files_of(self.folder, old):
            publishing.publish_files(self.folder, old)  # the history is carried on from those
        for _ in range(_MOST_LOADS):
            stamp = publishing.wait_for_writers(database)
            # If it holds nothing of the user's, the time to copy it can be saved.
            is_from_scratch = not database.exists() or bool(
                old and old.is_from_scratch and stamp == old.stamp
            )
            load_dir = self._load(key, meta, None if is_from_scratch else database)
            build = Build(
                download=self._download,
                normalise=self.outputs["normalise"].name,
                annotate=self.outputs["annotate"].name,
                load=load_dir.name,
                report=self._report(load_dir.name, load_dir / DATABASE_NAME).name,
                data_version=meta["version"],
                data_date=meta["date"],
                built_at=datetime.now(UTC),
                stamp=stamp_of(load_dir / DATABASE_NAME),
                is_from_scratch=is_from_scratch,
            )
            if publishing.publish_all(self.folder, build, replaces=stamp):
                return
            log("load: the database was written to meanwhile, so this load is not published")
        raise CardlexError(
            f"{database} keeps being written to, and stays as it is. Run again when that is done."
        )

    def _load(self, key: str, meta: dict[str, Any], old_database: Path | None) -> Path:
        from cardlex.build.load import load
        from cardlex.syntax.grammar import load_grammar

        old = self._build
        run = {
            "source": self._download.source,
            "source_sha256": self._download.sha256,
            "data_version": meta["version"],
            "data_date": meta["date"],
            "grammar_hash": load_grammar().fingerprint,
            "download_seconds": 0 if old and old.download == self._download else self.state.download_seconds,
        }
        source_dir, annotation_dir = self.outputs["normalise"], self.outputs["annotate"]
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
                cache_dir=self.folder.cache / "database",
                code_key=self._load_code,
                old_database=old_database,
                old_parquet_dir=self.folder.parquet,
                run=run,
            )

        # Never reused unless it is published: the user may have written to the old database since.
        return self._stage("load", unique_name(key), write)

    def _report(self, load_dir: str, database: Path) -> Path:
        def write(out_dir: Path, _: Progress) -> None:
            from cardlex.build.report import write_report

            write_report(database, out_dir)

        return self._stage("report", fingerprint(load_dir, *code_of("build.report")), write)


def _log_outcome(stage: str, outcome: str, record: StageRecord) -> None:
    log(f"{stage}: {outcome}")
    for warning in record.warnings:
        log(f"warning: {warning}")
