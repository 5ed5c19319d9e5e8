"""Write the docs that come from the code. A test fails when they are out of date."""

import inspect
from pathlib import Path
from typing import Any

import typer

from cardlex.build.load.sql_files import read_sql_files
from cardlex.cli import app
from cardlex.common.resources import SQL_DIR
from cardlex.meaning.vocabulary import load_vocabulary
from cardlex.tables.annotations import ANNOTATION_TABLES
from cardlex.tables.extensions import EXTENSION_TABLES
from cardlex.tables.history import BUILT_OBJECTS, HISTORY_TABLES
from cardlex.tables.implied import IMPLIED_TABLES
from cardlex.tables.learnt import LEARNT_WORDS
from cardlex.tables.source import SOURCE_TABLES
from cardlex.tables.table import Table

DOCS_DIR = Path(__file__).resolve().parent.parent / "docs"
NOTICE = "<!-- Written by `make docs`: edit the code, not this page. -->"


_WHERE_USED = {
    "verbs": "These are in `effects.action`, `costs.action`, `triggers.event` and `conditions.test`.",
    "moods": "A rule about an action puts one of these before its verb, in `effects.action`.",
    "events": "Besides verbs and steps, `triggers.event` holds these.",
    "steps": "These are steps, phases and turns. In `triggers.event`, each means its beginning.",
    "zones": "These are the values of `zone`, `from_zone` and `to_zone`. Several are joined by `_or_`.",
    "durations": "These are the stock values of `effects.duration`. Any other is in the card's words.",
    "nouns": "These are the values of `objects.noun`, which is `self` for the card itself.",
    "states": "These are the values in `objects.states`.",
    "references": "These are in `objects.reference`, with the pronouns, `enchanted` and `equipped`.",
    "properties": "These are what `amounts.measures` and `comparisons.property` read off a thing or player.",
    "roles": "These are the values of `objects.part`, and what stands before a colon in `qualifiers`.",
    "traits": "These are the values that stand alone in `qualifiers`.",
    "limits": "These open the values of `abilities.qualifiers`.",
    "stuff": "These are what text speaks of besides things, players, zones, counters and mana.",
    "words": "These are values that are only a word.",
}


def commands() -> str:
    group: Any = typer.main.get_command(app)
    lines = ["# Commands", "", NOTICE, ""]
    lines += [
        "This page lists every command with its flags. Each command also explains itself:",
        "",
        "    cardlex search --help",
        "",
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
    lines += [
        "This page describes every table, column, view and closed value.",
        "The database holds the descriptions too:",
        "",
        """    cardlex sql "select table_name, comment from duckdb_tables()\"""",
    ]
    groups = {
        "Cards": SOURCE_TABLES,
        "The parse": (*ANNOTATION_TABLES, LEARNT_WORDS),
        "What keywords and tokens imply": IMPLIED_TABLES,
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
    return "\n".join([*lines, *_closed_values()]) + "\n"


def _closed_values() -> list[str]:
    lines = ["", "## Closed values", ""]
    lines += ["These words are declared in `grammar/meaning/`. Apart from names, a meaning holds no others."]
    for section, where in _WHERE_USED.items():
        lines += ["", f"### {section.capitalize()}", "", where, "", "| value | meaning |", "|---|---|"]
        for name, entry in sorted(load_vocabulary()[section].items()):
            endings = entry.facts if section in ("moods", "events") else {}
            values = ", ".join(f"`{name}_{each}`" for each in endings) or f"`{name}`"
            events = [f"`{entry.facts[key]}`" for key in ("event", "passive_event") if key in entry.facts]
            as_event = f" As an event it is {' or '.join(events)}." if events else ""
            lines.append(_row(values, entry.description + as_event))
    return lines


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
