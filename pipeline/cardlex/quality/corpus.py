"""The faces of a build, with what a run would know of each when it read their text."""

from collections.abc import Iterator
from typing import NamedTuple

import duckdb

from cardlex.syntax.context import Context, face_context
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.passages import split_passages

_FACES = """
    select face_id, faces.name, text, coalesce(faces.types, []), coalesce(faces.supertypes, []),
        faces.is_custom, is_tournament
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


class Passage(NamedTuple):
    """Lines that are read together. Equal passages are read alike, whatever face they are on."""

    lines: tuple[str, ...]
    context: Context


class Face(NamedTuple):
    face_id: str
    is_tournament: bool
    passages: list[Passage]


def read_faces(
    connection: duckdb.DuckDBPyConnection, grammar: OracleGrammar, condition: str, *values: object
) -> Iterator[Face]:
    """The faces with text for which a condition in SQL holds."""
    known = set(grammar.words("known_subtype"))
    new = [row for row in connection.execute(_SUBTYPES).fetchall() if row[0] not in known]
    # A custom card's invented subtype must not change how a real card is read.
    real, every = [name for name, is_custom in new if not is_custom], [name for name, _ in new]
    rows = connection.execute(_FACES.format(condition=condition), values).fetchall()
    for face_id, name, text, types, supertypes, is_custom, is_tournament in rows:
        context = face_context(name, text, types, supertypes, every if is_custom else real)
        passages = [Passage(tuple(each), context.narrowed("\n".join(each))) for each in split_passages(text)]
        yield Face(face_id, is_tournament, passages)
