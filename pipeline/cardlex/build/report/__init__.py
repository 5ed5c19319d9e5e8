"""The report stage: a static dashboard, from the views of a database.

index.html holds the code and the first view. Everything else is in data/, as scripts, because a page that is
opened from disk may load a script but may not fetch JSON. The queries are in sql/dashboard/.
"""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import duckdb
import jinja2

from cardlex.common.database import FREE_SOON, first_line, quote_text, with_own_names
from cardlex.common.database_threads import ONE_CORE_EACH, for_each
from cardlex.common.errors import CardlexError
from cardlex.common.resources import SQL_DIR

_HERE = Path(__file__).parent
_QUERIES = SQL_DIR / "dashboard"


def write_report(database: Path, out_dir: Path) -> None:
    try:
        with duckdb.connect() as connection:
            connection.execute(f"{FREE_SOON}; {ONE_CORE_EACH}; attach ':memory:' as shared")
            with_own_names(
                connection.execute(f"attach {quote_text(database)} as cards (read_only); use cards")
            )
            for_each(connection, sorted(_QUERIES.glob("shared/*.sql")), _run)
            [(build,)] = connection.execute(
                "select to_json(max_by(built_at, run_id)) ->> '$' from runs"
            ).fetchall()
            page = partial(_write_page, path=out_dir / "index.html")
            details = [
                partial(_write_details, query=query, folder=out_dir / "data", build=build)
                for query in sorted(_QUERIES.glob("details/*.sql"))
            ]
            for_each(connection, [page, *details], lambda cursor, write: write(cursor))
    except duckdb.Error as error:
        raise CardlexError(f"The dashboard could not be made: {first_line(error)}") from error


def _run(connection: duckdb.DuckDBPyConnection, query: Path) -> None:
    connection.execute(_read(query))


def _write_page(connection: duckdb.DuckDBPyConnection, path: Path) -> None:
    [(text,)] = connection.execute(_read(_QUERIES / "summary.sql")).fetchall()
    summary = {name: rows or [] for name, rows in json.loads(text).items()}
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["count"] = "{:,}".format
    scripts = [*sorted(_HERE.glob("scripts/*.js")), *sorted(_HERE.glob("scripts/pages/*.js"))]
    page = templates.get_template("index.html").render(
        summary=summary,
        run=summary["runs"][-1],
        styles="\n".join(map(_read, sorted(_HERE.glob("styles/*.css")))),
        scripts="\n".join(map(_read, scripts)),
    )
    path.write_text(page, encoding="utf-8")


def _write_details(connection: duckdb.DuckDBPyConnection, query: Path, folder: Path, build: str) -> None:
    """The query gives rows of a file's name and its JSON. If that is long, bytes save decoding it."""
    for name, content in _rows(connection, _read(query)):
        path = folder / f"{name}.js"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            file.write(f'receiveDetail("{name}", "{build}", '.encode())
            file.write(content if isinstance(content, bytes) else (content or "[]").encode())
            file.write(b");\n")


def _rows(connection: duckdb.DuckDBPyConnection, query: str) -> Iterator[tuple[str, str | bytes | None]]:
    """A query that has `$part` is run for 0, 1 and so on, until it gives no rows."""
    if "$part" not in query:
        yield from connection.execute(query).fetchall()
        return
    part = 0
    while rows := connection.execute(query, {"part": part}).fetchall():
        yield from rows
        part += 1


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
