"""What keywords and stock tokens imply, and the rows of tokens' own text. docs/keywords.md explains both."""

from collections.abc import Collection, Sequence
from itertools import count
from pathlib import Path

import polars as pl

from cardlex.build.annotate.implied.copies import implied_rows
from cardlex.build.annotate.implied.glossary import Glossary
from cardlex.build.annotate.implied.reader import Reader
from cardlex.build.annotate.implied.tokens import token_rows
from cardlex.build.annotate.implied.uses import USED_TABLES, find_uses
from cardlex.meaning.definitions import Definition
from cardlex.tables.frames import polars_schema
from cardlex.tables.implied import IMPLIED, KEYWORD_USES, OF_TOKENS
from cardlex.tables.table import Table

__all__ = ["NEEDED", "Reader", "write_implied"]

NEEDED = (*USED_TABLES, "lines")

MAX_LINKS = 5  # "gift a Food" has two; only definitions that name each other go on for ever


def write_implied(
    source_dir: Path,
    out_dir: Path,
    reader: Reader,
    learnt_actions: Collection[str] = (),
    declared: Sequence[Definition] = (),
) -> None:
    """Add the tables of tables/implied.py to a folder that has the NEEDED ones of the cards' own text."""

    def scan(folder: Path, name: str) -> pl.LazyFrame:
        return pl.scan_parquet(folder / f"{name}.parquet", glob=False)

    def write(table: Table, parts: Sequence[pl.DataFrame]) -> None:
        schema = polars_schema(table)
        frame = pl.concat([part.select(schema.names()).cast(schema) for part in parts], rechunk=True)
        frame.write_parquet(out_dir / f"{table.name}.parquet", compression_level=1, statistics=False)

    tokens = scan(source_dir, "tokens")
    glossary = Glossary(reader, learnt_actions, declared)
    own = {"via": pl.lit(None, pl.String), "own_ability_id": pl.col("ability_id")}
    uses = find_uses(
        {name: scan(out_dir, name).with_columns(**own) for name in USED_TABLES}, glossary.actions
    )
    glossary.add_source(uses, scan(out_dir, "lines"), scan(source_dir, "faces"), tokens)

    every_use: list[pl.DataFrame] = []
    rows = []
    for link in count(1):  # a definition may use further keywords and tokens
        uses = glossary.defined(uses).with_row_index("use_id", sum(map(len, every_use)) + 1)
        every_use.append(uses)
        rows.append(implied_rows(uses, reader.frames))
        uses = find_uses({name: rows[-1][name].lazy() for name in USED_TABLES}, glossary.actions)
        uses = uses.filter(pl.col("keyword") != pl.col("via"))
        if uses.is_empty() or link == MAX_LINKS:
            break
    write(KEYWORD_USES, every_use)
    for name, table in IMPLIED.items():
        write(table, [each[name] for each in rows])
    for name, frame in token_rows(tokens, reader).items():
        write(OF_TOKENS[name], [frame])
    reader.keep()
    glossary.choices.keep()
