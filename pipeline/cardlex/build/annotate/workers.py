"""Parses passages on all cores."""

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool

from cardlex.build.annotate.batches import Job, parse_batch
from cardlex.build.annotate.packing import Packed, pack
from cardlex.common.errors import CardlexError
from cardlex.meaning.vocabulary import load_vocabulary
from cardlex.syntax.grammar import load_grammar

_BATCH = 800
_BATCHES_A_WORKER = 2  # so that it never waits for the next
_WORTH_A_PROCESS = 1500  # passages
# A forked worker has the compiled grammar already, which saves it two seconds. It lacks the threads of polars
# and DuckDB, so it must never call those. Only Linux forks safely.
_HOW_STARTED = "fork" if sys.platform == "linux" else "spawn"


class Workers:
    """Processes that parse, if there is enough to do. The memory that parsing takes goes when they end."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._count = 0

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        # Work is never taken back from the pool: with a cancelled future, Python 3.11 hangs if a worker dies.
        if self._pool:
            self._pool.shutdown()

    def start(self, passages: int) -> None:
        """Start workers for so many passages, while no other thread is at work. One alone gains nothing."""
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        if (count := min(cores, passages // _WORTH_A_PROCESS)) > 1:
            self._pool = ProcessPoolExecutor(count, multiprocessing.get_context(_HOW_STARTED), _start_worker)
            self._count = count
            if _HOW_STARTED == "fork":  # a spawned worker inherits nothing
                warm_up()
                gc.freeze()  # so that no worker collects an object of polars or DuckDB
                self._pool.submit(warm_up)  # a pool forks all its workers with its first task
                gc.unfreeze()

    def parse(self, jobs: Sequence[Job]) -> Iterator[tuple[int, Packed]]:
        """Batches as they finish, each with its number of passages."""
        jobs = sorted(jobs, key=_ending)
        batches = [jobs[first : first + _BATCH] for first in range(0, len(jobs), _BATCH)]
        batches.sort(key=_length)  # taken from the end, so that the workers finish on short ones, together
        try:
            if not self._pool:
                yield from zip(map(len, batches), map(_parse_and_pack, batches), strict=True)
                return
            sent: dict[Future[Packed], int] = {}
            while batches or sent:
                while batches and len(sent) < self._count * _BATCHES_A_WORKER:
                    batch = batches.pop()
                    sent[self._pool.submit(_parse_and_pack, batch)] = len(batch)
                for future in wait(sent, return_when=FIRST_COMPLETED).done:
                    yield sent.pop(future), future.result()
        except BrokenProcessPool:
            raise CardlexError("annotate: a parser process was ended, perhaps for lack of memory") from None


def warm_up() -> None:
    """Do now what the first batch would have to."""
    load_vocabulary()
    load_grammar().parser.compile()


def _parse_and_pack(jobs: Sequence[Job]) -> Packed:
    return {name: pack(rows) for name, rows in parse_batch(jobs).items()}


def _ending(job: Job) -> str:
    """Lines that end alike share much of their parse, if they are in one batch."""
    return max((line.partition(" (")[0] for lines in job.passages for line in lines), key=len)[::-1]


def _length(batch: Sequence[Job]) -> int:
    return sum(len(line) for job in batch for lines in job.passages for line in lines)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.disable()  # between batches too
    atexit.register(gc.freeze)  # and at the end


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
