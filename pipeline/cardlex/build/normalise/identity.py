"""Which card, and which face of it, each source row prints."""

import uuid

import polars as pl

from cardlex.build.normalise.columns import to_date

_NAMESPACE = uuid.UUID("7d0c4f6e-52b1-4c0a-9f55-6ca2d1e8c3b7")
_IS_REVERSIBLE = pl.col("is_reversible")


def identify(rows: pl.LazyFrame, sets: pl.DataFrame) -> pl.DataFrame:
    """A narrow row per source row, with its `card_id`, `face_id` and `face_no`, the most trusted first.

    That is the newest printing, but never a reversible one while there is another.
    """
    set_facts = sets.lazy().select("is_custom", set_code="code", set_date="release_date", set_type="type")
    keys = (
        rows.join(set_facts, on="set_code", how="left")
        .select(
            "row_no",
            "name",
            "set_code",
            pl.col("is_custom").fill_null(False),
            card_id=pl.col("identifiers").struct["scryfallOracleId"].replace("", None),
            face_name=pl.coalesce("face_name", "name"),
            printed_face_no=_printed_face_no(),
            is_reversible=pl.col("layout").eq_missing("reversible_card"),
            is_promo_set=pl.col("set_type").is_in(["promo", "memorabilia"]).fill_null(False),
            release_date=pl.coalesce(to_date(pl.col("original_release_date")), "set_date"),
            text_hash=pl.col("text").hash(),
        )
        .collect()
        .sort("is_reversible", "release_date", "row_no", descending=[False, True, True], nulls_last=True)
    )
    ordinary = _fill_ids(keys.filter(~_IS_REVERSIBLE)).with_columns(face_no="printed_face_no")
    reversible = _place_reversible(keys.filter(_IS_REVERSIBLE), ordinary)
    return (
        pl.concat([ordinary, reversible.select(ordinary.columns)])
        .with_columns(face_id=pl.format("{}:{}", "card_id", "face_no"))
        .drop("face_name")
    )


def _printed_face_no() -> pl.Expr:
    by_side = pl.col("side").replace_strict(
        {side: no for no, side in enumerate("abcdefghij", 1)}, default=None
    )
    # Where the side is missing: the faces that come before this one in the full name.
    name, face_name = (pl.format("// {} //", column) for column in ("name", "face_name"))
    before = name.str.slice(0, name.str.find(face_name, literal=True).fill_null(0))
    by_name = before.str.count_matches("//", literal=True) + 1
    # The result of a meld is side b, but a card of its own.
    is_meld = pl.col("layout").eq_missing("meld")
    return pl.when(is_meld).then(1).otherwise(pl.coalesce(by_side, by_name)).cast(pl.Int32)


def _fill_ids(rows: pl.DataFrame) -> pl.DataFrame:
    """A row without an oracle id joins the card of its name; among namesakes, the one with its text."""
    known = rows.filter(pl.col("card_id").is_not_null())
    if len(known) == len(rows):
        return rows
    rows = _look_up(rows, known, "name", "text_hash")
    return _make_ids(_look_up(rows, known, "name"))


def _place_reversible(rows: pl.DataFrame, ordinary: pl.DataFrame) -> pl.DataFrame:
    """'X // X' and 'X // Y // X' are printings of X and of 'X // Y', whose faces they repeat."""
    parts = pl.col("name").str.split(" // ")
    rows = rows.with_columns(
        name=parts.list.unique(maintain_order=True).list.join(" // "),
        face_name=pl.when(pl.col("face_name") == pl.col("name"))
        .then(parts.list.first())
        .otherwise("face_name"),
    )
    ordinary = ordinary.filter(pl.col("face_name").is_in(rows["face_name"].implode()))
    rows = _look_up(rows, ordinary, "name")
    rows = _look_up(rows, ordinary.filter(pl.col("face_no") == 1), "face_name")
    rows = _make_ids(_look_up(rows, rows.filter(pl.col("card_id").is_not_null()), "name"))

    faces = ordinary.select("card_id", "face_name", "face_no").unique(["card_id", "face_name"], keep="first")
    rows = rows.join(faces, on=["card_id", "face_name"], how="left", maintain_order="left")
    # A card that was only ever printed reversible has the faces that those printings show.
    first_side = pl.col("printed_face_no").min().over("card_id", "face_name")
    rows = rows.with_columns(first_side=first_side)
    by_position = pl.col("first_side").rank("dense").over("card_id").cast(pl.Int32)
    own_name = pl.col("face_name").sort_by("first_side").unique(maintain_order=True).str.join(" // ")
    return rows.with_columns(face_no=pl.coalesce("face_no", by_position), name=own_name.over("card_id"))


def _look_up(rows: pl.DataFrame, known: pl.DataFrame, *columns: str) -> pl.DataFrame:
    on = [*columns, "is_custom"]
    ids = known.unique(on, keep="first").select(*on, found_id="card_id")
    joined = rows.join(ids, on=on, how="left", maintain_order="left")
    return joined.with_columns(card_id=pl.coalesce("card_id", "found_id")).drop("found_id")


def _make_ids(rows: pl.DataFrame) -> pl.DataFrame:
    names = rows.filter(pl.col("card_id").is_null())["name"].unique()
    ids = pl.Series([str(uuid.uuid5(_NAMESPACE, name)) for name in names], dtype=pl.String)
    made = pl.col("name").replace_strict(names, ids, default=None, return_dtype=pl.String)
    return rows.with_columns(card_id=pl.coalesce("card_id", made))
