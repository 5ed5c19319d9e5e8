"""Projects meaning onto the rows of tables/annotations.py. Ids count from 0 within one run of passages."""

from collections.abc import Sequence

from cardlex.meaning.draft import Draft
from cardlex.meaning.passes import line_problems
from cardlex.syntax.passages import Passage
from cardlex.tables.rows.abilities import add_ability
from cardlex.tables.rows.lines import add_line
from cardlex.tables.rows.merits import add_merits
from cardlex.tables.rows.objects import link_antecedents
from cardlex.tables.rows.place import Sheet
from cardlex.tables.rows.records import Rows


def passage_rows(passages: Sequence[Passage], draft: Draft, names: tuple[str, ...]) -> Rows:
    sheet = Sheet(draft)
    problems = line_problems(draft) if draft.problems else {}
    for passage in passages:
        for index, reading in enumerate(passage.readings):
            problem = problems.get(len(sheet.rows["lines"]))
            add_line(sheet.rows, reading, index in passage.inferred, names, problem and problem.reason)
    for number, (ability, term) in enumerate(draft.abilities):
        add_ability(sheet, number, ability, term)
    link_antecedents(sheet)
    add_merits(sheet.rows)
    return sheet.rows
