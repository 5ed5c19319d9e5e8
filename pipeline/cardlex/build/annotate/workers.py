"""Parses passages on all cores, and hands their rows back as Arrow tables."""

import gc
import hashlib
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from itertools import islice
from typing import NamedTuple

import pyarrow as pa

from cardlex.common.errors import CardlexError
from cardlex.meaning.passes import understand
from cardlex.syntax.context import Context
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.passages import read_passages
from cardlex.tables.annotations import ANNOTATION_TABLES, GRAMMAR_RULES
from cardlex.tables.rows import passage_rows
from cardlex.tables.rows.place import new_rows
from cardlex.tables.table import Table

PASSAGE_TABLES = tuple(table for table in ANNOTATION_TABLES if table is not GRAMMAR_RULES)
FACE_COLUMNS = ("card_id", "card_name", "face_id")

_BATCH = 500
_BATCHES_A_WORKER = 3  # enough to keep it busy while this process parses one
_WORTH_A_PROCESS = 1500  # passages; a worker takes about as long to start as to parse so many
_TYPES = {
    "VARCHAR": pa.string(),
    "JSON": pa.string(),
    "INTEGER": pa.int32(),
    "BIGINT": pa.int64(),
    "BOOLEAN": pa.bool_(),
    "VARCHAR[]": pa.list_(pa.string()),
}


class Job(NamedTuple):
    key: int
    passages: list[list[str]]  # one, or several that are linked
    context: Context


def passage_key(lines: list[str], context: Context) -> int:
    digest = hashlib.blake2b(ascii((lines, *context)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


@cache
def _row_type(table: Table) -> pa.StructType:
    columns = [
        (column.name, _TYPES[column.type]) for column in table.columns if column.name not in FACE_COLUMNS
    ]
    return pa.struct([("passage", pa.int64()), *columns])


def parse_batch(jobs: Sequence[Job]) -> dict[str, pa.Table]:
    collects = gc.isenabled()
    gc.disable()  # matches and trees hold no cycles, and collecting them took a third of the time
    try:
        return _tables(jobs)
    finally:
        if collects:
            gc.enable()


def _tables(jobs: Sequence[Job]) -> dict[str, pa.Table]:
    batch = new_rows()
    read = iter(
        read_passages(load_grammar(), [(lines, job.context) for job in jobs for lines in job.passages])
    )
    runs = [list(islice(read, len(job.passages))) for job in jobs]
    drafts = [understand(passages, job.context) for job, passages in zip(jobs, runs, strict=True)]
    for job, passages, draft in zip(jobs, runs, drafts, strict=True):
        for table, rows in passage_rows(passages, draft, job.context.names).items():
            for row in rows:
                row["passage"] = job.key
            batch[table] += rows
        draft.release()
    return {
        table.name: pa.Table.from_batches(
            [pa.RecordBatch.from_struct_array(pa.array(batch[table.name], _row_type(table)))]
        )
        for table in PASSAGE_TABLES
    }


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.disable()  # between batches too


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _ending(job: Job) -> str:
    """Lines that end alike share much of their parse, if they are in one batch."""
    return max((line.partition(" (")[0] for lines in job.passages for line in lines), key=len)[::-1]


def parse_all(jobs: Sequence[Job]) -> Iterator[tuple[int, dict[str, pa.Table]]]:
    """Batches as they finish, each with its number of passages. There is always at least one."""
    jobs = sorted(jobs, key=_ending)
    batches = [jobs[first : first + _BATCH] for first in range(0, len(jobs), _BATCH)] or [[]]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, len(jobs) // _WORTH_A_PROCESS) - 1  # this process parses too
    if workers < 1:
        yield from zip(map(len, batches), map(parse_batch, batches), strict=True)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        # Work is never taken back from the pool: with a cancelled future, Python 3.11 hangs if a worker dies.
        waiting = deque(batches)
        sent: deque[tuple[int, Future[dict[str, pa.Table]]]] = deque()
        while waiting or sent:  # the workers go from the front, and this process from the back
            if waiting and len(sent) < workers * _BATCHES_A_WORKER:
                batch = waiting.popleft()
                sent.append((len(batch), pool.submit(parse_batch, batch)))
            elif waiting and not sent[0][1].done():
                batch = waiting.pop()
                yield len(batch), parse_batch(batch)
            else:
                count, future = sent.popleft()
                yield count, future.result()
    except BrokenProcessPool:
        raise CardlexError("annotate: a parser process was ended, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)
