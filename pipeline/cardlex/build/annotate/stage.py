"""Parses each distinct passage once, then gives every face that has it a copy of its rows."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl

from cardlex.build.annotate.cache import Cache, Frames
from cardlex.build.annotate.implied import Reader, write_implied
from cardlex.build.annotate.learning import Learnt
from cardlex.build.annotate.workers import FACE_COLUMNS, PASSAGE_TABLES, Job, parse_all, passage_key
from cardlex.meaning.passes import linked_passages
from cardlex.syntax.context import face_context
from cardlex.syntax.grammar import OracleGrammar, load_grammar
from cardlex.tables.annotations import GRAMMAR_RULES
from cardlex.tables.frames import polars_schema
from cardlex.tables.table import Table


def run(source_dir: Path, out_dir: Path, cache_dir: Path, progress: Callable[[int, int], None]) -> None:
    grammar = load_grammar()
    columns = [*FACE_COLUMNS, "name", "text", "types", "subtypes", "supertypes", "mana_cost", "is_custom"]
    faces = pl.read_parquet(source_dir / "faces.parquet", columns=columns, glob=False).sort(
        "card_name", "face_id"
    )
    learnt = Learnt.from_folder(grammar, source_dir, faces)
    jobs, uses = _passages(faces, learnt)
    frames = _parsed(jobs, cache_dir, progress)

    uses = pl.concat([uses, faces.select(FACE_COLUMNS)[uses["face"]]], how="horizontal")
    for table in PASSAGE_TABLES:  # each copy's ids go on from the copy before
        counts = frames[table.name].group_by("passage").len()
        size = pl.col("len").fill_null(0).cast(pl.Int64)
        uses = uses.join(counts, "passage", "left", maintain_order="left")
        uses = uses.with_columns((size.cum_sum() - size + 1).alias(f"first_{table.name}")).drop("len")
    out_dir.mkdir(parents=True, exist_ok=True)

    def write(table: Table) -> None:
        path = out_dir / f"{table.name}.parquet"
        _copies(table, frames[table.name], uses).write_parquet(path, compression_level=1)

    with ThreadPoolExecutor(2) as threads:  # polars keeps only about one core busy with one table
        list(threads.map(write, PASSAGE_TABLES))
    _rules(grammar).write_parquet(out_dir / f"{GRAMMAR_RULES.name}.parquet")
    learnt.write(out_dir)
    reader = Reader(cache_dir / "definitions", learnt.subtypes, learnt.every_word)
    write_implied(source_dir, out_dir, reader, learnt.actions, learnt.definitions)


def _passages(faces: pl.DataFrame, learnt: Learnt) -> tuple[dict[int, Job], pl.DataFrame]:
    """The distinct passages by key, and where each is used. A key covers all that a parse depends on."""
    jobs: dict[int, Job] = {}
    uses = []
    columns = faces.select(
        "card_id", "name", "text", "types", "supertypes", "mana_cost", "is_custom", may=learnt.may_be_in_text
    )
    for face, (card_id, name, text, types, supertypes, cost, is_custom, may) in enumerate(columns.rows()):
        subtypes, words = learnt.for_card(card_id, is_custom) if may else ((), ())
        context = face_context(name, text or "", types or (), supertypes or (), subtypes, cost or "", words)
        line_no = 1
        for passages in linked_passages(text or "", context.is_spell):
            lines = [line for passage in passages for line in passage]
            own = context.narrowed("\n".join(lines))
            key = passage_key(lines, own)
            jobs.setdefault(key, Job(key, passages, own))
            uses.append((face, key, line_no))
            line_no += len(lines)
    schema = {"face": pl.Int64, "passage": pl.Int64, "first_line_no": pl.Int32}
    return jobs, pl.DataFrame(uses, schema=schema, orient="row")


def _parsed(jobs: dict[int, Job], cache_dir: Path, progress: Callable[[int, int], None]) -> Frames:
    """The rows of these passages, and perhaps of some that are no longer used."""
    cache = Cache(cache_dir)
    known = {key for part in cache.parts for key in part["lines"]["passage"].to_list()}
    unknown = [job for key, job in jobs.items() if key not in known]
    batches, done = [], 0
    for count, tables in parse_all(unknown):
        batches.append({name: pl.DataFrame(table) for name, table in tables.items()})
        done += count
        progress(done, len(unknown))
    new = _joined(batches)
    frames = _joined([*cache.parts, new])
    if unknown:
        cache.keep(new, frames, jobs)
    return frames


def _joined(parts: list[Frames]) -> Frames:
    return {name: pl.concat([part[name] for part in parts], rechunk=True) for name in parts[0]}


def _copies(table: Table, rows: pl.DataFrame, uses: pl.DataFrame) -> pl.DataFrame:
    columns = []
    for column in table.columns:
        value = pl.col(column.name)
        if column.type == "BIGINT":
            value += pl.col(
                f"first_{column.references.partition('.')[0] if column.references else table.name}"
            )
        elif column.name == "line_no":
            value += pl.col("first_line_no")
        columns.append(value)
    # Ids were given in this order, so there is no need to sort by them.
    return uses.lazy().join(rows.lazy(), "passage", maintain_order="left_right").select(columns).collect()


def _rules(grammar: OracleGrammar) -> pl.DataFrame:
    definitions = grammar.definitions
    sizes = [(name, rule.place, len(rule.alternatives)) for name, rule in definitions.rules.items()]
    sizes += [(name, words.place, len(words.entries)) for name, words in definitions.word_lists.items()]
    rows = [
        (name, place.file.removeprefix("grammar/"), place.line, size, name in grammar.language.host_lists)
        for name, place, size in sizes
    ]
    return pl.DataFrame(rows, schema=polars_schema(GRAMMAR_RULES), orient="row").sort("rule")
