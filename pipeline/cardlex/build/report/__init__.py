"""The report stage: a static dashboard, from the views of a database.

index.html holds the code and the first view. Everything else is in data/, as scripts, because a page that is
opened from disk may load a script but may not fetch JSON. The queries are in sql/dashboard/.
"""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import jinja2

from cardlex.common.database import FREE_SOON, first_line, with_own_names
from cardlex.common.errors import CardlexError
from cardlex.common.resources import SQL_DIR

_HERE = Path(__file__).parent
_QUERIES = SQL_DIR / "dashboard"


def write_report(database: Path, out_dir: Path) -> None:
    try:
        with with_own_names(duckdb.connect(database, read_only=True)) as connection:
            connection.execute(FREE_SOON)
            [(build,)] = connection.execute(
                "select to_json(max_by(built_at, run_id)) ->> '$' from runs"
            ).fetchall()
            with (
                with_own_names(connection.cursor()) as cursor,
                ThreadPoolExecutor(1) as thread,
            ):  # one query keeps one core busy
                details = thread.submit(_write_details, cursor, out_dir / "data", build)
                [(text,)] = connection.execute(_read(_QUERIES / "summary.sql")).fetchall()
                details.result()
            summary = {name: rows or [] for name, rows in json.loads(text).items()}
    except duckdb.Error as error:
        raise CardlexError(f"The dashboard could not be made: {first_line(error)}") from error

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
    (out_dir / "index.html").write_text(page, encoding="utf-8")


def _write_details(connection: duckdb.DuckDBPyConnection, folder: Path, build: str) -> None:
    """Each query gives rows of a file's name and its JSON."""
    connection.execute(_read(_QUERIES / "numbering.sql"))
    for query in sorted(_QUERIES.glob("details/*.sql")):
        for name, content in _rows(connection, _read(query)):
            path = folder / f"{name}.js"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f'receiveDetail("{name}", "{build}", {content or "[]"});\n', encoding="utf-8")


def _rows(connection: duckdb.DuckDBPyConnection, query: str) -> Iterator[tuple[str, str | None]]:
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
