"""Tries an edited grammar on the lines of a build, and finds what a full run with it would change."""

import gc
import glob
import json
import multiprocessing
import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import duckdb

from cardlex.build.annotate.built_grammar import BuiltGrammar
from cardlex.build.annotate.learning import Learnt
from cardlex.build.run.folder import DataFolder
from cardlex.common.database import has_table, open_database
from cardlex.common.terminal import log, progress
from cardlex.engine import touched_lines
from cardlex.meaning.outline import outline
from cardlex.meaning.passes import Line
from cardlex.meaning.vocabulary import load_vocabulary
from cardlex.quality.corpus import Run, learn_again, read_faces
from cardlex.quality.word_index import WordIndex
from cardlex.syntax.context import stem
from cardlex.syntax.diagnosis import Stop
from cardlex.syntax.differences import marked_difference, tree_difference
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.learnt import LearntWord
from cardlex.syntax.trees import as_json

CHANGES = ("lost", "meaning_changed", "tree_changed", "gained")  # what may be a fault of the edit first

_BATCH = 250
_WORTH_A_PROCESS = 2500  # runs

_LINES = """
    with chosen as (from lines where face_id in (select unnest(?::varchar[])))
    select face_id, line_no, card_name, text, tree::varchar, {meaning}
    from chosen
"""
_MEANING = """
    is_understood, coalesce(
        (select list(meaning::varchar order by ability_id) filter (meaning is not null)
        from abilities where abilities.line_id = chosen.line_id and parent_id is null), []
    )
"""
# Words do not tell whether a line takes too much work, nor the kind that is guessed for a header that
# failed, which shapes the trees of its modes.
_ALWAYS_READ = (
    "select distinct text from lines where failure = 'limit' or (is_kind_inferred and status = 'parsed')"
)


class Outcome(NamedTuple):
    """What a grammar makes of a line."""

    tree: str | None  # as in `lines.tree`
    is_understood: bool | None = None  # None too in a build from before there were meanings
    meanings: Sequence[str] = ()
    stop: Stop | None = None
    problem: str | None = None


class ChangedLine(NamedTuple):
    change: str  # one of CHANGES
    card_name: str
    face_id: str
    line_no: int
    text: str
    before: Outcome
    after: Outcome

    @property
    def difference(self) -> str:
        """How the trees or meanings differ, and where the line stops if it now fails."""
        if self.change == "meaning_changed":
            old, new = (
                [line for each in side.meanings for line in outline(json.loads(each))]
                for side in (self.before, self.after)
            )
            shown = marked_difference(old, new)
        else:
            shown = tree_difference(self.before.tree, self.after.tree)
        if self.after.problem and self.change != "tree_changed":
            shown.append(f"+ not understood: {self.after.problem}")
        if stop := self.after.stop:
            shown.append(f"+ {stop.cause}: {self.text[: stop.offset]}▸{self.text[stop.offset :]}")
        return "\n".join(shown)


class Trial(NamedTuple):
    changes: list[ChangedLine]
    lines_read: int  # distinct ones
    lines: int

    @property
    def summary(self) -> str:
        counts = Counter(line.change for line in self.changes)
        found = ", ".join(f"{count:,} {change}" for change, count in counts.items()) or "no line changed"
        return f"Read {self.lines_read:,} of {self.lines:,} distinct lines again: {found}."


def try_grammar(data_dir: Path, grammar_dir: Path) -> Trial:
    load_grammar.cache_clear()  # a notebook tries one edit after another
    load_vocabulary.cache_clear()
    grammar = load_grammar(grammar_dir)
    connection, built_with = _open_build(data_dir)
    with connection:
        texts = [text for (text,) in connection.execute("select distinct text from lines").fetchall()]
        learnt = learn_again(connection, grammar)
        touched = _touched(texts, built_with, BuiltGrammar.of(grammar))
        touched.update(_with_learnt_words(connection, learnt))
        touched.update(text for (text,) in connection.execute(_ALWAYS_READ).fetchall())
        condition = "face_id in (select face_id from lines where text in (select unnest(?::varchar[])))"
        faces = list(read_faces(connection, learnt, condition, list(touched)))
        has_meanings = "is_understood" in connection.sql("from lines").columns
        query = _LINES.format(meaning=_MEANING if has_meanings else "null, []")
        rows = connection.execute(query, [[face.face_id for face in faces]]).fetchall()
    stored = {(face_id, line_no): rest for face_id, line_no, *rest in rows}

    runs = {each for face in faces for each in face.runs if not touched.isdisjoint(each.lines)}
    outcomes = _read_all(grammar_dir, sorted(runs, key=lambda each: each.lines))
    changes = []
    for face in faces:
        first = 1
        for run in face.runs:
            for line_no, after in enumerate(outcomes.get(run, ()), first):
                card_name, text, *outcome = stored[face.face_id, line_no]
                before = Outcome(*outcome)
                for change in _changes(before, after):
                    changes.append(ChangedLine(change, card_name, face.face_id, line_no, text, before, after))
            first += len(run.lines)
    changes.sort(key=lambda line: (CHANGES.index(line.change), line.card_name, line.face_id, line.line_no))
    return Trial(changes, len({line for run in runs for line in run.lines}), len(texts))


def _changes(before: Outcome, after: Outcome) -> list[str]:
    if not (before.tree and after.tree):
        return ["lost"] if before.tree else ["gained"] if after.tree else []
    is_meant_alike = (before.is_understood, before.meanings) == (after.is_understood, after.meanings)
    found = [] if is_meant_alike or before.is_understood is None else ["meaning_changed"]
    return found if before.tree == after.tree else [*found, "tree_changed"]


def _open_build(data_dir: Path) -> tuple[duckdb.DuckDBPyConnection, BuiltGrammar | None]:
    """The published tables, and the grammar that made them if that is known."""
    folder = DataFolder(data_dir)
    build = folder.read_build()
    built_with = BuiltGrammar.read(folder.store / build.annotate) if build else None
    if not build or not built_with:
        return open_database(data_dir), None
    # The files that the database was loaded from: they go with the record, whatever was done to it since.
    connection = duckdb.connect()
    outputs = dict.fromkeys(("lines", "abilities", "learnt_words"), build.annotate) | dict.fromkeys(
        ("faces", "cards", "tokens", "listed_keywords"), build.normalise
    )
    for table, output in outputs.items():
        if (path := folder.store / output / f"{table}.parquet").exists():  # an earlier cardlex wrote fewer
            connection.read_parquet(glob.escape(str(path))).to_view(table)
    return connection, built_with


def _touched(texts: list[str], old: BuiltGrammar | None, new: BuiltGrammar) -> set[str]:
    """The lines that the two grammars may read differently."""
    if not old or old.code != new.code:
        log("Every line is read, since the code or grammar/meaning/ has changed. `cardlex all` catches up.")
        return set(texts)
    index = WordIndex(texts)
    found = touched_lines(old.outline, new.outline, index.with_word)
    for name, entries in new.host_lists.items():  # these decide which words can fill a slot
        for entry in {entry for entry, _ in entries.items() ^ old.host_lists[name].items()}:
            found |= index.with_letters(stem(entry))
    return set(index.lines(found))


def _with_learnt_words(connection: duckdb.DuckDBPyConnection, learnt: Learnt) -> list[str]:
    """The lines that may use a keyword that either grammar learns. No outline has those words."""
    stems = {each for word in learnt.every_word for each in word.stems}
    if has_table(connection, "learnt_words"):
        rows = connection.execute("select entries from learnt_words where entries is not null").fetchall()
        stems.update(each for (entries,) in rows for each in LearntWord.from_json(entries).stems)
    query = "select distinct text from lines join unnest(?::varchar[]) s(stem) on contains(lower(text), stem)"
    return [text for (text,) in connection.execute(query, [list(stems)]).fetchall()]


def _read_all(grammar_dir: Path, runs: list[Run]) -> dict[Run, list[Outcome]]:
    batches = [runs[first : first + _BATCH] for first in range(0, len(runs), _BATCH)]
    workers = min(os.cpu_count() or 1, len(runs) // _WORTH_A_PROCESS)
    outcomes: list[list[Outcome]] = []
    with (
        ProcessPoolExecutor(workers or 1, multiprocessing.get_context("spawn")) as pool,
        progress("diff") as report,
    ):
        for batch in (pool.map if workers > 1 else map)(_read, repeat(grammar_dir), batches):
            outcomes += batch
            report(len(outcomes), len(runs))
    return dict(zip(runs, outcomes, strict=True))


def _read(grammar_dir: Path, runs: Sequence[Run]) -> list[list[Outcome]]:
    gc.disable()  # matches and trees hold no cycles, and collecting them takes a third of the time
    try:
        return [list(map(_outcome, run.read(load_grammar(grammar_dir)))) for run in runs]
    finally:
        gc.enable()


def _outcome(line: Line) -> Outcome:
    tree = as_json(line.reading.tree) if line.reading.tree else None
    return Outcome(
        tree, line.is_understood, line.meanings, line.reading.stop, line.problem and line.problem.reason
    )
