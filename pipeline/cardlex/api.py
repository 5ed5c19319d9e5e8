"""The Python API. docs/python-api.md states it; everything else in the package may change."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import duckdb
    import polars as pl

    from cardlex.meaning import Ability

    Meaning = str | dict[str, Any] | Ability | None

DataDir = str | os.PathLike[str] | None


def open_database(data_dir: DataDir = None) -> "duckdb.DuckDBPyConnection":
    """A read-only connection to the data folder's database: by default CARDLEX_DATA_DIR's, or ./data's."""
    from cardlex.common import database

    return database.open_database(_folder(data_dir), for_users_sql=True)


def search_cards(query: str, *, where: str | None = None, data_dir: DataDir = None) -> "pl.DataFrame":
    """A row for each card that matches. `where` is a further SQL condition, on the columns of catalog."""
    from cardlex.query.search import Search, open_for_search

    with open_for_search(_folder(data_dir)) as connection:
        return Search(connection, query, where).frame()


def parse_text(text: str, *, name: str = "", type_line: str = "") -> "pl.DataFrame":
    """A row for each line of rules text: its tree and meaning as JSON, or why it has none. Needs no data."""
    import polars as pl

    from cardlex.meaning.passes import understand_text
    from cardlex.syntax.context import type_line_context
    from cardlex.syntax.grammar import load_grammar
    from cardlex.syntax.trees import as_json

    lines = understand_text(load_grammar(), text, type_line_context(name, text, type_line))
    rows = [
        (
            line_no,
            reading.text,
            reading.status,
            reading.kind,
            reading.tree and as_json(reading.tree),
            reading.stop and reading.stop.offset,
            reading.stop and reading.stop.expected,
            line.meaning,
            line.is_understood,
            line.reason,
        )
        for line_no, line in enumerate(lines, 1)
        for reading in [line.reading]
    ]
    schema = pl.Schema(
        {
            "line_no": pl.Int32(),
            "text": pl.String(),
            "status": pl.String(),
            "kind": pl.String(),
            "tree": pl.String(),
            "stop_offset": pl.Int32(),
            "expected": pl.List(pl.String),
            "meaning": pl.String(),
            "is_understood": pl.Boolean(),
            "meaning_problem": pl.String(),
        }
    )
    return pl.DataFrame(rows, schema, orient="row")


def write_text(
    meanings: "Meaning | Iterable[Meaning]", *, name: str = "", type_line: str = ""
) -> "pl.DataFrame":
    """A row for each meaning: its `text` in Oracle wording, or the `reason` for none. Needs no data."""
    import polars as pl

    from cardlex.meaning.writing.meanings import as_texts
    from cardlex.meaning.writing.naming import naming_of
    from cardlex.meaning.writing.wordings import load_phraser
    from cardlex.meaning.writing.writer import write_json

    phraser, naming = load_phraser(), naming_of(name, type_line)
    rows = [(number, *write_json(phraser, each, naming)) for number, each in as_texts(meanings)]
    schema = pl.Schema({"line_no": pl.Int32(), "text": pl.String(), "reason": pl.String()})
    return pl.DataFrame(rows, schema, orient="row")


def _folder(data_dir: DataDir) -> Path:
    return Path(data_dir or os.environ.get("CARDLEX_DATA_DIR") or "data").expanduser()
