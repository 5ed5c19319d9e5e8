"""The `runs` and `changes` tables. They are carried in Parquet, so they outlive a deleted database."""

from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import duckdb

from cardlex.build.load.tables import fill_table
from cardlex.common.database import quote_text, read_parquet
from cardlex.common.resources import SQL_DIR
from cardlex.common.terminal import log
from cardlex.tables.history import HISTORY_TABLES

RUNS_WITH_CHANGES_KEPT = 30

# What is compared, with the columns that a build from before there were meanings lacks.
_COMPARED = {
    "cards": None,
    "faces": None,
    "lines": "null::boolean as is_understood",
    "abilities": "null::varchar as meaning",
}


def carry_on(connection: duckdb.DuckDBPyConnection, old_dir: Path | None) -> None:
    """Give the tables the rows of earlier runs."""
    for table in HISTORY_TABLES:
        if path := _old_file(connection, old_dir, table.name):
            fill_table(connection, table, path)


def record_run(connection: duckdb.DuckDBPyConnection, old_dir: Path | None, run: dict[str, Any]) -> None:
    """Leaves temporary tables on the connection."""
    old_file = partial(_old_file, connection, old_dir)
    [(run_id,)] = connection.execute("select coalesce(max(run_id), 0) + 1 from runs").fetchall()

    now = datetime.now(UTC).replace(tzinfo=None)
    values = run | {"run_id": run_id, "built_at": now, "cardlex_version": version("cardlex")}
    given = ", ".join(f"${name} as {name}" for name in values)
    connection.execute(f"insert into runs by name select {given}, * from ({_query('counts')})", values)

    old_files = {name: path for name in _COMPARED if (path := old_file(name))}
    if len(old_files) == len(_COMPARED):
        _pair_cards(connection, old_files)
        changes = f"select ? as run_id, * from ({_query('changes')})"
        connection.execute(f"insert into changes by name {changes}", [run_id])
        words = read_parquet(path) if (path := old_file("learnt_words")) else "(from learnt_words limit 0)"
        learnt = f"with old_words as (from {words}) select ? as run_id, * from ({_query('learnt')})"
        connection.execute(f"insert into changes by name {learnt}", [run_id])
    connection.execute("delete from changes where run_id <= ?", [run_id - RUNS_WITH_CHANGES_KEPT])


def write_parquet(connection: duckdb.DuckDBPyConnection, out_dir: Path) -> None:
    for table in HISTORY_TABLES:
        connection.execute(f"copy {table.name} to {quote_text(out_dir / f'{table.name}.parquet')}")


def _pair_cards(connection: duckdb.DuckDBPyConnection, old_files: dict[str, Path]) -> None:
    """Make the views old_cards and so on, and the table `pairs` of the cards that may have changed.

    Each step is a table, so that DuckDB plans the next one by its true size, be that no card or all of them.
    """
    for name, path in old_files.items():
        lacking = f"union all by name select {_COMPARED[name]} where false" if _COMPARED[name] else ""
        connection.execute(f"create temp view old_{name} as from {read_parquet(path)} {lacking}")
    as_before = ", ".join(f"{name} as (from old_{name})" for name in old_files)
    connection.execute(f"""
        create temp table suspects as
        select card_name
        from (with {as_before} from ({_query("digests")})) as before
        full join ({_query("digests")}) as after using (card_name)
        where before.digest is distinct from after.digest
    """)
    connection.execute(f"create temp table pairs as {_query('pairs')}")


def _old_file(connection: duckdb.DuckDBPyConnection, old_dir: Path | None, name: str) -> Path | None:
    if not old_dir or not (path := old_dir / f"{name}.parquet").exists():
        return None
    try:
        connection.execute(f"from {read_parquet(path)} limit 0")
    except duckdb.Error:
        log(f"warning: {path} is damaged, so the history goes on without it")
        return None
    return path


def _query(name: str) -> str:
    return (SQL_DIR / "history" / f"{name}.sql").read_text(encoding="utf-8")
