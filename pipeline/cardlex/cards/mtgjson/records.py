"""The fields of MTGJSON that are read, with their types. All others are skipped undecoded."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

import msgspec
import polars as pl
import pyarrow as pa

_Name = Annotated[str, msgspec.Meta(min_length=1)]
_NO_LEGALITIES = msgspec.Raw()


class _Record(msgspec.Struct, rename="camel", omit_defaults=True, gc=False):
    pass


class Identifiers(_Record):
    scryfall_oracle_id: str | None = None
    scryfall_id: str | None = None


class Ruling(_Record):
    date: str | None = None
    text: str | None = None


class Token(_Record):
    name: _Name
    uuid: str | None = None
    face_name: str | None = None
    side: str | None = None
    layout: str | None = None
    colors: list[str] | None = None
    type: str | None = None
    supertypes: list[str] | None = None
    types: list[str] | None = None
    subtypes: list[str] | None = None
    text: str | None = None
    power: str | None = None
    toughness: str | None = None
    number: str | None = None
    artist: str | None = None


class Card(Token):
    identifiers: Identifiers | None = None
    mana_cost: str | None = None
    mana_value: float | None = None
    converted_mana_cost: float | None = None
    face_mana_value: float | None = None
    face_converted_mana_cost: float | None = None
    color_identity: list[str] | None = None
    color_indicator: list[str] | None = None
    loyalty: str | None = None
    defense: str | None = None
    keywords: list[str] | None = None
    leadership_skills: dict[str, bool | None] | None = None
    legalities: msgspec.Raw = _NO_LEGALITIES
    rulings: list[Ruling] | None = None
    edhrec_rank: float | None = None
    first_printing: str | None = None
    is_reserved: bool | None = None
    is_funny: bool | None = None
    promo_types: list[str] | None = None
    security_stamp: str | None = None
    is_rebalanced: bool | None = None
    is_game_changer: bool | None = None
    rarity: str | None = None
    original_release_date: str | None = None
    flavor_text: str | None = None
    flavor_name: str | None = None
    original_text: str | None = None
    language: str | None = None
    border_color: str | None = None
    frame_version: str | None = None
    watermark: str | None = None
    availability: list[str] | None = None
    is_reprint: bool | None = None
    is_promo: bool | None = None

    def __post_init__(self) -> None:
        self.legalities = _checked_legalities(bytes(self.legalities) or b"null")


@lru_cache(4096)
def _checked_legalities(text: bytes) -> msgspec.Raw:
    """Only some hundreds differ, and decoding every card's would be a third of all decoding."""
    try:
        legalities = msgspec.json.decode(text, type=dict[str, str | None] | None)
    except msgspec.ValidationError as error:
        raise ValueError(f"{str(error).partition(' - at ')[0]} - at `$.legalities`") from None
    return msgspec.Raw(msgspec.json.encode(legalities)) if legalities else _NO_LEGALITIES


class Set(_Record):
    """Its own fields take any type, so that one bad date does not cost a set its cards."""

    cards: list[msgspec.Raw] | None = None
    tokens: list[msgspec.Raw] | None = None
    code: Any = None
    name: Any = None
    release_date: Any = None
    block: Any = None
    type: Any = None
    parent_code: Any = None
    is_online_only: Any = None


_ARROW_TYPES: dict[object, pa.DataType] = {
    _Name: pa.string(),
    str | None: pa.string(),
    float | None: pa.float64(),
    bool | None: pa.bool_(),
    list[str] | None: pa.list_(pa.string()),
    Identifiers | None: pa.struct({"scryfallOracleId": pa.string(), "scryfallId": pa.string()}),
}


def as_frame(record: type[Token], rows: Sequence[Token]) -> pl.DataFrame:
    """A frame with a column per field. Legalities, rulings and leadership skills stay JSON text.

    Most of those repeat, so they are unpacked only after the repeats have been dropped.
    """
    fields = msgspec.structs.fields(record)
    transposed = list(zip(*map(msgspec.structs.astuple, rows), strict=True)) or [()] * len(fields)
    columns = {}
    for field, values in zip(fields, transposed, strict=True):
        if (arrow_type := _ARROW_TYPES.get(field.type)) is not None:
            is_record = pa.types.is_struct(arrow_type)
            columns[field.name] = pa.array(msgspec.to_builtins(values) if is_record else values, arrow_type)
        else:
            texts = [msgspec.json.encode(value) if value else None for value in values]
            columns[field.name] = pa.array(texts, pa.string())
    return pl.DataFrame(pa.table(columns))
