"""What must hold before a new database replaces the old one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import duckdb

from cardlex.build.load.sql_files import SqlFile, opening_comment
from cardlex.common.database import first_line, quote_name, quote_text
from cardlex.common.database_threads import for_each
from cardlex.common.errors import CardlexError
from cardlex.tables.table import Table


class Check(NamedTuple):
    query: str  # selects the rows that are wrong
    problem: str

    def run(self, connection: duckdb.DuckDBPyConnection) -> None:
        try:
            row = connection.execute(self.query).fetchone()
        except (duckdb.ProgrammingError, duckdb.DataError) as error:
            raise CardlexError(f"A check could not run: {self.problem}: {first_line(error)}") from error
        if row:
            raise CardlexError(f"A check failed: {self.problem}; see {', '.join(map(repr, row))}.")


def table_checks(tables: Iterable[Table]) -> Iterator[Check]:
    referrers = defaultdict(list)
    for table in tables:
        key = ", ".join(map(quote_name, table.key))
        is_null = " or ".join(f"{quote_name(name)} is null" for name in table.key)
        query = f"select {key} from {table.name} group by all having count(*) > 1 or {is_null}"
        yield Check(query, f"{table.name} has a repeated or missing key ({key})")
        for column in table.columns:
            if column.references:
                referrers[column.references].append(
                    f"select {quote_text(f'{table.name}.{column.name}')}, {quote_name(column.name)} "
                    f"from {table.name}"
                )
    # Those that refer to one column are checked together, so that its values are hashed once.
    for referred, selects in referrers.items():
        parent, key = referred.split(".")
        query = (
            f"select child.value, child.place from ({' union all '.join(selects)}) as child (place, value) "
            f"anti join {parent} on child.value = {parent}.{quote_name(key)} where child.value is not null"
        )
        yield Check(query, f"a value is not in {referred}")


def view_checks(files: Iterable[SqlFile]) -> Iterator[Check]:
    """A view's key may be NULL, as in a total."""
    for file in files:
        if file.view:
            grouping = f"group by {file.key}" if file.key else ""
            query = f"select {file.key or 'count(*)'} from {file.view} {grouping} having count(*) > 1"
            yield Check(query, f"{file.place}: more than one row has the same key ({file.key or 'none'})")


def file_checks(sql_dir: Path) -> Iterator[Check]:
    """Each file selects the rows that break the rule in its opening comment."""
    for path in sorted(sql_dir.glob("checks/*.sql")):
        query = path.read_text(encoding="utf-8-sig")
        yield Check(query, f"sql/checks/{path.name}: {' '.join(opening_comment(query)).rstrip('.')}")


def run_checks(connection: duckdb.DuckDBPyConnection, checks: Iterable[Check]) -> None:
    for_each(connection, checks, lambda cursor, check: check.run(cursor))
