"""The user's SQL files. Each is applied whole or not at all, and can only add to the database."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from cardlex.common.database import first_line, quote_name
from cardlex.common.errors import CardlexError
from cardlex.query.extensions.files import files_in, name_of, read_text
from cardlex.query.extensions.predicates import FOLDERS, create_predicate, register

SECONDS_PER_FILE = 60.0

_COMMENTS = r"(?:\s|--[^\n]*|/\*.*?\*/)*+"
_NAME = r'(?:"(?:[^"]|"")+"|\w+)'
_KIND = r"(?:recursive\s+)?(?:view|table|macro|function|type|schema|sequence)"
# The statements that a file may have: the verb, and the name that it acts on.
_STATEMENT = re.compile(
    rf"{_COMMENTS}(create(?:\s+or\s+replace)?\s+{_KIND}(?:\s+if\s+not\s+exists)?|insert\s+into"
    rf"|comment\s+on\s+{_KIND}|drop\s+{_KIND}(?:\s+if\s+exists)?)\s+(?:{_NAME}\s*\.\s*)*({_NAME})",
    re.IGNORECASE | re.DOTALL,
)
_NAMES = """
    select false, lower(table_name) from duckdb_tables()
    union select false, lower(view_name) from duckdb_views()
    union select true, lower(function_name) from duckdb_functions()
"""

Taken = set[tuple[bool, str]]  # whether it is a function, and its name


def load_user_sql(connection: duckdb.DuckDBPyConnection, folder: Path) -> list[str]:
    paths = [path for path in files_in(folder) if path.name.lower().endswith((".sql", ".sql.txt"))]
    if not paths:
        return []
    taken = set(connection.execute(_NAMES).fetchall())
    problems: dict[Path, str] = {}
    while paths:
        # A file that names something missing waits for the next round, since another may create it.
        waiting = []
        for path in paths:
            problems.pop(path, None)
            try:
                with _transaction(connection):
                    _apply_file(connection, path, taken)
            except duckdb.InterruptException:
                problems[path] = f"it ran for more than {SECONDS_PER_FILE:g} seconds"
            except (duckdb.Error, CardlexError) as error:
                line = re.search(r"^LINE (\d+):", str(error), re.MULTILINE)
                problems[path] = (f"line {line[1]}: " if line else "") + first_line(error)
                waiting += [path] * isinstance(error, duckdb.CatalogException)
        paths = waiting if len(waiting) < len(paths) else []
    return [f"{path} was left out: {problem.rstrip('.!')}." for path, problem in problems.items()]


@contextmanager
def _transaction(connection: duckdb.DuckDBPyConnection) -> Iterator[None]:
    timer = threading.Timer(SECONDS_PER_FILE, connection.interrupt)
    connection.begin()
    timer.start()
    try:
        yield
        connection.commit()
    except BaseException:
        with suppress(duckdb.TransactionException):
            connection.rollback()
        raise
    finally:
        timer.cancel()


def _apply_file(connection: duckdb.DuckDBPyConnection, path: Path, taken: Taken) -> None:
    text = read_text(path)
    statements = connection.extract_statements(text)
    if len(statements) == 1 and statements[0].type == duckdb.StatementType.SELECT:
        _apply_predicate(connection, path, text, taken)
        return
    if not statements and path.parent.name.lower() in FOLDERS:
        raise CardlexError("it has no select")
    created = dict.fromkeys(_checked_name(statement.query, taken) for statement in statements)
    connection.execute(text)
    for name in created:
        if re.fullmatch(r"is_\w+", name) and _has_card_ids(connection, name):
            register(connection, name.removeprefix("is_"), text, is_saved_search=False, is_users=True)


def _apply_predicate(connection: duckdb.DuckDBPyConnection, path: Path, text: str, taken: Taken) -> None:
    name = name_of(path)
    if path.parent.name.lower() not in FOLDERS:
        raise CardlexError(f"a lone select creates nothing; to make it is:{name}, move it to predicates/")
    owner = connection.execute("select is_users from predicates where name = ?", [name]).fetchone()
    if owner[0] if owner else (False, f"is_{name}") in taken:  # a shipped one may be replaced
        raise CardlexError(f"you already have an is_{name}")
    create_predicate(connection, path, text, is_users=True)
    # Some mistakes show only on real rows, and are better found now than in a search.
    view = quote_name(f"is_{name}")
    connection.execute(f"select count(*) from cards where card_id in (select card_id from {view})").fetchall()


def _checked_name(statement: str, taken: Taken) -> str:
    if not (found := _STATEMENT.match(statement)):
        start = " ".join(re.sub(_COMMENTS, "", statement, count=1, flags=re.DOTALL).split()[:3])
        raise CardlexError(f"a file here may only create lasting things of its own, and has '{start} …'")
    name = found[2].strip('"').lower()
    is_function = bool(re.search("macro|function", found[1], re.IGNORECASE))
    if (is_function, name) in taken:
        raise CardlexError(f"the name {name} is taken; choose another")
    return name


def _has_card_ids(connection: duckdb.DuckDBPyConnection, name: str) -> bool:
    query = (
        "from duckdb_columns() "
        "where schema_name = 'main' and lower(table_name) = ? and lower(column_name) = 'card_id'"
    )
    return bool(connection.execute(query, [name]).fetchall())
