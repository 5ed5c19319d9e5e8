"""Reading an MTGJSON file a set at a time: AllPrintings and its like, AtomicCards, or one set."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from cardlex.cards.mtgjson.archive import BadFile
from cardlex.cards.mtgjson.json_stream import JsonStream
from cardlex.cards.mtgjson.records import Card, Set, Token

MAX_REJECTS = 10_000

_SET_FIELDS = {field.encode_name for field in msgspec.structs.fields(Set)}
_FIELD_NAME = re.compile(r"[a-z][a-zA-Z0-9]*")
_RETIRED_FIELDS = re.compile(rb'"(cards|layout)"\s*:')
_LONGEST_RAW = 20_000
_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)

Row = TypeVar("Row", Card, Token)


@dataclass
class Meta:
    version: str | None = None
    date: datetime.date | None = None


@dataclass
class Reject:
    set_code: str | None
    name: str | None
    reason: str
    raw: str | None = None

    def __str__(self) -> str:
        in_set = f" in {self.set_code}" if self.set_code else ""
        return f"rejected {self.name or 'an entry'}{in_set}: {self.reason}"


@dataclass
class CardSet:
    header: Set | None  # None for the cards of AtomicCards, which are in no set
    cards: list[Card]
    tokens: list[Token]
    is_custom: bool = False


class Reader:
    """`meta` and `rejects` are complete once the sets have been read."""

    def __init__(self) -> None:
        self.meta = Meta()
        self.rejects: list[Reject] = []
        self.set_codes: set[str] = set()

    def read_file(self, chunks: Iterator[bytes]) -> Iterator[CardSet]:
        stream = JsonStream(chunks)
        if (start := stream.peek()) != b"{":
            found = {b"": "is empty", b"<": "is an HTML or XML page, not MTGJSON"}
            raise BadFile(found.get(start, "is not an MTGJSON file, nor a file of custom cards"))
        has_data = False
        for key in stream.keys():  # noqa: SIM118 (not a dict)
            if key == "data" and stream.peek() == b"{":
                has_data = True
                yield from self._read_data(stream)
                continue
            value = stream.value()
            if key == "meta":
                self.meta = _read_meta(value)
            elif not has_data and key != "data" and (key == "cards" or _RETIRED_FIELDS.search(value)):
                raise BadFile("has no `data` wrapper, so it is MTGJSON v3 or v4, which are retired: use v5")
        if stream.peek():
            raise BadFile("is not valid JSON: more follows its end")
        if not has_data:
            raise BadFile("is not an MTGJSON file of cards: it has no `data` object")

    def read_set(self, code: str | None, raw: bytes, *, is_custom: bool = False) -> Iterator[CardSet]:
        """The set, unless it is rejected. Without `code`, the set's own is taken."""
        try:
            header = msgspec.json.decode(raw, type=Set)
        except _UNREADABLE as error:
            self._reject(code, raw, f"the set is malformed: {error}")
            return
        header.code = code or header.code
        if not isinstance(header.code, str) or header.code in self.set_codes:
            self._reject(code, raw, "the set has no code of its own")
            return
        self.set_codes.add(header.code)
        cards = self._read_rows(Card, header.code, header.cards or [])
        tokens = self._read_rows(Token, header.code, header.tokens or [])
        header.cards = header.tokens = None
        yield CardSet(header, cards, tokens, is_custom)

    def _read_data(self, stream: JsonStream) -> Iterator[CardSet]:
        # What `data` is shows only in its members: sets, arrays of faces, or the fields of one set.
        fields: dict[str, msgspec.Raw] = {}
        for key in stream.keys():  # noqa: SIM118
            value = stream.value()
            is_like_a_field = _FIELD_NAME.fullmatch(key) and b'"layout"' not in value
            if key in _SET_FIELDS:
                fields[key] = msgspec.Raw(value)
            elif is_like_a_field or "cards" in fields:
                continue
            elif value.startswith(b"[") and not self.set_codes:
                faces = msgspec.json.decode(value, type=list[msgspec.Raw])
                yield CardSet(None, self._read_rows(Card, None, faces), [])
            else:
                yield from self.read_set(key, value)
        if "cards" in fields:
            yield from self.read_set(None, msgspec.json.encode(fields))

    def _read_rows(self, record: type[Row], set_code: str | None, raws: list[msgspec.Raw]) -> list[Row]:
        rows = []
        decode = msgspec.json.Decoder(record).decode
        for raw in raws:
            try:
                row = decode(raw)
            except _UNREADABLE as error:
                self._reject(set_code, bytes(raw), str(error))
                continue
            if record is Card and set_code is not None and not row.uuid:
                self._reject(set_code, bytes(raw), "it has no `uuid`")
            else:
                rows.append(row)
        return rows

    def _reject(self, set_code: str | None, raw: bytes, reason: str) -> None:
        if len(self.rejects) >= MAX_REJECTS:
            raise BadFile(f"has over the limit of {MAX_REJECTS:,} malformed entries ({self.rejects[0]})")
        text = raw.decode(errors="replace")
        name = _as_object(text).get("name")
        self.rejects.append(
            Reject(set_code, name if isinstance(name, str) else None, reason, text[:_LONGEST_RAW])
        )


def _as_object(text: str | bytes) -> dict[str, Any]:
    try:
        return msgspec.json.decode(text, type=dict[str, Any])
    except _UNREADABLE:
        return {}


def _read_meta(raw: bytes) -> Meta:
    fields = _as_object(raw)
    version = str(fields["version"]) if fields.get("version") else None
    try:
        return Meta(version, datetime.date.fromisoformat(str(fields.get("date"))[:10]))
    except ValueError:
        return Meta(version)
