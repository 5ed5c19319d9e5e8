"""The faces of a build, with what a run would know of each when it read their text."""

from collections.abc import Iterator
from typing import NamedTuple

import duckdb

from cardlex.build.annotate.learning import Learnt
from cardlex.common.database import has_table
from cardlex.meaning.passes import Line, linked_passages, understand, understood_lines
from cardlex.meaning.vocabulary import load_vocabulary
from cardlex.syntax.context import Context, face_context
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.passages import read_passages
from cardlex.syntax.surprises import SURPRISES, unexpected_tree
from cardlex.tables.frames import polars_schema
from cardlex.tables.source import LISTED_KEYWORDS

_FACES = """
    select face_id, card_id, faces.name, text, coalesce(faces.types, []), coalesce(faces.supertypes, []),
        coalesce(faces.mana_cost, ''), faces.is_custom, is_tournament
    from faces join cards using (card_id)
    where text is not null and ({condition})
    order by face_id
"""


class Run(NamedTuple):
    """Passages that are read together. Equal runs are read alike, whatever face they are on."""

    passages: tuple[tuple[str, ...], ...]
    context: Context

    @property
    def lines(self) -> list[str]:
        return [line for lines in self.passages for line in lines]

    def read(self, grammar: OracleGrammar) -> list[Line]:
        try:
            passages = read_passages(grammar, [(list(lines), self.context) for lines in self.passages])
            draft = understand(passages, self.context, load_vocabulary(grammar.folder))
            lines = understood_lines(passages, draft)
        except SURPRISES as error:
            raise unexpected_tree(self.lines, error) from error
        draft.release()
        return lines


class Face(NamedTuple):
    face_id: str
    is_tournament: bool
    runs: list[Run]


def learn_again(connection: duckdb.DuckDBPyConnection, grammar: OracleGrammar) -> Learnt:
    """What a run with this grammar would learn from the cards of a build."""
    faces = connection.sql(
        "select card_id, card_name, name, text, types, supertypes, subtypes, is_custom from faces"
    ).pl()
    tokens = connection.sql("select name, types, subtypes from tokens").pl()
    if not has_table(connection, LISTED_KEYWORDS.name):
        return Learnt(grammar, faces, tokens, polars_schema(LISTED_KEYWORDS).to_frame())
    return Learnt(grammar, faces, tokens, connection.sql("from listed_keywords").pl())


def read_faces(
    connection: duckdb.DuckDBPyConnection, learnt: Learnt, condition: str, *values: object
) -> Iterator[Face]:
    """The faces with text for which a condition in SQL holds."""
    rows = connection.execute(_FACES.format(condition=condition), values).fetchall()
    for face_id, card_id, name, text, types, supertypes, cost, is_custom, is_tournament in rows:
        subtypes, words = learnt.for_card(card_id, is_custom)
        context = face_context(name, text, types, supertypes, subtypes, cost, words)
        runs = []
        for passages in linked_passages(text, context.is_spell):
            own = context.narrowed("\n".join(line for lines in passages for line in lines))
            runs.append(Run(tuple(map(tuple, passages)), own))
        yield Face(face_id, is_tournament, runs)
