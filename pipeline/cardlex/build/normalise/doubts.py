"""Warnings about faults in the source that do not stop its cards from loading."""

import polars as pl

_SHOWN = 10
_CLOSED = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"  # with up to two more levels inside


def repeated_uuids(rows: pl.LazyFrame) -> list[str]:
    uuids = rows.filter(pl.col("set_code").is_not_null()).select("uuid", "name", "set_code").collect()
    uses = (
        uuids.filter(pl.col("uuid").is_duplicated())
        .group_by("uuid", maintain_order=True)
        .agg(pl.format("{} in {}", "name", "set_code").head(_SHOWN).str.join(", "))
    )
    warnings = [
        f"the uuid {uuid} is repeated ({cards}). Each row is kept, the second as {uuid}#2"
        for uuid, cards in uses.head(_SHOWN).rows()
    ]
    return warnings + _more(len(uses), "uuids are repeated")


def unclosed_reminders(faces: pl.DataFrame) -> list[str]:
    lines = (
        faces.filter(pl.col("text").str.contains("(", literal=True))
        .select("name", line=pl.col("text").str.split("\n"))
        .explode("line")
        .filter(pl.col("line").str.replace_all(_CLOSED, "").str.contains("(", literal=True))
        .with_columns(pl.col("line").str.head(200))
    )
    warnings = [
        f"{name} has reminder text that is never closed, so the rest of this line is not read: {line}"
        for name, line in lines.head(_SHOWN).rows()
    ]
    return warnings + _more(len(lines), "lines have reminder text that is never closed")


def _more(count: int, what: str) -> list[str]:
    return [f"{count - _SHOWN:,} more {what}"] if count > _SHOWN else []
