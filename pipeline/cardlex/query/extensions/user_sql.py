"""The user's SQL files. Each is applied whole or not at all, and can only add to the database."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from cardlex.common.database import OWN_SCHEMA, first_line, quote_name, users_names
from cardlex.common.errors import CardlexError
from cardlex.query.extensions.files import files_in, name_of, read_text
from cardlex.query.extensions.names import Name, Names
from cardlex.query.extensions.predicates import FOLDERS, is_saved_search, register_users

SECONDS_PER_FILE = 60.0

_COMMENTS = r"(?:\s|--[^\n]*|/\*.*?\*/)*+"
_NAME = r'(?:"(?:[^"]|"")+"|\w+)'
_KIND = r"(?:recursive\s+)?(?:view|table|macro|function|type|schema|sequence)"
# The statements that a file may have: the verb, and the name that it acts on.
_STATEMENT = re.compile(
    rf"{_COMMENTS}(?P<verb>create(?:\s+or\s+replace)?\s+{_KIND}(?:\s+if\s+not\s+exists)?|insert\s+into"
    rf"|comment\s+on\s+{_KIND}|drop\s+{_KIND}(?:\s+if\s+exists)?)\s+"
    rf"(?:(?P<schema>{_NAME})\s*\.\s*)*(?P<name>{_NAME})",
    re.IGNORECASE | re.DOTALL,
)
_CREATES_NAME = re.compile(r"create\b.*\b(view|table|macro|function)\b", re.IGNORECASE | re.DOTALL)
_TAKEN = """
    select lower(schema_name), 'table', table_name from duckdb_tables()
    union select lower(schema_name), 'view', view_name from duckdb_views()
    union select if(internal, 'main', lower(schema_name)), 'macro', function_name from duckdb_functions()
"""

Place = tuple[str, Name]  # with its schema


def find_user_sql(folder: Path) -> dict[Path, set[Name]]:
    """Each file, with the names that it would take in the schema `main`."""
    files: dict[Path, set[Name]] = {}
    for path in files_in(folder):
        if path.name.lower().endswith((".sql", ".sql.txt")):
            files[path] = set()
            with suppress(duckdb.Error, CardlexError), duckdb.connect() as parser:  # applying it says why
                found = [_read_statement(each.query) for each in parser.extract_statements(read_text(path))]
                files[path] = {
                    name for verb, (schema, name) in found if schema == "main" and _CREATES_NAME.match(verb)
                }
    return files


def apply_user_sql(connection: duckdb.DuckDBPyConnection, paths: list[Path], names: Names) -> dict[Path, str]:
    """Returns a warning for each file that was left out."""
    if not paths:
        return {}
    taken = {(schema, Name.of(kind, name)) for schema, kind, name in connection.execute(_TAKEN).fetchall()}
    problems: dict[Path, str] = {}
    while paths:
        # A file that names something missing waits for the next round, since another may create it.
        waiting = []
        for path in paths:
            problems.pop(path, None)
            try:
                with users_names(connection), _transaction(connection):
                    _apply_file(connection, path, taken, names)
            except duckdb.InterruptException:
                problems[path] = f"it ran for more than {SECONDS_PER_FILE:g} seconds"
            except (duckdb.Error, CardlexError) as error:
                line = re.search(r"^LINE (\d+):", str(error), re.MULTILINE)
                problems[path] = (f"line {line[1]}: " if line else "") + first_line(error)
                waiting += [path] * isinstance(error, duckdb.CatalogException)
        paths = waiting if len(waiting) < len(paths) else []
    return {path: f"{path} was left out: {problem.rstrip('.!')}." for path, problem in problems.items()}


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


def _apply_file(connection: duckdb.DuckDBPyConnection, path: Path, taken: set[Place], names: Names) -> None:
    text = read_text(path)
    statements = connection.extract_statements(text)
    if len(statements) == 1 and statements[0].type == duckdb.StatementType.SELECT:
        _apply_predicate(connection, path, text, taken, names)
        return
    if not statements and path.parent.name.lower() in FOLDERS:
        raise CardlexError("it has no select")
    places = dict.fromkeys(_read_statement(statement.query)[1] for statement in statements)
    for schema, name in places:
        if (schema, name) in taken or OWN_SCHEMA in (schema, name.text):
            raise CardlexError(f"the name {name.text} is taken; choose another")
    connection.execute(text)
    for schema, (is_macro, view) in places:
        if schema == "main" and not is_macro and _is_predicate(connection, view):
            register_users(connection, names, view, text, is_saved_search=False)


def _apply_predicate(
    connection: duckdb.DuckDBPyConnection, path: Path, text: str, taken: set[Place], names: Names
) -> None:
    name = name_of(path)
    view = f"is_{name}"
    if path.parent.name.lower() not in FOLDERS:
        raise CardlexError(f"a lone select creates nothing; to make it is:{name}, move it to predicates/")
    query = f"select is_users from {names.path('predicates')} where name = ?"
    owners = connection.execute(query, [name]).fetchall()
    is_shipped = owners == [(False,)] and Name.of("view", view) not in names.displaced
    if not is_shipped and (owners or ("main", Name.of("view", view)) in taken):
        raise CardlexError(f"you already have an {view}")
    # On the file's first line, so that an error gives the file's own line number.
    connection.execute(f"create or replace view {quote_name(view)} as {text}")
    register_users(connection, names, view, text, is_saved_search(path))
    # Some mistakes show only on real rows, and are better found now than in a search.
    matches = f"from {names.path('cards')} where card_id in (select card_id from {quote_name(view)})"
    connection.execute(f"select count(*) {matches}").fetchall()


def _read_statement(statement: str) -> tuple[str, Place]:
    """Its verb, and what that acts on."""
    if not (found := _STATEMENT.match(statement)):
        start = " ".join(re.sub(_COMMENTS, "", statement, count=1, flags=re.DOTALL).split()[:3])
        raise CardlexError(f"a file here may only create lasting things of its own, and has '{start} …'")
    schema = (found["schema"] or "main").strip('"').lower()
    schema = "main" if schema == "cards" else schema  # the database's name stands for its main schema
    return found["verb"], (schema, Name.of(found["verb"], found["name"].strip('"')))


def _is_predicate(connection: duckdb.DuckDBPyConnection, name: str) -> bool:
    query = (
        "from duckdb_columns() "
        "where schema_name = 'main' and lower(table_name) = ? and lower(column_name) = 'card_id'"
    )
    return bool(re.fullmatch(r"is_\w+", name) and connection.execute(query, [name]).fetchall())
