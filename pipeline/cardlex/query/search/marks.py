"""Which lines of the cards that a search found are the reason for it."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from cardlex.query.search.compiler import Compiler
from cardlex.query.search.parser import parse_query
from cardlex.query.search.vocabulary import Vocabulary


def matching_lines(connection: DuckDBPyConnection, query: str, card_ids: Sequence[str]) -> set[int]:
    """The `line_id` of each line on these cards that meets a term about text or abilities."""
    compiler = Compiler(query, Vocabulary(connection))
    tree = parse_query(query).tree
    if not (tree and card_ids and (conditions := compiler.line_conditions(tree))):
        return set()
    cards = compiler.context.bind(list(card_ids))
    sql = f"select line_id from lines where list_contains({cards}, card_id) and ({' or '.join(conditions)})"
    found = connection.execute(compiler.context.with_clause() + sql, compiler.context.parameters)
    return {line_id for (line_id,) in found.fetchall()}
