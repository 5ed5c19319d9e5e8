"""Random sequences of what befalls a data folder, checked against a model: the rows that were committed.

After each refresh that ends well, every such row is in cards.duckdb or in a file that its log names, and the
database, the Parquet files and the dashboard are all of the newest build.

Runs, kills, files and both versions of DuckDB are real. To make a refresh take milliseconds, each stage only
writes the number of its day; the load does so in the real load's copy of the old database.

This is a program of its own, since it forks for each step, which a process that has used DuckDB cannot do.
"""

import argparse
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import traceback
from collections import Counter
from pathlib import Path

import duckdb

STEPS = {"refresh": 3, "kill": 4, "busy": 1, "write": 6, "copy": 2, "reader": 1}
FILE_EVENTS = {"os.rename", "os.remove", "os.link", "shutil.copyfile", "shutil.rmtree"}


def in_child(work, *arguments):
    """What `work` returns in a process that then ends without closing anything; None if it was killed."""
    reading, writing = os.pipe()
    if not (pid := os.fork()):
        try:
            os.write(writing, json.dumps(work(*arguments)).encode())
        except BaseException:
            os.write(writing, json.dumps({"crash": traceback.format_exc()}).encode())
        os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        result = json.loads(pipe.read() or "null")
    os.waitpid(pid, 0)
    assert not (isinstance(result, dict) and "crash" in result), result["crash"]
    return result


def write(database, number, is_clean):
    """Whether a new table and a new row were committed."""
    global connection  # so that nothing closes it
    try:
        connection = duckdb.connect(database, config={"threads": 1})
    except duckdb.IOException:  # a reader has it
        return False
    connection.execute(
        f"begin; create table table_{number} as select {number}; insert into notes values ({number}); commit"
    )
    if is_clean:
        connection.close()
    return True


def read_rows(database):
    with duckdb.connect(database, read_only=True, config={"threads": 1}) as connection:
        notes = [number for (number,) in connection.execute("from notes").fetchall()]
        tables = {name for (name,) in connection.execute("select table_name from duckdb_tables()").fetchall()}
        [(day,)] = connection.execute("select max(run_id) from runs").fetchall()
    assert len(notes) == len(set(notes)), f"a log was replayed twice: {notes}"
    return day, [number for number in notes if f"table_{number}" in tables]


def shrink_stages():
    from cardlex.build import annotate, load, normalise, report
    from cardlex.build.annotate import built_grammar
    from cardlex.build.run import migration, running, stages  # noqa: F401 (imported once, for every child)

    def tiny_normalise(source, out_dir, *_, **__):
        (out_dir / "meta.json").write_text(json.dumps({"version": source.read_text(), "date": None}))
        (out_dir / "faces.parquet").touch()

    def tiny_load(source_dir, annotation_dir, out_dir, progress, *, old_database, run, **_):
        if old_database:
            load.copy_database(old_database, out_dir / "cards.duckdb")
        with load.open_for_load(out_dir / "cards.duckdb", is_users=bool(old_database)) as connection:
            connection.execute(
                "create table if not exists notes (number int); create or replace table runs as "
                f"select {json.loads(run['data_version'])['data']} as run_id, now()::timestamp as built_at;"
                f"copy runs to '{out_dir}/runs.parquet'"
            )
        for name in ("day.parquet", "day"):
            (out_dir / name).write_text(run["data_version"])

    normalise.normalise, annotate.annotate, load.load = tiny_normalise, lambda *_: None, tiny_load
    report.write_report = lambda database, out_dir: (
        shutil.copy(day_file(database), out_dir / "index.html") and None
    )
    built_grammar.grammar_key()
    stages.code_of = lambda *_, **__: []
    stages.SQL_DIR = stages.GRAMMAR_DIR = Path(__file__)


def day_file(database):
    return (
        database.with_name("day")
        if database.with_name("day").exists()
        else database.parent / "parquet/day.parquet"
    )


def refresh(folder, source, log, kill_at, is_busy):
    from cardlex.build.run.running import running
    from cardlex.common.errors import CardlexError

    def meddle(event, details):
        nonlocal kill_at
        if is_busy and event == "os.rename" and Path(details[1]) == folder / "cards.duckdb":
            raise PermissionError(13, "The file is in use")
        if kill_at is not None and event in FILE_EVENTS and (kill_at := kill_at - 1) < 0:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.stderr = log.open("w")
    sys.addaudithook(meddle)
    try:
        with running(folder, accept=True) as run:
            run.download(str(source))
            run.publish()
    except CardlexError as error:
        return str(error)
    return "ok"


class Sequence:
    def __init__(self, seed, scratch, starts, old_client, tally):
        self.random, self.scratch, self.old_client, self.tally = (
            random.Random(seed),
            scratch,
            old_client,
            tally,
        )
        start = self.random.choices(list(starts), [4, 1][: len(starts)])[0]
        self.folder = shutil.copytree(starts[start], scratch / "data", symlinks=True)
        self.may_be_aside = start == "format 1"
        self.day, self.committed, self.readers, self.story = 1, set(), [], [start]
        tally[start] += 1

    def run(self):
        try:
            for step in self.random.choices(list(STEPS), list(STEPS.values()), k=self.random.randint(4, 8)):
                getattr(self, step)()
            self.refresh()
        finally:
            self.close_readers()

    def note(self, step):
        self.story.append(step)
        self.tally[step] += 1

    def attempt(self, kill_at=None, is_busy=False):
        self.day += self.random.random() < 0.7
        (source := self.scratch / "source.json").write_text(json.dumps({"data": self.day}))
        return in_child(refresh, self.folder, source, self.scratch / "log", kill_at, is_busy)

    def refresh(self):
        self.note("refresh")
        assert (outcome := self.attempt()) == "ok", outcome
        self.check()

    def kill(self):
        outcome = self.attempt(kill_at=self.random.randrange(42))
        assert outcome in (None, "ok"), outcome
        self.note("refresh" if outcome else "killed refresh")
        self.may_be_aside = True
        if outcome:
            self.check()

    def busy(self):
        self.note("refresh with a busy file")
        if (outcome := self.attempt(is_busy=True)) == "ok":
            self.check()
        else:
            assert "The file is in use" in outcome, outcome

    def write(self):
        is_old, is_clean = self.random.random() < 0.5 and self.old_client, self.random.random() < 0.4
        arguments = (str(self.folder / "cards.duckdb"), len(self.story), is_clean)
        if not (self.folder / "cards.duckdb").exists():
            return
        if is_old:
            print(json.dumps(arguments), file=self.old_client.stdin, flush=True)
        if json.loads(self.old_client.stdout.readline()) if is_old else in_child(write, *arguments):
            self.committed.add(len(self.story))
            self.note(f"{'clean' if is_clean else 'unclean'} write by DuckDB {1 if is_old else 2}")

    def copy(self):
        way = self.random.choice(["with links", "without links", "dereferenced"])
        self.note(f"copy {way}")
        copy = self.scratch / f"copy-{len(self.story)}"
        subprocess.run(
            ["cp", "-RL" if way == "dereferenced" else "-a", self.folder, copy], capture_output=True
        )
        if way == "without links":
            subprocess.run(["find", copy, "-type", "l", "-delete"], check=True)
        shutil.rmtree(self.folder)
        self.folder = copy

    def reader(self):
        if not (self.folder / "cards.duckdb").exists():
            return
        self.note("open reader")
        reading, writing = os.pipe()
        if not (pid := os.fork()):
            try:
                with duckdb.connect(self.folder / "cards.duckdb", read_only=True, config={"threads": 1}):
                    os.write(writing, b"open")
                    signal.pause()
            finally:
                os._exit(0)
        self.readers.append(pid)
        os.close(writing)
        with os.fdopen(reading, "rb") as pipe:
            assert pipe.read(4), "a reader cannot open the database"

    def close_readers(self):
        for pid in self.readers:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)

    def check(self):
        day, found = in_child(read_rows, str(self.folder / "cards.duckdb"))
        files = [(self.folder / name).read_text() for name in ("parquet/day.parquet", "report/index.html")]
        assert [day, *(json.loads(text)["data"] for text in files)] == [self.day] * 3
        if self.committed - set(found):
            assert self.may_be_aside, f"rows {self.committed - set(found)} are not in the database"
            self.tally["checks that found rows only in a named file"] += 1
            for path in self.folder.glob("*.duckdb"):
                if str(path) in (self.scratch / "log").read_text():
                    found += in_child(read_rows, str(path))[1]
        assert self.committed <= set(found), f"rows {self.committed - set(found)} are lost"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--old-duckdb", help="a folder with DuckDB 1 in it")
    parser.add_argument("--old-folder", type=Path, help="a data folder of format 1, with a table `notes`")
    options = parser.parse_args()

    shrink_stages()
    options.scratch.mkdir(exist_ok=True)
    (source := options.scratch / "source.json").write_text(json.dumps({"data": 1}))
    starts = {"format 2": options.scratch / "start"}
    assert in_child(refresh, starts["format 2"], source, options.scratch / "log", None, False) == "ok"
    starts |= {"format 1": options.old_folder} if options.old_folder else {}
    old_client = options.old_duckdb and subprocess.Popen(
        [sys.executable, __file__, "client"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": options.old_duckdb},
    )
    tally = Counter()
    for seed in range(options.first_seed, options.first_seed + options.count):
        sequence = Sequence(seed, options.scratch / str(seed), starts, old_client, tally)
        try:
            sequence.run()
            shutil.rmtree(sequence.scratch)
        except AssertionError as error:
            tally["failed"] += 1
            print(f"Seed {seed}: {'; '.join(sequence.story)}: {error}", file=sys.stderr, flush=True)
    print(json.dumps(dict(sorted(tally.items())), indent=1))
    sys.exit(bool(tally["failed"]))


if __name__ == "__main__":
    if sys.argv[1:] == ["client"]:
        assert duckdb.__version__.startswith("1.")
        for line in sys.stdin:
            print(json.dumps(in_child(write, *json.loads(line))), flush=True)
    else:
        main()
