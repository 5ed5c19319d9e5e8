"""Splits faces into the passages that are parsed. One that many faces have is parsed once."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import polars as pl

from cardlex.build.annotate.batches import Job, passage_key
from cardlex.build.annotate.learning import Learnt
from cardlex.meaning.passes import linked_passages
from cardlex.syntax.context import face_context

_SAID = ("name", "text", "types", "supertypes", "mana_cost")
_USES = {"face": pl.UInt32, "passage": pl.Int64, "first_line_no": pl.Int32}
_FILE = "uses.parquet"


def find_passages(
    faces: pl.DataFrame, learnt: Learnt, known: pl.Series, cache_folder: Path
) -> tuple[list[Job], pl.DataFrame]:
    """The passages that are not `known`, and a row for each use of any passage, in the order of the faces.

    A face is not split again if it is as it was in the last run, and so is all that it may have learnt.
    """
    lesson = pl.when(learnt.may_be_in_text).then(
        pl.format("{} {} {}", "card_id", "is_custom", pl.lit(learnt.key))
    )
    lists = pl.col("types", "supertypes").list.join(" ")
    said = faces.select(lists, "name", "text", "mana_cost", lesson=lesson)
    keys = said.hash_rows().to_frame("face_key").with_row_index("face")
    is_whole = pl.col("passage").is_in(known.implode()).all().over("face")
    kept = keys.join(_last_uses(cache_folder), "face_key").filter(is_whole).select(*_USES)

    others = faces.with_row_index("face").join(kept, "face", "anti")
    jobs, uses = {}, []
    for face, line_no, job in _split(others, learnt):
        jobs[job.key] = job
        uses.append((face, job.key, line_no))
    every_use = pl.concat([kept, pl.DataFrame(uses, _USES, orient="row")]).join(keys, "face")
    old = set(known)
    return [job for key, job in jobs.items() if key not in old], every_use.sort("face", "first_line_no")


def keep_uses(uses: pl.DataFrame, cache_folder: Path) -> None:
    """For the next run's `find_passages`."""
    distinct = uses.drop("face").unique()
    cache_folder.mkdir(parents=True, exist_ok=True)
    distinct.write_parquet(unfinished := cache_folder / "uses.tmp", compression="lz4")
    unfinished.replace(cache_folder / _FILE)


def _last_uses(cache_folder: Path) -> pl.DataFrame:
    with suppress(OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException):
        return pl.read_parquet(cache_folder / _FILE, glob=False)
    return pl.DataFrame(schema={**_USES, "face_key": pl.UInt64}).drop("face")


def _split(faces: pl.DataFrame, learnt: Learnt) -> Iterator[tuple[int, int, Job]]:
    """Each passage with its face and its first line's number. Its key covers all that a parse depends on."""
    columns = faces.drop_nulls("text").select(
        "face", "card_id", *_SAID, "is_custom", may=learnt.may_be_in_text
    )
    for face, card_id, name, text, types, supertypes, cost, is_custom, may in columns.rows():
        subtypes, words = learnt.for_card(card_id, is_custom) if may else ((), ())
        context = face_context(name, text, types or (), supertypes or (), subtypes, cost or "", words)
        line_no = 1
        for passages in linked_passages(text, context.is_spell):
            lines = [line for passage in passages for line in passage]
            own = context.narrowed("\n".join(lines))
            yield face, line_no, Job(passage_key(lines, own), passages, own)
            line_no += len(lines)
