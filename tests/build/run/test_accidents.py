"""Real processes that are killed, interrupted, starved of disk or memory, or run twice."""

import json
import lzma
import signal
import sys
import time

import pytest

from invented import all_printings, card, card_set, write_source
from mirror import ARCHIVE, stall_after
from nights import CORE, SMALL, TUESDAY, published_day, query

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")

# Runs cardlex, which sends itself a signal just before the first file operation of a kind on a matching path.
DOOMED = """
import os, sys
signal, event, pattern, *arguments = sys.argv[1:]
def strike(name, details):
    global event
    if name == event and any(pattern in str(detail) for detail in details[:2]):
        event = None
        os.kill(os.getpid(), int(signal))
sys.addaudithook(strike)
sys.argv[1:] = arguments
from cardlex.cli import main
main()
"""

# Runs cardlex with two workers however little there is to parse, and kills one after the first batch.
LOSES_A_WORKER = """
import multiprocessing, os
from cardlex.build.annotate import workers
os.sched_getaffinity = lambda pid: {0, 1}
workers._WORTH_A_PROCESS, workers._BATCH = 1, 10
def parse(self, jobs, parse=workers.Workers.parse):
    for batch in parse(self, jobs):
        for worker in multiprocessing.active_children()[:1]:
            worker.kill()
        yield batch
workers.Workers.parse = parse
from cardlex.cli import main
main()
"""


@pytest.fixture
def tuesday(tmp_path, data_dir):
    return "all", "--source", write_source(tmp_path / "tuesday.json.xz", TUESDAY), "--data-dir", data_dir


def last_run(cli, data_dir):
    return json.loads(cli("status", "--data-dir", data_dir, "--format", "json").stdout)[0]["last_run"]


@pytest.mark.slow
def test_kill_at_each_step_leaves_one_whole_build(cli, start, data_dir, tuesday):
    steps = [
        ("os.rename", "copy.part", "Monday"),
        ("os.rename", "/normalise-", "Monday"),
        ("os.rename", "/annotate-", "Monday"),
        ("os.rename", "/report-", "Monday"),
        ("os.rename", "/switch/cards.duckdb", "Monday"),
        ("shutil.rmtree", "/annotate-", "Tuesday"),
    ]
    for event, pattern, day in steps:
        process = start("-c", DOOMED, int(signal.SIGKILL), event, pattern, *tuesday)
        assert process.wait() == -signal.SIGKILL, (pattern, process.stderr.read())
        assert (published_day(data_dir), last_run(cli, data_dir)) == (day, "killed")
    assert cli(*tuesday).exit_code == 0
    assert query(data_dir, "select run_id, card_name from changes") == [(2, "Newcomer")]
    assert len(list((data_dir / "store").iterdir())) == 5


@pytest.mark.slow
def test_a_killed_worker_ends_the_run_with_one_clear_line(start, data_dir, tmp_path):
    cards = [card(f"Healer {n}", f"{{T}}: You gain {n} life.") for n in range(500)]
    source = write_source(tmp_path / "many.json", all_printings(CORE, SMALL, card_set("BIG", cards)))
    process = start("-c", LOSES_A_WORKER, "all", "--source", source, "--data-dir", data_dir, "--accept")
    log = process.communicate(timeout=120)[1]
    assert (process.returncode, "Traceback" in log) == (1, False), log
    assert "a parser process was ended" in log.splitlines()[-1]
    assert published_day(data_dir) == "Monday"


@pytest.mark.slow
def test_ctrl_c(cli, start, data_dir, tuesday):
    process = start("-c", DOOMED, int(signal.SIGINT), "os.rename", "/load-", *tuesday, preexec_fn=heed_ctrl_c)
    log = process.communicate()[1]
    assert (process.returncode, "Traceback" in log) == (130, False)
    assert (published_day(data_dir), last_run(cli, data_dir)) == ("Monday", "interrupted")
    assert not list((data_dir / "store").glob("unfinished-*"))


def heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it


@pytest.mark.slow
def test_second_run_is_told_and_a_killed_download_resumes(cli, start, data_dir, mirror, tuesday):
    mirror.publish(tuesday[2].read_bytes())
    mirror.faults[ARCHIVE] = [stall_after(500)]
    arguments = ("all", "--source", mirror.url, "--data-dir", data_dir)
    first = start("-m", "cardlex", *arguments)
    while not any(part.stat().st_size for part in (data_dir / "raw").glob("*.part")):
        assert first.poll() is None
        time.sleep(0.02)
    second = cli(*arguments)
    assert (second.exit_code, "already under way" in second.stderr) == (1, True)
    assert last_run(cli, data_dir) == "running"
    first.kill()
    first.wait()
    assert cli(*arguments).exit_code == 0
    assert mirror.requests[-1][1]["Range"] == "bytes=500-"
    assert published_day(data_dir) == "Tuesday"


@pytest.mark.slow
def test_full_disk_at_any_stage(cli, start, data_dir, tuesday):
    """A cap on the size of files makes writes fail as a full disk does, and needs no root."""
    for size in (0, 1_000, 8_000, 100_000):
        cap = lambda size=size: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))  # noqa: E731
        process = start("-B", "-m", "cardlex", *tuesday, preexec_fn=cap)
        log = process.communicate()[1]
        assert (process.returncode, "Traceback" in log) == (1, False), log
        assert "too large" in log.splitlines()[-1]
        assert published_day(data_dir) == "Monday"
    assert cli(*tuesday).exit_code == 0
    assert published_day(data_dir) == "Tuesday"


def cap_memory_and_time():
    resource.setrlimit(resource.RLIMIT_DATA, (1536 << 20, 1536 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's cap on memory")
@pytest.mark.parametrize(("filling", "limit"), [(b'"a', "256 MiB"), (b"[[", "900 levels")])
@pytest.mark.slow
def test_small_archive_of_a_huge_or_deep_value_is_refused_under_a_cap(start, data_dir, filling, limit):
    bomb = data_dir / "bomb.json.xz"
    megabytes = lzma.compress(filling[1:] * (8 << 20), preset=0)
    bomb.write_bytes(lzma.compress(b'{"data": {"BIG": ' + filling) + megabytes * 500)
    process = start(
        "-m", "cardlex", "all", "--source", bomb, "--data-dir", data_dir, preexec_fn=cap_memory_and_time
    )
    log = process.communicate()[1]
    assert (process.returncode, f"limit of {limit}" in log) == (1, True), log
    assert published_day(data_dir) == "Monday"


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's cap on memory")
@pytest.mark.slow
def test_line_past_its_limit_fails_alone_under_a_cap(start, data_dir, tmp_path):
    endless = card("Endless", "Flying\nDraw a card" + ", then draw a card" * 50_000 + ".")
    source = write_source(tmp_path / "long.json", all_printings(CORE, SMALL, card_set("BIG", [endless])))
    arguments = ("all", "--source", source, "--data-dir", data_dir, "--accept")
    process = start("-m", "cardlex", *arguments, preexec_fn=cap_memory_and_time)
    assert process.wait() == 0, process.stderr.read()
    lines = query(data_dir, "select status, failure from lines where card_name = 'Endless' order by line_no")
    assert lines == [("parsed", None), ("failed", "limit")]
