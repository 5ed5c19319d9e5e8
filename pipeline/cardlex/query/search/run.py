"""A query, checked against a database and ready to run on it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import duckdb

from cardlex.common.database import (
    OWN_SCHEMA,
    first_line,
    has_displaced_names,
    open_database,
    quote_name,
    quote_text,
    require_meanings,
    users_names,
    with_own_names,
)
from cardlex.common.errors import CardlexError
from cardlex.query.search import output
from cardlex.query.search.compiler import Compiler
from cardlex.query.search.errors import QueryError
from cardlex.query.search.parser import parse_query
from cardlex.query.search.vocabulary import Vocabulary

if TYPE_CHECKING:
    import polars as pl

MAX_WHERE_LENGTH = 20_000

Line = tuple[str, str, str]  # the card's id, its name, and the text


class Matches(NamedTuple):
    columns: list[str]
    rows: list[tuple[Any, ...]]
    card_ids: list[str]  # of every match, also beyond the limit


class Search:
    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        query: str,
        where: str | None = None,
        is_brief: bool = False,
    ) -> None:
        """`where` is SQL on the catalog. A brief result is for the eye; a full one always has the name."""
        self._connection, self._source, self._where = connection, query, where
        parsed = parse_query(query)
        if where is None and not query.strip():
            raise QueryError("The query is empty. Try t:goblin, or .name for every card.", query, 0, 0)
        self._tree = parsed.tree
        self._vocabulary = Vocabulary(connection)
        self._compiler = Compiler(query, self._vocabulary)
        with self._plain_errors():
            self._check_where()
            self._condition = self._compiler.condition(parsed.tree)
        usual = output.BRIEF_COLUMNS if is_brief else output.FULL_COLUMNS
        offered = output.offered_columns(parsed.tree, self._compiler.context.columns)
        self.columns = (
            output.columns(query, parsed.output, offered) or {name: name for name in usual} | offered
        )
        if not is_brief:
            self.columns.setdefault("name", "name")
        self._order = output.order_by(query, parsed.output, offered)
        self._doubts = self._compiler.context.doubts | output.notes(query, parsed.output)

    @property
    def doubts(self) -> list[str]:
        """Notes on terms that are well formed, but may not do here what was meant."""
        doubts = self._doubts.items()
        return [str(QueryError(doubt, self._source, term.start, term.end)) for term, doubt in doubts]

    def explain(self) -> str:
        """The SQL, with its parameters written in."""
        parameters = self._compiler.context.parameters
        condition = re.sub(
            r"\$(\d+)", lambda number: _literal(parameters[int(number[1]) - 1]), self._condition
        )
        is_needed = has_displaced_names(self._connection)
        setting = f"set search_path = '{OWN_SCHEMA},main';\n" if is_needed else ""
        return f"{setting}{self._select(self._selected(), condition)};"

    def frame(self) -> "pl.DataFrame":
        # A cursor, since a term may have left a result unfetched, which stops `sql` on the connection itself.
        with self._plain_errors(), with_own_names(self._connection.cursor()) as cursor:
            sql = self._select(self._selected(), self._condition)
            frame: pl.DataFrame = cursor.sql(sql, params=self._compiler.context.parameters).pl()
        return frame

    def matches(self, limit: int | None = None) -> Matches:
        with self._plain_errors():
            sql = self._select(f"{self._selected()}, card_id", self._condition)
            rows = self._connection.execute(sql, self._compiler.context.parameters).fetchall()
        return Matches(list(self.columns), [row[:-1] for row in rows[:limit]], [row[-1] for row in rows])

    def unread_lines(self, card_ids: list[str]) -> tuple[list[Line], list[Line]]:
        """Failed lines that may hide a match, and those that may rule out one of these matches."""
        matched = set(card_ids)
        return (
            [line for line in self._failed_lines(is_negated=False) if line[0] not in matched],
            [line for line in self._failed_lines(is_negated=True) if line[0] in matched],
        )

    def _failed_lines(self, is_negated: bool) -> list[Line]:
        """Those on cards that fit the rest of the query, and with a clue to a term about the parse."""
        if not (clues := self._compiler.clues[is_negated]):
            return []
        doubting = Compiler(self._source, self._vocabulary, doubt_the_parse=True)
        fits = doubting.condition(self._tree)
        if self._where is not None:
            fits += f" and card_id in (select card_id from catalog where {self._own_condition()})"
        bind = doubting.context.bind
        is_relevant = " or ".join(
            " and ".join(f"regexp_matches(rules_text, {bind(pattern)}, 'i')" for pattern in clue) or "true"
            for clue in dict.fromkeys(clues)
        )
        sql = (
            f"{doubting.context.with_clause()}"
            f"select card_id, card_name, text from lines where status = 'failed' and ({is_relevant}) "
            f"and {fits} order by card_name, line_id"
        )
        with self._plain_errors():
            return self._connection.execute(sql, doubting.context.parameters).fetchall()

    def _selected(self) -> str:
        return ", ".join(
            sql if sql == name else f"{sql} as {quote_name(name)}" for name, sql in self.columns.items()
        )

    def _select(self, selected: str, condition: str) -> str:
        extra = "" if self._where is None else f"\nand {self._own_condition()}"
        select = f"select {selected}\nfrom catalog\nwhere {condition}{extra}\norder by {self._order}"
        return self._compiler.context.with_clause() + select

    def _own_condition(self) -> str:
        return f"(\n    {self._where}\n)"  # on its own line, since it may end in a comment

    def _check_where(self) -> None:
        if self._where is None:
            return
        if len(self._where) > MAX_WHERE_LENGTH:
            raise CardlexError(f"--where is too long; the limit is {MAX_WHERE_LENGTH:,} characters.")
        try:
            # Without brackets, a stray ")" cannot close ours; with them, nothing can follow the condition.
            self._connection.extract_statements(f"from catalog where {self._where}")
            if has_displaced_names(self._connection):
                self._settle_where()
            self._connection.execute(f"from catalog where {self._own_condition()} limit 0").fetchall()
        except (duckdb.Error, TypeError, UnicodeError) as error:
            cause = " ".join(str(error).partition("\n\n")[0].split())
            raise CardlexError(f"--where takes one SQL condition on the catalog. {cause}") from None

    def _settle_where(self) -> None:
        """Run the user's condition by itself, since a name of theirs means something else in the rest."""
        query = "select max(schema_name = ?) from duckdb_tables() where table_name = 'catalog'"
        [(is_displaced,)] = self._connection.execute(query, [OWN_SCHEMA]).fetchall()
        source = f"{OWN_SCHEMA if is_displaced else 'main'}.catalog"
        with users_names(self._connection):
            query = f"select card_id from {source} where {self._own_condition()}"
            found = [quote_text(card_id) for (card_id,) in self._connection.execute(query).fetchall()]
        self._where = f"card_id in ({', '.join(found)})" if found else "false"

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except duckdb.Error as error:
            if isinstance(error, duckdb.CatalogException | duckdb.BinderException):
                require_meanings(self._connection)
            if isinstance(error, duckdb.CatalogException):
                problem = f"The database lacks something that a search needs ({first_line(error)})"
                raise CardlexError(f"{problem}. Rebuild it with `cardlex load`.") from error
            raise CardlexError(f"The search failed: {first_line(error)}") from error


def open_for_search(data_dir: Path) -> duckdb.DuckDBPyConnection:
    """The database, if it was built with all that a search needs."""
    connection = open_database(data_dir)
    try:
        connection.execute("from predicates limit 0").fetchall()
    except duckdb.CatalogException:
        connection.close()
        raise CardlexError(
            f"The database in {data_dir} is too old. Rebuild it with `cardlex load`."
        ) from None
    return connection


def card_ids(connection: duckdb.DuckDBPyConnection, query: str) -> list[str]:
    """The cards that match, in the query's order."""
    return Search(connection, query).matches(limit=0).card_ids


def _literal(value: object) -> str:
    if isinstance(value, int | float):
        return str(int(value) if value == int(value) else value)
    return quote_text(value)
