"""Parses each distinct passage once, then gives every face that has it a copy of its rows."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl

from cardlex.build.annotate.answers import Answers
from cardlex.build.annotate.batches import PASSAGE_TABLES
from cardlex.build.annotate.cache import Cache
from cardlex.build.annotate.implied import NEEDED, Reader, write_implied
from cardlex.build.annotate.learning import Learnt
from cardlex.build.annotate.passages import find_passages, keep_uses
from cardlex.build.annotate.workers import Workers
from cardlex.syntax.grammar import OracleGrammar, load_grammar
from cardlex.syntax.learning.trials import Trial
from cardlex.tables.annotations import GRAMMAR_RULES
from cardlex.tables.frames import polars_schema
from cardlex.tables.rows.records import FACE_COLUMNS
from cardlex.tables.table import Table

_ROW_GROUP = 16_384  # whoever reads a file holds a whole group at once


def run(
    source_dir: Path, out_dir: Path, cache_dir: Path, progress: Callable[[int, int], None], workers: Workers
) -> None:
    grammar = load_grammar()
    columns = [*FACE_COLUMNS, "name", "text", "types", "subtypes", "supertypes", "mana_cost", "is_custom"]
    faces = pl.read_parquet(source_dir / "faces.parquet", columns=columns, glob=False).sort(
        "card_name", "face_id"
    )
    cache = Cache(cache_dir)
    if cache.is_empty:
        workers.expect(len(faces))  # they get ready while this process finds the passages
    trials = Answers(cache.folder / "trials.json", Trial)
    learnt = Learnt.from_folder(grammar, source_dir, faces, trials)
    jobs, uses = find_passages(faces, learnt, cache.passages(), cache.folder)
    if jobs:
        with cache.adding(uses["passage"]) as add:
            done = 0
            for count, tables in workers.parse(jobs):
                add(tables)
                progress(done := done + count, len(jobs))
    keep_uses(uses, cache.folder)
    trials.keep()

    out_dir.mkdir(parents=True, exist_ok=True)
    write = _copier(cache, uses.hstack(faces.select(FACE_COLUMNS)[uses["face"]]), out_dir)
    with ThreadPoolExecutor(2) as threads:  # polars keeps only about one core busy with one table

        def add_implied() -> None:
            reader = Reader(cache_dir / "definitions", learnt.subtypes, learnt.every_word, workers)
            write_implied(source_dir, out_dir, reader, learnt.actions, learnt.definitions)

        list(threads.map(write, [table for table in PASSAGE_TABLES if table.name in NEEDED]))
        implied = threads.submit(add_implied)
        list(threads.map(write, [table for table in PASSAGE_TABLES if table.name not in NEEDED]))
        implied.result()
    _rules(grammar).write_parquet(out_dir / f"{GRAMMAR_RULES.name}.parquet")
    learnt.write(out_dir)


def _copier(cache: Cache, uses: pl.DataFrame, out_dir: Path) -> Callable[[Table], None]:
    """A function that writes a table's file. Only that table is then in memory."""
    places = {table.name: _places(cache.rows(table.name, ["passage"]), uses) for table in PASSAGE_TABLES}
    uses = uses.with_columns(each["first_id"].alias(f"first_{name}") for name, each in places.items())

    def write(table: Table) -> None:
        copies = _copies(table, cache.rows(table.name), places[table.name], uses)
        path = out_dir / f"{table.name}.parquet"
        copies.write_parquet(path, compression_level=1, statistics=False, row_group_size=_ROW_GROUP)

    return write


def _places(rows: pl.DataFrame, uses: pl.DataFrame) -> pl.DataFrame:
    """For each use: where its passage's rows are, and its first id, which goes on from the use before."""
    runs = rows.select(pl.col("passage").rle()).unnest("passage").select(size="len", passage="value")
    size = pl.col("size").fill_null(0).cast(pl.Int64)
    runs = runs.with_columns(start=size.cum_sum() - size)
    places = uses.select("passage").join(runs, "passage", "left", maintain_order="left")
    return places.select("start", size=size, first_id=size.cum_sum() - size + 1)


def _copies(table: Table, rows: pl.DataFrame, places: pl.DataFrame, uses: pl.DataFrame) -> pl.DataFrame:
    pairs = (
        places.with_row_index("use")
        .filter(pl.col("size") > 0)
        .select("use", row=pl.int_ranges("start", pl.col("start") + pl.col("size")))
        .explode("row")
    )
    columns = []
    for column in table.columns:
        value = (
            uses[column.name][pairs["use"]]
            if column.name in FACE_COLUMNS
            else rows[column.name][pairs["row"]]
        )
        if column.type == "BIGINT":
            parent = column.references.partition(".")[0] if column.references else table.name
            value += uses[f"first_{parent}"][pairs["use"]]
        elif column.name == "line_no":
            value += uses["first_line_no"][pairs["use"]]
        columns.append(value)
    return pl.DataFrame(columns)


def _rules(grammar: OracleGrammar) -> pl.DataFrame:
    definitions = grammar.definitions
    sizes = [(name, rule.place, len(rule.alternatives)) for name, rule in definitions.rules.items()]
    sizes += [(name, words.place, len(words.entries)) for name, words in definitions.word_lists.items()]
    rows = [
        (name, place.file.removeprefix("grammar/"), place.line, size, name in grammar.language.host_lists)
        for name, place, size in sizes
    ]
    return pl.DataFrame(rows, schema=polars_schema(GRAMMAR_RULES), orient="row").sort("rule")
