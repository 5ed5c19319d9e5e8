from datetime import UTC, date, datetime

import typer

from cardlex.build.demo import DEMO_SOURCE
from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, Format, FormatOption
from cardlex.cli.rows import print_rows
from cardlex.common.errors import CardlexError


def command(data_dir: DataDirOption = DEFAULT_DATA_DIR, output: FormatOption = Format.TABLE) -> None:
    """Tell the data's version and age, and how the last run ended.

    The last run is ok, failed, interrupted, killed or running. It is stale if the database, the Parquet files
    or the dashboard are no longer those that it published. Exits with 1 unless there is a database, and the
    last run is ok or running.

    Example: cardlex status --format json
    """
    from cardlex.build.run.folder import DataFolder
    from cardlex.build.run.publishing import has_database_of, has_files_of

    folder = DataFolder(data_dir)
    last, build = folder.read_state().last_run, folder.read_build()
    if not last:
        raise CardlexError(f"Nothing has run in {data_dir} yet. Start with `cardlex all`.")
    outcome = "killed" if last.outcome == "running" and not folder.is_busy() else last.outcome
    if outcome == "ok" and build and not (has_database_of(folder, build) and has_files_of(folder, build)):
        outcome = "stale"
        last.message = (
            "The files in the folder are not those that the last run published. Run `cardlex load`."
        )
    data_date = date.fromisoformat(build.data_date) if build and build.data_date else None
    source = build.download.source if build else None
    facts = {
        "database": folder.database if folder.database.exists() else None,
        "source": "demo (invented cards, not real data)" if source == DEMO_SOURCE else source,
        "data_version": build and build.data_version,
        "data_date": data_date,
        "age_days": (datetime.now(UTC).date() - data_date).days if data_date else None,
        "built_at": build and build.built_at.isoformat(timespec="seconds"),
        "last_run_at": last.started_at.isoformat(timespec="seconds"),
        "last_run": outcome,
        "message": last.message or None,
    }
    if output is Format.TABLE:
        rows = [(name, str(value)) for name, value in facts.items() if value is not None]
        print_rows(("fact", "value"), rows, output)
    else:
        print_rows(list(facts), [list(facts.values())], output)
    if outcome not in ("ok", "running") or not folder.database.exists():
        raise typer.Exit(1)
