"""Tries an edited grammar on the lines of a build, and finds what a full run with it would change."""

import gc
import glob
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
from cardlex.build.run.folder import DataFolder
from cardlex.common.database import open_database
from cardlex.common.terminal import log, progress
from cardlex.engine import touched_lines
from cardlex.quality.corpus import Passage, read_faces
from cardlex.quality.word_index import WordIndex
from cardlex.syntax.context import stem
from cardlex.syntax.diagnosis import Stop
from cardlex.syntax.differences import tree_difference
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.passages import read_passages
from cardlex.syntax.trees import as_json

CHANGES = ("lost", "tree_changed", "gained")  # what may be a fault of the edit first

_BATCH = 250
_WORTH_A_PROCESS = 2500  # passages

_LINES = """
    select face_id, line_no, card_name, text, tree::varchar
    from lines where face_id in (select unnest(?::varchar[]))
"""
# Words do not tell whether a line takes too much work, nor the kind that is guessed for a header that
# failed, which shapes the trees of its modes.
_ALWAYS_READ = (
    "select distinct text from lines where failure = 'limit' or (is_kind_inferred and status = 'parsed')"
)


class Outcome(NamedTuple):
    """What a grammar makes of a line."""

    tree: str | None  # as in `lines.tree`
    stop: Stop | None = None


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
        """How the trees differ, and where the line stops if it now fails."""
        shown = tree_difference(self.before.tree, self.after.tree)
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
    grammar = load_grammar(grammar_dir)
    connection, built_with = _open_build(data_dir)
    with connection:
        texts = [text for (text,) in connection.execute("select distinct text from lines").fetchall()]
        touched = _touched(texts, built_with, BuiltGrammar.of(grammar))
        touched.update(text for (text,) in connection.execute(_ALWAYS_READ).fetchall())
        condition = "face_id in (select face_id from lines where text in (select unnest(?::varchar[])))"
        faces = list(read_faces(connection, grammar, condition, list(touched)))
        rows = connection.execute(_LINES, [[face.face_id for face in faces]]).fetchall()
    stored = {(face_id, line_no): rest for face_id, line_no, *rest in rows}

    passages = {each for face in faces for each in face.passages if not touched.isdisjoint(each.lines)}
    outcomes = _read_all(grammar_dir, sorted(passages, key=lambda each: each.lines))
    changes = []
    for face in faces:
        first = 1
        for passage in face.passages:
            for line_no, after in enumerate(outcomes.get(passage, ()), first):
                card_name, text, tree = stored[face.face_id, line_no]
                before = Outcome(tree)
                if change := _change(before, after):
                    changes.append(ChangedLine(change, card_name, face.face_id, line_no, text, before, after))
            first += len(passage.lines)
    changes.sort(key=lambda line: (CHANGES.index(line.change), line.card_name, line.face_id, line.line_no))
    return Trial(changes, len({line for passage in passages for line in passage.lines}), len(texts))


def _change(before: Outcome, after: Outcome) -> str | None:
    if before.tree == after.tree:
        return None
    return "gained" if not before.tree else "lost" if not after.tree else "tree_changed"


def _open_build(data_dir: Path) -> tuple[duckdb.DuckDBPyConnection, BuiltGrammar | None]:
    """The published tables, and the grammar that made them if that is known."""
    folder = DataFolder(data_dir)
    build = folder.read_build()
    built_with = BuiltGrammar.read(folder.store / build.annotate) if build else None
    if not build or not built_with:
        return open_database(data_dir), None
    # The files that the database was loaded from: they go with the record, whatever was done to it since.
    connection = duckdb.connect()
    for table, output in (("lines", build.annotate), ("faces", build.normalise), ("cards", build.normalise)):
        connection.read_parquet(glob.escape(str(folder.store / output / f"{table}.parquet"))).to_view(table)
    return connection, built_with


def _touched(texts: list[str], old: BuiltGrammar | None, new: BuiltGrammar) -> set[str]:
    """The lines that the two grammars may read differently."""
    if not old or old.code != new.code:
        log("Every line is read, since other code built the database. After `cardlex all`, this is quicker.")
        return set(texts)
    index = WordIndex(texts)
    found = touched_lines(old.outline, new.outline, index.with_word)
    for name, entries in new.host_lists.items():  # these decide which words can fill a slot
        for entry in {entry for entry, _ in entries.items() ^ old.host_lists[name].items()}:
            found |= index.with_letters(stem(entry))
    return set(index.lines(found))


def _read_all(grammar_dir: Path, passages: list[Passage]) -> dict[Passage, list[Outcome]]:
    batches = [passages[first : first + _BATCH] for first in range(0, len(passages), _BATCH)]
    workers = min(os.cpu_count() or 1, len(passages) // _WORTH_A_PROCESS)
    outcomes: list[list[Outcome]] = []
    with (
        ProcessPoolExecutor(workers or 1, multiprocessing.get_context("spawn")) as pool,
        progress("diff") as report,
    ):
        for batch in (pool.map if workers > 1 else map)(_read, repeat(grammar_dir), batches):
            outcomes += batch
            report(len(outcomes), len(passages))
    return dict(zip(passages, outcomes, strict=True))


def _read(grammar_dir: Path, passages: Sequence[Passage]) -> list[list[Outcome]]:
    gc.disable()  # matches and trees hold no cycles, and collecting them takes a third of the time
    try:
        read = read_passages(
            load_grammar(grammar_dir), [(list(lines), context) for lines, context in passages]
        )
        return [
            [Outcome(as_json(each.tree) if each.tree else None, each.stop) for each in passage.readings]
            for passage in read
        ]
    finally:
        gc.enable()
