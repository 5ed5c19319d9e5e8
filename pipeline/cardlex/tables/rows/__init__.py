"""Projects meaning onto the rows of tables/annotations.py. Ids count from 0 within one run of passages."""

from collections.abc import Sequence

from cardlex.meaning.draft import Draft
from cardlex.syntax.passages import Passage
from cardlex.tables.rows.abilities import add_abilities, add_meanings
from cardlex.tables.rows.lines import add_lines, add_trees
from cardlex.tables.rows.merits import add_merits
from cardlex.tables.rows.objects import describe_objects, link_antecedents
from cardlex.tables.rows.place import Sheet
from cardlex.tables.rows.records import Rows

Run = tuple[Sequence[Passage], Draft, tuple[str, ...]]  # linked passages, their meaning, and the face's names

_STEPS = (add_lines, add_abilities, describe_objects, link_antecedents, add_trees, add_meanings)


def passage_rows(passages: Sequence[Passage], draft: Draft, names: tuple[str, ...]) -> Rows:
    return rows_of_runs([(passages, draft, names)])[0]


def rows_of_runs(runs: Sequence[Run]) -> list[Rows]:
    sheets = [Sheet(*run) for run in runs]
    # One kind of work at a time is much faster, because its code stays in the processor's cache.
    for step in _STEPS:
        for sheet in sheets:
            step(sheet)
    for sheet in sheets:
        add_merits(sheet.rows)
    return [sheet.rows for sheet in sheets]
