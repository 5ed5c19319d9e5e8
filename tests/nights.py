"""Builds of successive nights, and ways to see what a data folder holds."""

import re

import polars as pl

from cardlex.common.database import open_database
from invented import all_printings, card, card_set

CORE = card_set("COR", [card(f"Wall {no}", f"When this creature dies, scry {no}.") for no in range(1, 39)])
SMALL = card_set("SML", [card("Buoy", "Defender"), card("Skiff", "Zorp the blorp.")])
EXTRA = card_set("EXT", [card("Newcomer", "When this creature enters, draw a card.\nBlorp the zorp.")])

MONDAY = all_printings(CORE, SMALL, date="2026-01-05")
TUESDAY = all_printings(CORE, SMALL, EXTRA, date="2026-01-06")
WEDNESDAY = all_printings(CORE, SMALL, EXTRA, date="2026-01-07")


def query(data_dir, sql):
    with open_database(data_dir) as connection:
        return connection.execute(sql).fetchall()


def stages_run(log):
    return re.findall(r"^(\w+): done", log, re.MULTILINE)


def published_day(data_dir):
    """The day of the published build, once the database, Parquet files and dashboard are seen to agree."""
    [(day,)] = query(data_dir, "select dayname(data_date) from runs order by -run_id limit 1")
    for path in (data_dir / "parquet").iterdir():
        assert query(data_dir, f"select count(*) from {path.stem}") == [
            (len(pl.read_parquet(path, glob=False)),)
        ]
    assert (data_dir / "report/index.html").is_file()
    pages = b"".join(path.read_bytes() for path in (data_dir / "report").rglob("*") if path.is_file())
    assert (b"Newcomer" in pages) == (day != "Monday")
    return day
