"""The normalise stage: an MTGJSON file and custom cards in, a Parquet file per source table out."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import polars as pl

from cardlex.build.normalise import custom, doubts, tables
from cardlex.build.normalise.identity import identify
from cardlex.build.normalise.spool import Spool
from cardlex.cards.mtgjson.archive import BadFile, unpack
from cardlex.cards.mtgjson.reader import Reader, Reject
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import Progress, log
from cardlex.tables import source
from cardlex.tables.frames import polars_schema
from cardlex.tables.table import ROW_GROUP, Table

_REJECTS_LOGGED = 20


def normalise(
    source_file: Path,
    out_dir: Path,
    progress: Progress,
    *,
    name: str,
    is_card_file: bool = False,
    cards_dir: Path | None = None,
) -> list[str]:
    """Write the tables and meta.json, the file's version and date. Returns warnings about its faults.

    `name` is what messages call the file.
    """
    reader = Reader()
    declared: list[custom.Declared] = []
    with TemporaryDirectory(dir=out_dir) as scratch:
        spool = Spool(Path(scratch))
        try:
            with closing(unpack(source_file, progress)) as chunks:
                spool.add(
                    custom.read_source(source_file, name, reader, declared)
                    if is_card_file
                    else reader.read_file(chunks)
                )
        except BadFile as error:
            raise CardlexError(f"{name} {error}.") from error
        if not spool.cards.count and not spool.tokens.count:
            cause = f"no cards that can be read: {reader.rejects[0].reason}" if reader.rejects else None
            raise CardlexError(f"{name} holds {cause or 'no MTGJSON cards'}.")
        if cards_dir:
            spool.add(custom.read_users_cards(cards_dir, reader, declared))
        faults = _write_tables(spool, declared, out_dir)
    _write_rejects(reader.rejects, out_dir)
    (out_dir / "meta.json").write_bytes(msgspec.json.encode(reader.meta))
    warnings = [str(reject) for reject in reader.rejects[:_REJECTS_LOGGED]]
    if len(reader.rejects) > _REJECTS_LOGGED:
        warnings.append(f"rejected {len(reader.rejects) - _REJECTS_LOGGED:,} more; see the table `rejects`")
    return warnings + faults


def _write_tables(spool: Spool, declared: list[custom.Declared], out_dir: Path) -> list[str]:
    rows, sets = spool.cards.scan(), spool.sets()
    keys = identify(rows, sets)
    faces = tables.faces(rows, keys)
    names = faces.select("card_id", "card_name").unique("card_id")

    def write_printed_tables() -> None:
        _write(source.RULINGS, tables.rulings(rows, keys, names), out_dir)
        _write(source.PRINTINGS, tables.printings(rows, keys, names), out_dir)
        _write(source.TOKENS, tables.tokens(spool.tokens.scan()), out_dir)

    with ThreadPoolExecutor(1) as thread:  # polars keeps only about one core busy with one table
        printed = thread.submit(write_printed_tables)
        legalities = tables.legalities(rows, keys, names)
        cards = tables.cards(rows, keys, faces, legalities)
        _write(source.SETS, sets.sort("code"), out_dir)
        _write(source.FACES, faces, out_dir)
        _write(source.LEGALITIES, legalities, out_dir)
        _write(source.CARDS, cards, out_dir)
        _write(source.LISTED_KEYWORDS, tables.listed_keywords(cards, declared), out_dir)
        printed.result()
    if disputed := (faces["text_versions"] > 1).sum():
        log(f"normalise: printings disagree on the text of {disputed:,} faces; the newest was taken")
    return [*doubts.repeated_uuids(rows), *doubts.unclosed_reminders(faces)]


def _write_rejects(rejects: list[Reject], out_dir: Path) -> None:
    rows = [(no, r.set_code, r.name, r.reason, r.raw) for no, r in enumerate(rejects, 1)]
    _write(source.REJECTS, pl.DataFrame(rows, polars_schema(source.REJECTS), orient="row"), out_dir)


def _write(table: Table, frame: pl.DataFrame | pl.LazyFrame, out_dir: Path) -> None:
    columns = [pl.col(name).cast(dtype) for name, dtype in polars_schema(table).items()]
    path = out_dir / f"{table.name}.parquet"
    if isinstance(frame, pl.DataFrame):
        # In one piece, equal tables give equal bytes, and so later stages can tell that nothing changed.
        frame.select(columns).rechunk().write_parquet(path, compression_level=1, statistics=False)
    else:
        frame.select(columns).sink_parquet(
            path, compression_level=1, statistics=False, row_group_size=ROW_GROUP
        )
