"""What cards are for. Each function is a file in sql/functions/ that selects the abilities that have it."""

from pathlib import Path

import duckdb

from cardlex.common.database import first_line, quote_text
from cardlex.common.database_threads import cursor_of
from cardlex.common.errors import CardlexError
from cardlex.common.resources import SQL_DIR
from cardlex.query.extensions.predicates import clue_of, description_of

_FOLDER = SQL_DIR / "functions"

# What a keyword, a token or a quoted ability does is put down to the card's own ability that brings it.
_FILL = """
    insert into card_functions by name
    select distinct own.card_id, own.card_name, function,
        coalesce(own.parent_id, own.ability_id) as ability_id
    from found
    join all_abilities using (ability_id)
    join abilities as own on own.ability_id = all_abilities.own_ability_id
    order by function, ability_id
"""


def load_functions(connection: duckdb.DuckDBPyConnection) -> None:
    """Fills `functions` and `card_functions`."""
    # What the functions share is temporary, and goes with this cursor.
    with cursor_of(connection) as cursor:
        cursor.execute("begin; create temp table found (function varchar, ability_id bigint)")
        for path in sorted(_FOLDER.glob("shared/*.sql")):
            _run(cursor, path, path.read_text(encoding="utf-8"))
        for path in sorted(_FOLDER.glob("*.sql")):
            name, text = path.stem.replace("_", "-"), path.read_text(encoding="utf-8")
            _run(cursor, path, f"insert into found select {quote_text(name)}, ability_id from (\n{text}\n)")
            cursor.execute(
                "insert into functions values (?, ?, ?)", [name, description_of(text), clue_of(text)]
            )
        cursor.execute(f"{_FILL}; commit")


def _run(cursor: duckdb.DuckDBPyConnection, path: Path, sql: str) -> None:
    try:
        cursor.execute(sql)
    except (duckdb.ProgrammingError, duckdb.DataError) as error:
        raise CardlexError(f"{path}: {first_line(error)}") from error
