"""The source tables, from source rows and their identities (see `identify`)."""

import json
from collections.abc import Sequence

import polars as pl

from cardlex.build.normalise.columns import in_wubrg_order, or_empty, stat_values, to_date
from cardlex.tables.frames import polars_schema
from cardlex.tables.source import LISTED_KEYWORDS

_TYPE_LISTS = ("supertypes", "types", "subtypes")
_RULING = pl.Struct({"date": pl.String, "text": pl.String})


def faces(rows: pl.LazyFrame, keys: pl.DataFrame) -> pl.DataFrame:
    """The faces table, with the card's own fields from the same source rows."""
    newest = keys.group_by("face_id", maintain_order=True).agg(
        pl.col("row_no", "card_id", "face_no", "is_reversible", "is_custom").first(),
        card_name=pl.col("name").first(),
        text_versions=pl.col("text_hash").n_unique(),
    )
    is_adventure = pl.col("subtypes").list.eval(pl.element().is_in(["Adventure", "Omen"])).list.any()
    is_prepared = pl.col("text").str.contains(r"\bprepared\b")
    is_spell = pl.col("types").list.eval(pl.element().is_in(["Instant", "Sorcery"])).list.any()
    layout_of_reversible = (
        pl.when(pl.len().over("card_id") == 1)
        .then(pl.lit("normal"))
        .when(is_adventure.any().over("card_id"))
        .then(pl.lit("adventure"))
        .when(is_prepared.any().over("card_id") & is_spell.any().over("card_id"))
        .then(pl.lit("prepare"))
        .otherwise("layout")
    )
    layout = pl.when("is_reversible").then(layout_of_reversible).otherwise("layout").fill_null("normal")
    card_value = pl.coalesce("mana_value", "converted_mana_cost")
    return (
        _only(rows.drop("rulings", "legalities", "identifiers", "flavor_text", "original_text"), newest)
        .collect()
        .sort("card_id", "face_no")
        .with_columns(or_empty(*_TYPE_LISTS), card_name=pl.col("card_name").first().over("card_id"))
        .with_columns(layout=layout)
        .with_columns(
            in_wubrg_order("colors"),
            in_wubrg_order("color_indicator"),
            *stat_values("power", "toughness", "loyalty", "defense"),
            pl.col("text", "mana_cost").replace("", None),
            layout=pl.col("layout").first().over("card_id"),
            side=pl.when(~pl.col("is_reversible") | (pl.col("layout") != "normal")).then("side"),
            name=pl.coalesce("face_name", "card_name"),
            type_line="type",
            card_mana_value=card_value,
            mana_value=pl.coalesce("face_mana_value", "face_converted_mana_cost", card_value),
        )
        .sort("card_name", "card_id", "face_no")
    )


def cards(
    rows: pl.LazyFrame, keys: pl.DataFrame, faces: pl.DataFrame, legalities: pl.DataFrame
) -> pl.DataFrame:
    def union(name: str) -> pl.Expr:
        return pl.col(name).explode().drop_nulls().unique().sort()

    # MTGJSON sets these per printing: only an uncommon one can lead a pauper deck, and only an old one PreDH.
    skills = (
        rows.select("row_no", json="leadership_skills")
        .drop_nulls()
        .join(keys.lazy().select("row_no", "card_id"), on="row_no")
        .unique(["card_id", "json"])
        .collect()
    )
    leads = skills.join(_members(skills["json"]).filter(pl.col("value") == "True"), on="json")
    from_faces = faces.group_by("card_id", maintain_order=True).agg(
        pl.col("layout", "is_custom", "first_printing").first(),
        union("colors"),
        union("color_identity"),
        name=pl.col("card_name").first(),
        mana_value=pl.col("card_mana_value").first(),
        face_count=pl.len(),
        source_keywords=union("keywords"),
    )
    flags = ("is_reserved", "is_rebalanced", "is_game_changer")
    # MTGJSON sets isFunny only in sets of type funny.
    is_funny = pl.any_horizontal(
        "is_funny", pl.col("promo_types").list.contains("playtest"), pl.col("security_stamp") == "acorn"
    )
    is_printed = pl.col("set_code").is_not_null()
    from_printings = (
        keys.lazy()
        .join(
            rows.select("row_no", "edhrec_rank", *flags, is_funny=is_funny),
            on="row_no",
            maintain_order="left",
        )
        .group_by("card_id")
        .agg(
            pl.col(flags).any(),
            pl.col("is_funny").fill_null(False).all(),
            pl.col("edhrec_rank").drop_nulls().first().cast(pl.Int32, strict=False),
            printing_count=(is_printed & (pl.col("printed_face_no") == 1)).sum(),
        )
        .collect()
    )
    first_printings = (
        keys.select("card_id", "is_promo_set", first_set_code="set_code", first_release_date="release_date")
        .sort("first_release_date", "is_promo_set", "first_set_code", nulls_last=True)
        .unique("card_id", keep="first")
    )
    in_vintage = legalities.filter(
        pl.col("format") == "vintage", pl.col("status").is_in(["Legal", "Restricted", "Banned"])
    )
    result = from_faces
    for part in (from_printings, first_printings, leads.group_by("card_id").agg(leadership=pl.col("key"))):
        result = result.join(part, on="card_id", how="left", maintain_order="left")
    return result.with_columns(
        in_wubrg_order("colors"),
        in_wubrg_order("color_identity"),
        or_empty("leadership").list.unique().list.sort(),
        first_set_code=pl.coalesce("first_set_code", "first_printing"),
        is_tournament=pl.col("card_id").is_in(in_vintage["card_id"].implode()),
    )


def printings(rows: pl.LazyFrame, keys: pl.DataFrame, names: pl.DataFrame) -> pl.LazyFrame:
    identities = keys.lazy().select(
        "row_no", "card_id", "face_id", "release_date", "is_reversible", face_no="printed_face_no"
    )
    uuids = rows.filter(pl.col("set_code").is_not_null()).select("row_no", "uuid").collect()
    use_no = pl.col("row_no").rank("ordinal").over("uuid")
    renamed = uuids.filter(pl.col("uuid").is_duplicated()).filter(use_no > 1)
    renamed = renamed.select("row_no", new_uuid=pl.format("{}#{}", "uuid", use_no + 1))
    return (
        rows.filter(pl.col("set_code").is_not_null())
        .join(identities.join(names.lazy(), on="card_id"), on="row_no", maintain_order="left")
        .join(renamed.lazy(), on="row_no", how="left", maintain_order="left")
        .with_columns(
            or_empty("availability"),
            pl.col("is_reprint", "is_promo").fill_null(False),
            uuid=pl.coalesce("new_uuid", "uuid"),
            scryfall_id=pl.col("identifiers").struct["scryfallId"],
        )
    )


def legalities(rows: pl.LazyFrame, keys: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """Merged over printings, because memorabilia have none. Where they disagree, the newest is taken."""
    texts = rows.select("legalities").unique().collect()["legalities"]
    statuses = _members(texts).filter(pl.col("value") != "Not Legal")
    statuses = statuses.select(pl.col("json").hash(), format="key", status="value")
    return (
        rows.select("row_no", json=pl.col("legalities").hash())
        .join(keys.lazy().select("row_no", "card_id").with_row_index("trust"), on="row_no")
        .group_by("card_id", "json")
        .agg(pl.col("trust").min())
        .join(names.lazy(), on="card_id")
        .sort("card_name", "card_id", "trust")
        .collect()
        .join(statuses, on="json", maintain_order="left_right")
        .filter(pl.struct(pl.col("card_id", "format").hash()).is_first_distinct())
        .select("card_id", "card_name", "format", "status")
    )


def rulings(rows: pl.LazyFrame, keys: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    # Reprints repeat their card's rulings, so only one row for each list of them is unpacked.
    distinct = (
        rows.filter(pl.col("rulings").is_not_null())
        .select("row_no", pl.col("rulings").hash())
        .join(keys.lazy().select("row_no", "card_id"), on="row_no")
        .unique(["card_id", "rulings"])
        .select("row_no", "card_id")
        .collect()
    )
    return (
        _only(rows.select("row_no", "rulings"), distinct)
        .with_columns(pl.col("rulings").str.json_decode(pl.List(_RULING)))
        .with_columns(position=pl.int_ranges(pl.col("rulings").list.len()))
        .explode("rulings", "position")
        .unnest("rulings")
        .drop_nulls("text")
        .group_by("card_id", to_date(pl.col("date")), "text")
        .agg(pl.col("position").min())
        .collect()
        .join(names, on="card_id")
        .sort("card_name", "card_id", "date", "position", "text")
        .with_columns(ruling_no=pl.int_range(1, pl.len() + 1).over("card_id"))
    )


def tokens(rows: pl.LazyFrame) -> pl.LazyFrame:
    return rows.with_columns(
        in_wubrg_order("colors"),
        or_empty(*_TYPE_LISTS),
        *stat_values("power", "toughness"),
        type_line="type",
        token_no=pl.col("row_no").rank("ordinal").over("set_code"),
    )


def _only(rows: pl.LazyFrame, chosen: pl.DataFrame) -> pl.LazyFrame:
    """The chosen rows, with the columns of both. A bare join might hold all the rows in memory."""
    return rows.filter(pl.col("row_no").is_in(chosen["row_no"].implode())).join(chosen.lazy(), on="row_no")


def _members(objects: pl.Series) -> pl.DataFrame:
    """A row per member of each distinct JSON object. There are only some hundreds of those."""
    members = [
        (text, key, str(value))
        for text in objects.drop_nulls().unique()
        for key, value in json.loads(text).items()
        if value is not None
    ]
    return pl.DataFrame(members, dict.fromkeys(("json", "key", "value"), pl.String), orient="row")


def listed_keywords(cards: pl.DataFrame, declared: Sequence[tuple[str, ...]]) -> pl.DataFrame:
    """`cards` changes every night. From this table the annotate stage can tell that its input has not."""
    listed = cards.select("card_id", listed_name="source_keywords").explode("listed_name").drop_nulls()
    rows = pl.concat(
        [listed, pl.DataFrame(declared, polars_schema(LISTED_KEYWORDS), orient="row")], how="diagonal"
    )
    key = LISTED_KEYWORDS.key
    return rows.join(cards, "card_id", "semi", maintain_order="left").unique(key, keep="first").sort(key)
