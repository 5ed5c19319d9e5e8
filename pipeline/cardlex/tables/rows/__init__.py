"""Projects meaning onto the rows of tables/annotations.py. Ids count from 0 within one run of passages."""

from collections.abc import Sequence

from cardlex.meaning.canonical import as_json
from cardlex.meaning.draft import Draft
from cardlex.meaning.passes import line_problems
from cardlex.syntax.passages import Passage
from cardlex.tables.rows.abilities import add_ability
from cardlex.tables.rows.lines import add_line
from cardlex.tables.rows.merits import add_merits
from cardlex.tables.rows.objects import link_antecedents
from cardlex.tables.rows.place import Sheet
from cardlex.tables.rows.records import Rows

Run = tuple[Sequence[Passage], Draft, tuple[str, ...]]  # linked passages, their meaning, and the face's names


def passage_rows(passages: Sequence[Passage], draft: Draft, names: tuple[str, ...]) -> Rows:
    return rows_of_runs([(passages, draft, names)])[0]


def rows_of_runs(runs: Sequence[Run]) -> list[Rows]:
    # One kind of work at a time is much faster, because its code stays in the processor's cache.
    sheets = [_with_lines(*run) for run in runs]
    for sheet in sheets:
        for number, (ability, term) in enumerate(sheet.draft.abilities):
            add_ability(sheet, number, ability, term)
        link_antecedents(sheet)
    for sheet in sheets:
        for row, term in sheet.understood:
            row.meaning = as_json(sheet.draft, term)
    for sheet in sheets:
        add_merits(sheet.rows)
    return [sheet.rows for sheet in sheets]


def _with_lines(passages: Sequence[Passage], draft: Draft, names: tuple[str, ...]) -> Sheet:
    sheet = Sheet(draft)
    problems = line_problems(draft) if draft.problems else {}
    for passage in passages:
        for index, reading in enumerate(passage.readings):
            problem = problems.get(len(sheet.rows["lines"]))
            add_line(sheet.rows, reading, index in passage.inferred, names, problem and problem.reason)
    return sheet
