"""Parses each distinct passage once, then gives every face that has it a copy of its rows."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl

from cardlex.build.annotate.answers import Answers
from cardlex.build.annotate.batches import PASSAGE_TABLES
from cardlex.build.annotate.cache import Cache
from cardlex.build.annotate.copier import Copier
from cardlex.build.annotate.implied import NEEDED, Reader, write_implied
from cardlex.build.annotate.learning import Learnt
from cardlex.build.annotate.passages import find_passages, keep_uses
from cardlex.build.annotate.workers import Workers
from cardlex.syntax.grammar import OracleGrammar, load_grammar
from cardlex.syntax.learning.trials import Trial
from cardlex.tables.annotations import GRAMMAR_RULES
from cardlex.tables.frames import polars_schema
from cardlex.tables.rows.records import FACE_COLUMNS


def run(
    source_dir: Path, out_dir: Path, cache_dir: Path, progress: Callable[[int, int], None], workers: Workers
) -> None:
    grammar = load_grammar()
    columns = [*FACE_COLUMNS, "name", "text", "types", "subtypes", "supertypes", "mana_cost", "is_custom"]
    faces = pl.read_parquet(source_dir / "faces.parquet", columns=columns, glob=False).sort(
        "card_name", "face_id"
    )
    cache = Cache(cache_dir)
    trials = Answers(cache.folder / "trials.json", Trial)
    learnt = Learnt.from_folder(grammar, source_dir, faces, trials)
    jobs, uses = find_passages(faces, learnt, cache.passages(), cache.folder)
    if jobs:
        workers.start(len(jobs))
        with cache.adding(uses["passage"]) as add:
            done = 0
            for count, tables in workers.parse(jobs):
                add(tables)
                progress(done := done + count, len(jobs))
    keep_uses(uses, cache.folder)
    trials.keep()

    out_dir.mkdir(parents=True, exist_ok=True)
    write = Copier(cache, uses.hstack(faces.select(FACE_COLUMNS)[uses["face"]]), out_dir).write
    with ThreadPoolExecutor(2) as threads:  # one table keeps only one core busy

        def add_implied() -> None:
            reader = Reader(cache_dir / "definitions", learnt.subtypes, learnt.every_word, workers)
            write_implied(source_dir, out_dir, reader, learnt.actions, learnt.definitions)

        list(threads.map(write, [table for table in PASSAGE_TABLES if table.name in NEEDED]))
        implied = threads.submit(add_implied)
        list(threads.map(write, [table for table in PASSAGE_TABLES if table.name not in NEEDED]))
        implied.result()
    _rules(grammar).write_parquet(out_dir / f"{GRAMMAR_RULES.name}.parquet")
    learnt.write(out_dir)


def _rules(grammar: OracleGrammar) -> pl.DataFrame:
    definitions = grammar.definitions
    sizes = [(name, rule.place, len(rule.alternatives)) for name, rule in definitions.rules.items()]
    sizes += [(name, words.place, len(words.entries)) for name, words in definitions.word_lists.items()]
    rows = [
        (name, place.file.removeprefix("grammar/"), place.line, size, name in grammar.language.host_lists)
        for name, place, size in sizes
    ]
    return pl.DataFrame(rows, schema=polars_schema(GRAMMAR_RULES), orient="row").sort("rule")
