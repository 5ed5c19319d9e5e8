"""Flattens trees into the rows of tables/annotations.py. Ids count from 0 within one passage."""

from cardlex.syntax.passages import Passage
from cardlex.tables.rows.abilities import add_ability
from cardlex.tables.rows.lines import add_line
from cardlex.tables.rows.place import Rows, new_rows


def passage_rows(passage: Passage, names: tuple[str, ...]) -> Rows:
    rows = new_rows()
    for index, reading in enumerate(passage.readings):
        add_line(rows, reading, index in passage.inferred, names)
    for ability in passage.abilities:
        add_ability(rows, [reading.text for reading in passage.readings], ability)
    return rows
