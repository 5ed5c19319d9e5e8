"""The faces of a build, with what a run would know of each when it read their text."""

from collections.abc import Iterator
from typing import NamedTuple

import duckdb

from cardlex.meaning.passes import Line, linked_passages, understand, understood_lines
from cardlex.meaning.vocabulary import load_vocabulary
from cardlex.syntax.context import Context, face_context
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.passages import read_passages

_FACES = """
    select face_id, faces.name, text, coalesce(faces.types, []), coalesce(faces.supertypes, []),
        coalesce(faces.mana_cost, ''), faces.is_custom, is_tournament
    from faces join cards using (card_id)
    where text is not null and ({condition})
    order by face_id
"""
_SUBTYPES = """
    select subtype, bool_and(is_custom)
    from (
        select unnest(subtypes) as subtype, is_custom
        from faces
        where not list_has_any(coalesce(types, []), ['Plane', 'Dungeon'])  -- theirs are never used as nouns
    )
    where subtype != ''
    group by subtype
    order by subtype
"""


class Run(NamedTuple):
    """Passages that are read together. Equal runs are read alike, whatever face they are on."""

    passages: tuple[tuple[str, ...], ...]
    context: Context

    @property
    def lines(self) -> list[str]:
        return [line for lines in self.passages for line in lines]

    def read(self, grammar: OracleGrammar) -> list[Line]:
        passages = read_passages(grammar, [(list(lines), self.context) for lines in self.passages])
        draft = understand(passages, self.context, load_vocabulary(grammar.folder))
        lines = understood_lines(passages, draft)
        draft.release()
        return lines


class Face(NamedTuple):
    face_id: str
    is_tournament: bool
    runs: list[Run]


def read_faces(
    connection: duckdb.DuckDBPyConnection, grammar: OracleGrammar, condition: str, *values: object
) -> Iterator[Face]:
    """The faces with text for which a condition in SQL holds."""
    known = set(grammar.words("known_subtype"))
    new = [row for row in connection.execute(_SUBTYPES).fetchall() if row[0] not in known]
    # A custom card's invented subtype must not change how a real card is read.
    real, every = [name for name, is_custom in new if not is_custom], [name for name, _ in new]
    rows = connection.execute(_FACES.format(condition=condition), values).fetchall()
    for face_id, name, text, types, supertypes, cost, is_custom, is_tournament in rows:
        context = face_context(name, text, types, supertypes, every if is_custom else real, cost)
        runs = []
        for passages in linked_passages(text, context.is_spell):
            own = context.narrowed("\n".join(line for lines in passages for line in lines))
            runs.append(Run(tuple(map(tuple, passages)), own))
        yield Face(face_id, is_tournament, runs)
