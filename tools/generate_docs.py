"""Write the docs that come from the code. A test fails when they are out of date."""

import inspect
from pathlib import Path
from typing import Any

import typer

from cardlex.build.load.sql_files import read_sql_files
from cardlex.cli import app
from cardlex.common.resources import SQL_DIR
from cardlex.tables.annotations import ANNOTATION_TABLES
from cardlex.tables.extensions import EXTENSION_TABLES
from cardlex.tables.history import BUILT_OBJECTS, HISTORY_TABLES
from cardlex.tables.source import SOURCE_TABLES
from cardlex.tables.table import Table

DOCS_DIR = Path(__file__).resolve().parent.parent / "docs"
NOTICE = "<!-- Written by `make docs`: edit the code, not this page. -->"


def commands() -> str:
    group: Any = typer.main.get_command(app)
    lines = ["# Commands", "", NOTICE, ""]
    lines += [
        "Results go to stdout, progress and errors to stderr. The exit status is 0 when done, 1 on failure",
        "or findings, and 2 on wrong usage. `--data-dir` can also be set with `CARDLEX_DATA_DIR`.",
        "In CSV, text that a spreadsheet would run as a formula starts with `'`; JSON gives it unchanged.",
    ]
    context = typer.Context(group, info_name="cardlex")
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        text, _, examples = inspect.cleandoc(command.help).partition("Example")
        lines += ["", f"## cardlex {name}", "", text.replace("\b\n", "").strip(), ""]
        for example in examples.partition(":")[2].splitlines():
            if example := example.strip(" \b").removeprefix("Example: "):
                lines.append(f"    {example}")
        lines += ["", "| argument | meaning |", "|---|---|"]
        own_context = typer.Context(command, parent=context, info_name=name)
        records = filter(None, (parameter.get_help_record(own_context) for parameter in command.params))
        lines += [_row(f"`{usage}`", " ".join(meaning.split())) for usage, meaning in records]
    return "\n".join(lines) + "\n"


def data_dictionary() -> str:
    lines = ["# Data dictionary", "", NOTICE, ""]
    lines += ["The same descriptions are in the database, in `duckdb_tables()` and `duckdb_columns()`."]
    groups = {
        "Cards": SOURCE_TABLES,
        "The parse": ANNOTATION_TABLES,
        "Lists and predicates": EXTENSION_TABLES,
        "Records of the data folder": (*HISTORY_TABLES, BUILT_OBJECTS),
    }
    for title, tables in groups.items():
        lines += ["", f"## {title}"]
        for table in tables:
            lines += _describe(table)
    lines += ["", "## Views", "", "| view | key | rows |", "|---|---|---|"]
    views = [file for file in read_sql_files(SQL_DIR) if file.view]
    lines += [_row(f"[`{file.view}`](../{file.place})", file.key or "", file.description) for file in views]
    return "\n".join(lines) + "\n"


def _describe(table: Table) -> list[str]:
    key = ", ".join(f"`{name}`" for name in table.key)
    lines = ["", f"### {table.name}", "", f"{table.description} Key: {key}.", ""]
    lines += ["| column | type | meaning |", "|---|---|---|"]
    for column in table.columns:
        link = f" → `{column.references}`" if column.references else ""
        lines.append(_row(f"`{column.name}`", column.type.split()[0], column.description + link))
    return lines


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


PAGES = {"commands.md": commands, "data-dictionary.md": data_dictionary}

if __name__ == "__main__":
    for file_name, write in PAGES.items():
        (DOCS_DIR / file_name).write_text(write(), encoding="utf-8")
