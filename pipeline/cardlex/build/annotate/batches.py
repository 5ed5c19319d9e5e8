"""Turns a batch of passages into Arrow tables. Workers import this, so it must not import polars."""

import gc
import hashlib
from collections.abc import Sequence
from functools import cache
from itertools import chain, islice, repeat
from typing import NamedTuple

import pyarrow as pa
from msgspec.structs import astuple

from cardlex.meaning.passes import understand_all
from cardlex.syntax.context import Context
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.passages import read_passages
from cardlex.syntax.surprises import SURPRISES, unexpected_tree
from cardlex.tables.annotations import ANNOTATION_TABLES, GRAMMAR_RULES
from cardlex.tables.rows import rows_of_runs
from cardlex.tables.rows.records import Rows, own_columns
from cardlex.tables.table import Table

PASSAGE_TABLES = tuple(table for table in ANNOTATION_TABLES if table is not GRAMMAR_RULES)

Tables = dict[str, pa.Table]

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
def schema_of(table: Table) -> pa.Schema:
    columns = [(column.name, _TYPES[column.type]) for column in own_columns(table)]
    return pa.schema([("passage", pa.int64()), *columns])


def parse_batch(jobs: Sequence[Job]) -> Tables:
    collects = gc.isenabled()
    gc.disable()  # matches and trees hold no cycles, and collecting them took a third of the time
    try:
        return _tables(jobs)
    except SURPRISES as error:
        if len(jobs) == 1:
            raise unexpected_tree(chain.from_iterable(jobs[0].passages), error) from error
        for job in jobs:  # to find which
            parse_batch([job])
        raise
    finally:
        if collects:
            gc.enable()


def _tables(jobs: Sequence[Job]) -> Tables:
    read = iter(
        read_passages(load_grammar(), [(lines, job.context) for job in jobs for lines in job.passages])
    )
    runs = [list(islice(read, len(job.passages))) for job in jobs]
    drafts = understand_all([(passages, job.context) for job, passages in zip(jobs, runs, strict=True)])
    rows = rows_of_runs(list(zip(runs, drafts, [job.context.names for job in jobs], strict=True)))
    for draft in drafts:
        draft.release()
    keys = [job.key for job in jobs]
    return {table.name: _as_arrow(table, keys, rows) for table in PASSAGE_TABLES}


def _as_arrow(table: Table, keys: list[int], of_each_job: list[Rows]) -> pa.Table:
    schema, groups = schema_of(table), [rows.get(table.name, ()) for rows in of_each_job]
    passage = pa.array(list(chain.from_iterable(map(repeat, keys, map(len, groups)))), pa.int64())
    # Arrow takes tuples faster than dicts, columns or JSON.
    rows = pa.array(list(map(astuple, chain.from_iterable(groups))), pa.struct(schema.remove(0)))
    return pa.Table.from_arrays([passage, *rows.flatten()], schema=schema)
