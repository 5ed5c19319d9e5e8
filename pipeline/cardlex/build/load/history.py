"""The `runs` and `changes` tables. They are carried in Parquet, so they outlive a deleted database."""

from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import duckdb

from cardlex.build.load.tables import load_table
from cardlex.common.database import quote_text, read_parquet
from cardlex.common.resources import SQL_DIR
from cardlex.common.terminal import log
from cardlex.query.extensions.names import NO_CLASHES, Names
from cardlex.tables.history import HISTORY_TABLES

RUNS_WITH_CHANGES_KEPT = 30


def record_run(
    connection: duckdb.DuckDBPyConnection,
    old_dir: Path | None,
    run: dict[str, Any],
    names: Names = NO_CLASHES,
) -> None:
    def old_file(name: str) -> Path | None:
        if not old_dir or not (path := old_dir / f"{name}.parquet").exists():
            return None
        try:
            connection.execute(f"from {read_parquet(path)} limit 0")
        except duckdb.Error:
            log(f"warning: {path} is damaged, so the history goes on without it")
            return None
        return path

    for table in HISTORY_TABLES:
        load_table(connection, table, old_file(table.name), names)
    [(run_id,)] = connection.execute("select coalesce(max(run_id), 0) + 1 from runs").fetchall()

    now = datetime.now(UTC).replace(tzinfo=None)
    values = run | {"run_id": run_id, "built_at": now, "cardlex_version": version("cardlex")}
    given = ", ".join(f"${name} as {name}" for name in values)
    connection.execute(f"insert into runs by name select {given}, * from ({_query('counts')})", values)

    compared = {name: path for name in ("cards", "faces", "lines", "abilities") if (path := old_file(name))}
    if len(compared) == 4:
        old_tables = ", ".join(
            f"old_{name} as (from {read_parquet(path)})" for name, path in compared.items()
        )
        changes = f"with {old_tables} select ? as run_id, * from ({_query('changes')})"
        connection.execute(f"insert into changes by name {changes}", [run_id])
        words = read_parquet(path) if (path := old_file("learnt_words")) else "(from learnt_words limit 0)"
        learnt = f"with old_words as (from {words}) select ? as run_id, * from ({_query('learnt')})"
        connection.execute(f"insert into changes by name {learnt}", [run_id])
    connection.execute("delete from changes where run_id <= ?", [run_id - RUNS_WITH_CHANGES_KEPT])


def write_parquet(connection: duckdb.DuckDBPyConnection, out_dir: Path) -> None:
    for table in HISTORY_TABLES:
        connection.execute(f"copy {table.name} to {quote_text(out_dir / f'{table.name}.parquet')}")


def _query(name: str) -> str:
    return (SQL_DIR / "history" / f"{name}.sql").read_text(encoding="utf-8")
