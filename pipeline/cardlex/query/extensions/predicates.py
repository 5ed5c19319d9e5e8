"""Predicates and saved searches. Each is a file with one `select`, and becomes the view `is_NAME`."""

import re
from itertools import takewhile
from pathlib import Path

import duckdb

from cardlex.common.database import OWN_SCHEMA, first_line, quote_name, quote_text
from cardlex.common.errors import CardlexError
from cardlex.common.resources import SQL_DIR
from cardlex.query.extensions.files import name_of
from cardlex.query.extensions.names import Names

FOLDERS = ("predicates", "searches")

_PARSE_TABLES = re.compile(r"\b(abilities|keywords|costs|triggers|effects|effect_\w+|objects|nodes)\b", re.I)


def shipped_predicates() -> dict[str, Path]:
    """The files, by the names of their views."""
    paths = (path for folder in FOLDERS for path in sorted((SQL_DIR / folder).rglob("*.sql")))
    return {f"is_{name_of(path)}": path for path in paths}


def load_shipped_predicates(connection: duckdb.DuckDBPyConnection, names: Names) -> None:
    rows = []
    connection.begin()
    for view, path in shipped_predicates().items():
        text = path.read_text(encoding="utf-8")
        try:
            connection.execute(names.create_view(view, f"as {text}", description_of(text)))
            rows.append(_row(connection, view, text, is_saved_search(path), is_users=False))
        except duckdb.Error as error:
            raise CardlexError(f"{path}: {first_line(error)}") from error
    _register(connection, names, rows)
    connection.commit()


def is_saved_search(path: Path) -> bool:
    return path.parent.name.lower() == "searches"


def register_users(
    connection: duckdb.DuckDBPyConnection, names: Names, view: str, text: str, is_saved_search: bool
) -> None:
    """Make the user's view `is_NAME`, which `text` defines, known to `is:`, in place of any shipped one."""
    connection.execute("select regexp_matches('', ?)", [clue_of(text)]).fetchall()
    connection.execute(f"drop view if exists {OWN_SCHEMA}.{quote_name(view)}")
    connection.execute(f"delete from {names.path('predicates')} where 'is_' || name = ?", [view])
    connection.execute(f"comment on view {quote_name(view)} is {quote_text(description_of(text))}")
    _register(connection, names, [_row(connection, view, text, is_saved_search, is_users=True)])


def _row(
    connection: duckdb.DuckDBPyConnection, view: str, text: str, is_saved_search: bool, is_users: bool
) -> tuple[object, ...]:
    columns = {column.lower() for column in connection.sql(f"from {quote_name(view)}").columns}
    if "card_id" not in columns:
        raise CardlexError("a predicate must select a card_id column")
    grain = "ability" if "ability_id" in columns else "printing" if "uuid" in columns else "card"
    return view.removeprefix("is_"), description_of(text), is_saved_search, is_users, grain, clue_of(text)


def _register(connection: duckdb.DuckDBPyConnection, names: Names, rows: list[tuple[object, ...]]) -> None:
    columns = [list(column) for column in zip(*rows, strict=True)]
    values = ", ".join(["unnest(?)"] * len(columns))
    connection.execute(f"insert into {names.path('predicates')} select {values}", columns).fetchall()


def _comment(text: str) -> list[str]:
    return [line[2:].strip() for line in takewhile(lambda line: line[:2] == "--", text.strip().splitlines())]


def description_of(text: str) -> str:
    return " ".join(line for line in _comment(text) if line and not line.startswith("clue:"))


def clue_of(text: str) -> str | None:
    clues = [line.removeprefix("clue:").strip() for line in _comment(text) if line.startswith("clue:")]
    return "|".join(clues) if clues else "" if _PARSE_TABLES.search(re.sub("--.*", "", text)) else None
