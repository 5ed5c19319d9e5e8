"""Telling a valid build that should not replace the last one: it is older, or has lost too much."""

from pathlib import Path
from typing import NamedTuple

import duckdb

from cardlex.build.demo import DEMO_SOURCE
from cardlex.build.download import Download
from cardlex.build.run.folder import Build, DataFolder
from cardlex.build.run.record import read_record
from cardlex.common.database import read_parquet
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import log

MOST_LOST = 0.05

_NAMED = 8


class _Measure(NamedTuple):
    what: str
    table: str
    total: str = "count(*)"
    most_lost: float = MOST_LOST


_MEASURES = (
    _Measure("faces", "faces"),
    _Measure("lines of rules text", "faces", "sum(len(string_split(text, chr(10))))"),
    _Measure("type lines", "faces", "count(nullif(type_line, ''))"),
    _Measure("mana costs", "faces", "count(mana_cost)"),
    _Measure("printings", "printings"),
    _Measure("legalities", "legalities"),
    _Measure("rulings", "rulings"),
    # Sets share tokens, and good builds differ widely in how often they repeat them.
    _Measure("tokens", "tokens", most_lost=0.5),
)


def check(folder: DataFolder, old: Build, download: Download, source_dir: Path, date: str | None) -> None:
    """Raises an error that says what is wrong with the tables in `source_dir`, if anything is."""
    if old.download.sha256 == download.sha256 or old.download.source == DEMO_SOURCE:
        return
    if old.download.is_card_file and download.is_card_file:
        return  # a designer who cuts cards means it
    reasons = []
    if date and old.data_date and date < old.data_date:
        reasons.append(f"is older than the last ({date}, against {old.data_date})")
    stored = folder.store / old.normalise
    try:
        if lost := _losses(stored if read_record(stored) else folder.parquet, source_dir):
            reasons.append(f"has lost {', '.join(lost)}")
    except (duckdb.IOException, duckdb.InvalidInputException):
        if read_record(stored):
            raise
        log(
            "warning: the last build's tables are gone or damaged, so the new build is not compared with them"
        )
    if reasons:
        raise CardlexError(
            f"Held back: the build in {download.source} {', and '.join(reasons)}. "
            "The last database stays. To take this build anyway, run again with --accept."
        )


def _losses(old_dir: Path, new_dir: Path) -> list[str]:
    with duckdb.connect(config={"threads": 1}) as connection:  # each thread reserves memory of its own

        def rows(folder: Path, table: str) -> str:
            """Without those that come from the user's own cards."""
            parent, key, child_key = {
                "tokens": ("sets", "code", "set_code"),
                "sets": ("sets", "code", "code"),
            }.get(table, ("cards", "card_id", "card_id"))
            custom = f"select {key} from {read_parquet(folder / f'{parent}.parquet')} where is_custom"
            return f"(from {read_parquet(folder / f'{table}.parquet')} where {child_key} not in ({custom}))"

        def missing(table: str, shown: str, *identities: str) -> tuple[list[str], int]:
            old, new = rows(old_dir, table), rows(new_dir, table)
            is_gone = " and ".join(f"{column} not in (select {column} from {new})" for column in identities)
            query = f"select list({shown} order by {shown}) filter ({is_gone}), count(*) from {old}"
            [(names, total)] = connection.execute(query).fetchall()
            return names or [], total

        losses = []
        cards, total = missing("cards", "name", "card_id", "name")  # one that kept either is not lost
        if len(cards) > total * MOST_LOST:
            sets, _ = missing("sets", "code", "code")
            of_sets = f" and {len(sets):,} of the sets ({_some(sets)})" if sets else ""
            losses.append(f"{len(cards):,} of {total:,} cards ({_some(cards)}){of_sets}")
        for what, table, count, most_lost in _MEASURES:
            old, new = (
                f"(select coalesce({count}, 0) from {rows(each, table)})" for each in (old_dir, new_dir)
            )
            [(before, after)] = connection.execute(f"select {old}, {new}").fetchall()
            if before - after > before * most_lost:
                losses.append(f"{before - after:,} of {before:,} {what}")
    return losses


def _some(names: list[str]) -> str:
    return "; ".join(names[:_NAMED]) + (f"; and {len(names) - _NAMED:,} more" if len(names) > _NAMED else "")
