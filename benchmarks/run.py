"""Measures cardlex against its yardsticks in one run, and prints the table of docs/performance.md.

Every measure is a process of its own. Exits with 1 if a requirement is missed. Needs Linux or macOS.
"""

import argparse
import json
import os
import platform
import random
import shutil
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import psutil
from grammar_edits import KINDS, edit_at_random

from cardlex.build.download.checksum import file_sha256
from cardlex.common.resources import GRAMMAR_DIR

JSON_LOAD = "import json, lzma, sys; json.load(lzma.open(sys.argv[1]))"
PHASE = """
import json, phase, sys, time
faces = json.load(open(sys.argv[1]))[int(sys.argv[2]) :: int(sys.argv[3])]
started = time.process_time()
for face in faces:
    phase.build_oracle_face(face, None)
print(time.process_time() - started)
"""
SEARCHES = ("t:creature ability(trigger:enters does:draw)", 'o:"draw a card" c:u mv<=2', "is:sweeper")
OPTIONAL = ("phase", "edits", "ten-times")
STAGES = ("normalise", "annotate", "load", "report")
EDITS = 30
ROUNDS = 5  # a shared machine's speed drifts by a third, so the two sides of each ratio take turns


class Usage(NamedTuple):
    seconds: float
    gigabytes: float  # the peak of the largest process
    gigabytes_together: float  # the peak of all processes together, if that was watched
    output: str


class Row(NamedTuple):
    measure: str
    ours: str
    yardstick: str
    result: str
    required: str
    holds: bool | None  # None where nothing is required


def peak_together(pid: int, ended: threading.Event) -> float:
    """Sampled five times a second. Pages that processes share count for each of them."""
    peak = 0
    while not ended.wait(0.2):
        with suppress(psutil.Error):  # one has just ended
            parent = psutil.Process(pid)
            peak = max(peak, sum(each.memory_info().rss for each in (parent, *parent.children(True))))
    return peak / 1e9


class Failed(SystemExit):
    pass


def python(label: str, *arguments: object, watch: bool = False) -> Usage:
    print(f"{label} ...", file=sys.stderr, flush=True)
    with TemporaryFile("w+") as output, TemporaryFile("w+") as log, ThreadPoolExecutor(1) as thread:
        started, ended = time.perf_counter(), threading.Event()
        process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=output, stderr=log)
        together = thread.submit(peak_together, process.pid, ended) if watch else None
        try:
            _, process.returncode, usage = os.wait4(process.pid, 0)
        finally:
            ended.set()
        seconds = time.perf_counter() - started
        output.seek(0)
        log.seek(0)
        if process.returncode:
            raise Failed(f"{label} failed:\n{log.read()}")
        largest = usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024)
        return Usage(seconds, largest, max(largest, together.result() if together else 0), output.read())


def cardlex_all(label: str, source: Path, data_dir: Path, watch: bool = False) -> Usage:
    return python(label, "-m", "cardlex", "all", "--source", source, "--data-dir", data_dir, watch=watch)


def stage_record(data_dir: Path, stage: str) -> dict[str, float]:
    [path] = data_dir.glob(f"store/{stage}-*/.stage.json")
    return dict(json.loads(path.read_text()))


def one_round(no: int, source: Path, inputs: Path, data_dir: Path, skip: list[str]) -> dict[str, float]:
    shutil.rmtree(data_dir, ignore_errors=True)
    plain = python(f"round {no + 1} of {ROUNDS}: json.load", "-c", JSON_LOAD, source)
    cold = cardlex_all("cold run", source, data_dir, watch=True)
    figures = {
        "json.load": plain.seconds,
        "json.load memory": plain.gigabytes,
        "cold": cold.seconds,
        "cold memory": cold.gigabytes,
        "cold memory together": cold.gigabytes_together,
        "annotate cpu": stage_record(data_dir, "annotate")["cpu_seconds"],
        **{stage: stage_record(data_dir, stage)["seconds"] for stage in STAGES},
        "nothing changed": cardlex_all("nothing changed", source, data_dir).seconds,
        "300 new cards": cardlex_all("300 new cards", inputs / "new-cards.json.xz", data_dir).seconds,
    }
    if "phase" not in skip:  # it is slow, so each round has its share of the faces
        figures["phase"] = ROUNDS * float(
            python("phase", "-c", PHASE, inputs / "faces.json", no, ROUNDS).output
        )
    return figures


def grammar_edits(data_dir: Path, folder: Path) -> Iterator[float]:
    """The seconds that `diff --grammar` takes for one random edit after another, of each kind in turn."""
    dice = random.Random(1)
    for kind in cycle(KINDS):
        shutil.copytree(GRAMMAR_DIR, folder, dirs_exist_ok=True)
        edit = edit_at_random(folder, kind, dice)
        try:
            yield python(edit, "-m", "cardlex", "diff", "--grammar", folder, "--data-dir", data_dir).seconds
        except Failed as error:
            if "code does not expect" not in str(error):  # such an edit is refused, and so not timed
                raise


def measure(source: Path, inputs: Path, scratch: Path, skip: list[str]) -> Iterator[Row]:
    data_dir = scratch / "data"
    rounds = [one_round(no, source, inputs, data_dir, skip) for no in range(ROUNDS)]
    mean = {name: statistics.mean(each[name] for each in rounds) for name in rounds[0]}
    cold, memory = mean["cold"], max(each["cold memory"] for each in rounds)

    def ratio(over: str, under: str, form: str) -> str:
        each = sorted(figures[over] / figures[under] for figures in rounds)
        return f"{mean[over] / mean[under]:{form}} ({each[0]:{form}} to {each[-1]:{form}})"

    parts = ", ".join(f"{stage} {mean[stage]:.1f}" for stage in STAGES)
    ours, theirs = f"{cold:.1f} s ({parts})", f"`json.load` {mean['json.load']:.1f} s"
    result, holds = ratio("cold", "json.load", ".2f"), cold <= 1.8 * mean["json.load"]
    yield Row("cold `cardlex all`", ours, theirs, result, "at most 1.8 times", holds)

    if "phase" in mean:
        cpu, phase = mean["annotate cpu"], mean["phase"]
        ours, theirs, result = f"{cpu:.1f} s", f"phase {phase:.1f} s", ratio("phase", "annotate cpu", ".2f")
        yield Row(
            "CPU time of a cold annotate", ours, theirs, result, "at least 4 times faster", phase >= 4 * cpu
        )

    ours, theirs = f"{memory:.2f} GB", f"`json.load` {mean['json.load memory']:.2f} GB"
    yield Row("peak memory of the largest process", ours, theirs, ours, "at most 0.7 GB", memory <= 0.7)
    ours = f"{max(each['cold memory together'] for each in rounds):.2f} GB"
    yield Row("peak memory of all processes together", ours, theirs, ours, "", None)

    for name, most in (("nothing changed", 0.05), ("300 new cards", 0.35)):
        ours, result = f"{mean[name]:.2f} s", ratio(name, "cold", ".1%")
        yield Row(name, ours, "the cold run", result, f"at most {most:.0%}", mean[name] <= most * cold)

    if "edits" not in skip:
        edits = sorted(islice(grammar_edits(data_dir, scratch / "grammar"), EDITS))
        median = statistics.median(edits)
        name, ours = f"`diff --grammar`, the median of {EDITS} edits", f"{median:.1f} s"
        result = f"{median / cold:.1%} ({edits[0] / cold:.1%} to {edits[-1] / cold:.1%})"
        yield Row(name, ours, "the cold run", result, "at most 15%", median <= 0.15 * cold)

    for query in SEARCHES:
        search = ("-m", "cardlex", "search", query, "--data-dir", data_dir)
        seconds = statistics.median(python("search", *search).seconds for _ in range(5))
        ours = f"{seconds:.2f} s"
        yield Row(f"search `{query}`", ours, "", ours, "under 0.5 s", seconds < 0.5)

    if "ten-times" not in skip:
        large = cardlex_all("ten times the printings", inputs / "ten-times.json.xz", scratch / "large")
        for name, ours, times, most in (
            ("time", f"{large.seconds:.1f} s", large.seconds / cold, 11),
            ("memory", f"{large.gigabytes:.2f} GB", large.gigabytes / memory, 2),
        ):
            result = f"{times:.2f} times"
            yield Row(
                f"ten times the printings: {name}",
                ours,
                "the cold run",
                result,
                f"at most {most}",
                times <= most,
            )


def main() -> None:
    reference = os.environ.get("CARDLEX_REFERENCE_DIR")
    parser = argparse.ArgumentParser(description=__doc__)
    default = reference and Path(reference, "corpus/2026/AllPrintings.json.xz")
    parser.add_argument("--source", type=Path, default=default, help="a local AllPrintings.json.xz")
    parser.add_argument("--work-dir", type=Path, default=Path("build/bench"), help="keeps the made-up inputs")
    parser.add_argument(
        "--skip", choices=OPTIONAL, action="append", default=[], help="leave out a slow measure"
    )
    options = parser.parse_args()
    if not options.source or not options.source.is_file():
        parser.error("name a local AllPrintings.json.xz with SOURCE= (--source)")

    inputs = options.work_dir / file_sha256(options.source)[:16]
    if not (inputs / "faces.json").exists():
        inputs.mkdir(parents=True, exist_ok=True)
        python("making the inputs, once", Path(__file__).with_name("inputs.py"), options.source, inputs)

    machine = f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}"
    print(f"{machine}, Python {platform.python_version()}.\n")
    print("| measure | cardlex | against | result | required | holds |\n|---|---|---|---|---|---|")
    rows = []
    with TemporaryDirectory(dir=options.work_dir) as scratch:
        for row in measure(options.source, inputs, Path(scratch), options.skip):
            print("|", " | ".join(row[:-1]), "|", {True: "yes", False: "**no**", None: ""}[row.holds], "|")
            rows.append(row)
    sys.exit(any(row.holds is False for row in rows))


if __name__ == "__main__":
    main()
