"""The fields of MTGJSON that are read, with their types. All others are skipped undecoded."""

from typing import Annotated, Any

import msgspec
import msgspec.inspect
import polars as pl

_Name = Annotated[str, msgspec.Meta(min_length=1)]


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
    legalities: dict[str, str | None] | None = None
    rulings: list[Ruling] | None = None
    edhrec_rank: float | None = None
    first_printing: str | None = None
    is_reserved: bool | None = None
    is_funny: bool | None = None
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


def read_frame(record: type[_Record], json_lines: bytes | bytearray) -> pl.DataFrame:
    """A frame with a column per field. A field with free keys, such as legalities, stays JSON text."""
    fields = _polars_type(msgspec.inspect.type_info(record))
    assert isinstance(fields, pl.Struct)
    schema = pl.Schema(fields.to_schema())
    frame = pl.read_ndjson(bytes(json_lines), schema=schema) if json_lines else schema.to_frame()
    return frame.rename({field.encode_name: field.name for field in msgspec.structs.fields(record)})


def _polars_type(info: msgspec.inspect.Type) -> pl.DataType:
    match info:
        case msgspec.inspect.UnionType():
            return _polars_type(info.types[0])
        case msgspec.inspect.StructType():
            return pl.Struct({field.encode_name: _polars_type(field.type) for field in info.fields})
        case msgspec.inspect.ListType():
            return pl.List(_polars_type(info.item_type))
        case msgspec.inspect.FloatType():
            return pl.Float64()
        case msgspec.inspect.BoolType():
            return pl.Boolean()
    return pl.String()
