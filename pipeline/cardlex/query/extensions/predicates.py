"""Predicates and saved searches. Each is a file with one `select`, and becomes the view `is_NAME`."""

import re
from itertools import takewhile
from pathlib import Path

import duckdb

from cardlex.common.database import first_line, quote_name, quote_text
from cardlex.common.errors import CardlexError
from cardlex.common.resources import SQL_DIR
from cardlex.query.extensions.files import name_of

FOLDERS = ("predicates", "searches")

_PARSE_TABLES = re.compile(r"\b(abilities|keywords|costs|triggers|effects|effect_\w+|objects|nodes)\b", re.I)


def load_shipped_predicates(connection: duckdb.DuckDBPyConnection) -> list[str]:
    warnings = []
    names = "select view_name from duckdb_views() union all select table_name from duckdb_tables()"
    taken = {name.lower() for (name,) in connection.execute(names).fetchall()}
    connection.begin()
    for path in (path for folder in FOLDERS for path in sorted((SQL_DIR / folder).glob("*.sql"))):
        if f"is_{name_of(path)}" in taken:
            warnings.append(
                f"is:{name_of(path)} is missing: the database has an is_{name_of(path)} of yours."
            )
            continue
        try:
            create_predicate(connection, path, path.read_text(encoding="utf-8"), is_users=False)
        except duckdb.Error as error:
            raise CardlexError(f"{path}: {first_line(error)}") from error
    connection.commit()
    return warnings


def create_predicate(connection: duckdb.DuckDBPyConnection, path: Path, text: str, is_users: bool) -> None:
    name = name_of(path)
    # On the file's first line, so that an error gives the file's own line number.
    connection.execute(f"create or replace view {quote_name(f'is_{name}')} as {text}")
    register(connection, name, text, path.parent.name.lower() == "searches", is_users)


def register(
    connection: duckdb.DuckDBPyConnection, name: str, text: str, is_saved_search: bool, is_users: bool
) -> None:
    """Make the view `is_NAME`, which `text` defines, known to `is:`."""
    view = quote_name(f"is_{name}")
    columns = {column.lower() for column in connection.sql(f"from {view}").columns}
    if "card_id" not in columns:
        raise CardlexError("a predicate must select a card_id column")
    grain = "ability" if "ability_id" in columns else "printing" if "uuid" in columns else "card"

    comment = [
        line[2:].strip() for line in takewhile(lambda line: line[:2] == "--", text.strip().splitlines())
    ]
    description = " ".join(line for line in comment if line and not line.startswith("clue:"))
    clues = [line.removeprefix("clue:").strip() for line in comment if line.startswith("clue:")]
    clue = "|".join(clues) if clues else "" if _PARSE_TABLES.search(re.sub("--.*", "", text)) else None
    if is_users:
        connection.execute("select regexp_matches('', ?)", [clue])
        connection.execute("delete from predicates where name = ?", [name])
    connection.execute(f"comment on view {view} is {quote_text(description)}")
    connection.execute(
        "insert into predicates values (?, ?, ?, ?, ?, ?)",
        [name, description, is_saved_search, is_users, grain, clue],
    )
