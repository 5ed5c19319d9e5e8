"""Source rows, set aside on disk in batches so that memory does not grow with the file."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl

from cardlex.build.normalise.columns import to_date
from cardlex.cards.mtgjson.reader import CardSet
from cardlex.cards.mtgjson.records import Card, Token, as_frame
from cardlex.tables.frames import polars_schema
from cardlex.tables.source import SETS

_BATCH_ROWS = 5_000


class _Batches:
    def __init__(self, record: type[Card | Token], folder: Path) -> None:
        self.count = 0
        self._record = record
        self._folder = folder
        self._files: list[Path] = []
        self._rows: list[Token] = []
        self._set_codes: list[str | None] = []

    def add(self, rows: list[Card] | list[Token], set_code: str | None) -> None:
        self._rows += rows
        self._set_codes += [set_code] * len(rows)
        self.count += len(rows)
        if len(self._rows) >= _BATCH_ROWS:
            self._flush()

    def scan(self) -> pl.LazyFrame:
        """The record's fields, with `set_code` and `row_no`, the position in the source."""
        self._flush()
        return pl.scan_parquet(self._files, glob=False)

    def _flush(self) -> None:
        frame = as_frame(self._record, self._rows)
        frame = frame.with_columns(set_code=pl.Series(self._set_codes, dtype=pl.String))
        self._files.append(self._folder / f"{self._record.__name__}-{len(self._files)}.parquet")
        frame = frame.with_row_index("row_no", self.count - len(frame))
        frame.write_parquet(self._files[-1], compression="lz4", statistics=False)
        self._rows, self._set_codes = [], []


class Spool:
    def __init__(self, folder: Path) -> None:
        self.cards = _Batches(Card, folder)
        self.tokens = _Batches(Token, folder)
        self._sets: list[tuple[object, ...]] = []

    def add(self, card_sets: Iterable[CardSet]) -> None:
        for card_set in card_sets:
            self._add_set(card_set)

    def _add_set(self, card_set: CardSet) -> None:
        header = card_set.header
        self.cards.add(card_set.cards, header.code if header else None)
        if header:
            self.tokens.add(card_set.tokens, header.code)
            texts = (
                header.code,
                header.name,
                header.release_date,
                header.block,
                header.type,
                header.parent_code,
            )
            flags = (header.is_online_only is True, card_set.is_custom)
            self._sets.append((*(text if isinstance(text, str) else None for text in texts), *flags))

    def sets(self) -> pl.DataFrame:
        as_given = {**polars_schema(SETS), "release_date": pl.String()}
        return pl.DataFrame(self._sets, as_given, orient="row").with_columns(
            to_date(pl.col("release_date")), name=pl.coalesce("name", "code")
        )
