"""Telling a valid build that should not replace the last one."""

from pathlib import Path

import duckdb

from cardlex.build.load.tables import parquet

MOST_CARDS_LOST = 0.05
_NAMED = 8


def losses(old_dir: Path, new_dir: Path) -> str | None:
    """What went missing, if too much did. A card that kept its id or its name is not lost."""
    with duckdb.connect() as connection:

        def missing(table: str, shown: str, *identities: str) -> tuple[list[str], int]:
            old, new = (
                f"(from {parquet(folder / f'{table}.parquet')} where not is_custom)"
                for folder in (old_dir, new_dir)
            )
            is_gone = " and ".join(f"{column} not in (select {column} from {new})" for column in identities)
            query = f"select list({shown} order by {shown}) filter ({is_gone}), count(*) from {old}"
            [(names, total)] = connection.execute(query).fetchall()
            return names or [], total

        cards, total = missing("cards", "name", "card_id", "name")
        if len(cards) <= total * MOST_CARDS_LOST:
            return None
        sets, _ = missing("sets", "code", "code")
    lost = f"has lost {len(cards):,} of {total:,} cards ({_some(cards)})"
    return f"{lost} and {len(sets):,} of the sets ({_some(sets)})" if sets else lost


def _some(names: list[str]) -> str:
    return "; ".join(names[:_NAMED]) + (f"; and {len(names) - _NAMED:,} more" if len(names) > _NAMED else "")
