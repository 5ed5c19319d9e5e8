"""The kinds of file that are read, and those that are refused."""

import bz2
import gzip
import io
import json
import lzma
import random
import zipfile

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlex.build.normalise import spool
from cardlex.cards.mtgjson import archive, json_stream
from cardlex.cards.mtgjson.json_stream import JsonStream
from cardlex.common.errors import CardlexError
from cardlex.tables.frames import polars_schema
from cardlex.tables.source import SOURCE_TABLES
from invented import all_printings, card, card_set

CARDS = [card("Buoy", "Defender"), card("Jötun Skiff", 'It says "}]", \\ too.')]
DOCUMENT = all_printings(card_set("AAA", CARDS), card_set("BBB", CARDS[:1]))
PLAIN = json.dumps(DOCUMENT, ensure_ascii=False).encode()


def zipped(*members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as file:
        for no, member in enumerate(members):
            file.writestr(f"{no}.json", member)
    return buffer.getvalue()


PACKED = {
    "xz": lzma.compress(PLAIN),
    "gz": gzip.compress(PLAIN),
    "bz2": bz2.compress(PLAIN),
    "zip": zipped(PLAIN),
}
SAME = PACKED | {
    "two xz streams": lzma.compress(PLAIN[:99]) + bytes(4) + lzma.compress(PLAIN[99:]),
    "a stream for each byte": b"".join(lzma.compress(bytes([byte]), preset=0) for byte in PLAIN),
    "long padding": lzma.compress(PLAIN[:99]) + bytes(40_000) + lzma.compress(PLAIN[99:]) + bytes(40_000),
    "two bz2 streams": bz2.compress(PLAIN[:99]) + bz2.compress(PLAIN[99:]),
    "indented, with a BOM": b"\xef\xbb\xbf" + json.dumps(DOCUMENT, indent=2).replace("\n", "\r\n").encode(),
    "meta last": json.dumps(DOCUMENT, sort_keys=True).encode(),
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_gives_the_same_tables(normalised, tmp_path, form):
    assert normalised(SAME[form]) == normalised(PLAIN)
    meta = json.loads((tmp_path / "out [0]/meta.json").read_text())
    assert meta == {"version": "5.3.0+20260101", "date": "2026-01-01"}


def test_small_chunks_and_batches_give_the_same_tables(normalised, monkeypatch):
    whole = normalised(PLAIN)
    monkeypatch.setattr(archive, "_CHUNK_BYTES", 7)
    monkeypatch.setattr(archive, "_FIRST_PACKED_BYTES", 1)
    monkeypatch.setattr(archive, "_MOST_PACKED_BYTES", 50)
    monkeypatch.setattr(spool, "_BATCH_ROWS", 1)
    assert normalised(PACKED["xz"]) == normalised(SAME["two xz streams"]) == whole


def test_parquet_has_the_declared_types(normalised, tmp_path):
    normalised(PLAIN)
    for table in SOURCE_TABLES:
        written = pl.read_parquet(tmp_path / f"out [0]/{table.name}.parquet", glob=False)
        assert written.schema == polars_schema(table)


def test_single_set_file(normalised):
    extras = {"aNewField": {"x": 1}, "baseSetSize": 2, "booster": {"sheets": {"common": {"cards": {"u": 1}}}}}
    one_set = extras | card_set("AAA", CARDS) | {"decks": [{"cards": []}], "translations": {}}
    assert normalised({"meta": {}, "data": one_set}) == normalised(all_printings(card_set("AAA", CARDS)))


def test_atomic_cards(normalised):
    halves = [card("A // B", faceName=name, side=name.lower(), firstPrinting="OLD") for name in "AB"]
    twins = [card("Twin", identifiers={"scryfallOracleId": no}) for no in "12"]
    tables = normalised({"data": {"A // B": halves, "Twin": twins, "lowercase": [card("lowercase")]}})
    assert [row["name"] for row in tables["cards"]] == ["A // B", "Twin", "Twin", "lowercase"]
    assert tables["cards"][0]["first_set_code"] == "OLD"
    assert (len(tables["faces"]), len(tables["legalities"])) == (5, 4)
    assert tables["printings"] == tables["sets"] == tables["rejects"] == []


REFUSED = {
    "nothing": (b"", "is empty"),
    "packed nothing": (lzma.compress(b""), "is empty"),
    "html": (b"\n<html>", "HTML"),
    "binary": (bytes(range(256)), "not an MTGJSON file"),
    "array": (b"[1]", "not an MTGJSON file"),
    "other json": (b'{"name": "x"}', "no `data`"),
    "SetList": (b'{"meta": {}, "data": [{"code": "AAA"}]}', "no `data`"),
    "Meta": (b'{"meta": {}, "data": {"date": "2026-01-01", "version": "5"}}', "no MTGJSON cards"),
    "Keywords": (b'{"data": {"abilityWords": ["Landfall"]}}', "no MTGJSON cards"),
    "no sets": (b'{"data": {}}', "no MTGJSON cards"),
    "v4 set": (json.dumps(card_set("AAA", CARDS)).encode(), "v3 or v4"),
    "v4 AllSets": (json.dumps(DOCUMENT["data"]).encode(), "v3 or v4"),
    "v3 AllCards": (json.dumps({"Buoy": CARDS[0]}).encode(), "v3 or v4"),
    "cut in a set": (PLAIN[:300], "cut off"),
    "cut at the end": (PLAIN[:-1], "cut off"),
    "bad syntax": (PLAIN.replace(b'"Defender"', b"Defender"), r"not valid JSON at byte \d+"),
    "lost quote": (PLAIN.replace(b'"Defender"', b'"Defender'), r"not valid JSON at byte \d+"),
    "lost brace": (PLAIN.replace(b"}, {", b", {", 1), r"not valid JSON at byte \d+"),
    "more after": (PLAIN + b"{}", "more follows"),
    "zip of two": (zipped(PLAIN, PLAIN), "zip of 2 files"),
    "zip by bzip2": (zipped(PLAIN, method=zipfile.ZIP_BZIP2), "another method"),
    "all malformed": (b'{"data": {"AAA": {"cards": [1' + b",1" * 10_000 + b"]}}}", "10,000 malformed"),
    "deep": (b'{"data": {"AAA": ' + b"[" * 200_000, "nested beyond the limit"),
    **{f"cut {form}": (packed[:-5], "cut.off") for form, packed in PACKED.items()},
    **{
        f"damaged {form}": (packed[:90] + bytes(9) + packed[99:], "damaged")
        for form, packed in PACKED.items()
    },
}


@pytest.mark.parametrize("case", REFUSED)
def test_bad_file_is_refused_with_its_cause(normalised, case):
    content, cause = REFUSED[case]
    with pytest.raises(CardlexError, match=rf"^source\.json .*{cause}[^\n]*$"):
        normalised(content)


@pytest.mark.parametrize(
    ("module", "limit"),
    [(archive, "MAX_UNPACKED_BYTES"), (json_stream, "MAX_VALUE_BYTES"), (json_stream, "MAX_VALUE_COMMAS")],
)
def test_size_limits(normalised, monkeypatch, module, limit):
    monkeypatch.setattr(archive, "_CHUNK_BYTES", 64)
    monkeypatch.setattr(module, limit, 20)
    with pytest.raises(CardlexError, match="over the limit"):
        normalised(PACKED["xz"])


def test_malformed_entries_are_rejected_alone(normalised):
    bad = [card("Numeric") | {"text": 7}, card("Flat", types="Land"), {"text": "Flying"}, card("Latin-1 X")]
    good_set = card_set("AAA", [*bad, *CARDS], tokens=[card("Crab", power=[])])
    good_set["cards"] += [card("No Id"), None]
    document = all_printings(good_set, {"code": "BAD", "cards": 3})
    tables = normalised(json.dumps(document).encode().replace(b"Latin-1 X", b"Latin-1 \xe9"))
    assert len(tables["cards"]) == len(CARDS)
    assert [(row["set_code"], row["name"]) for row in tables["rejects"]] == [
        *(("AAA", name) for name in ("Numeric", "Flat", None, "Latin-1 \ufffd", "No Id", None, "Crab")),
        ("BAD", None),
    ]
    assert json.loads(tables["rejects"][0]["raw"])["text"] == 7
    assert "rejected Numeric in AAA: Expected `str | null`, got `int` - at `$.text`" in normalised.warnings


def test_file_that_is_cut_anywhere_is_called_cut_off():
    text = json.dumps(
        {"a": [{"b": 'é\\"}', "c": [1.5e-30, False, None]}], "d": "a long string", "e": 12}
    ).encode()
    for length in range(1, len(text)):
        stream = JsonStream(iter([text[:length]]))
        with pytest.raises(archive.BadFile, match="cut off"):
            [stream.value() for _ in stream.keys()]  # noqa: SIM118


def test_value_of_many_blocks_with_brackets_and_escapes_in_its_strings():
    draw = random.Random(1)
    long = [{"".join(draw.choices('"\\[]{}a', k=draw.randrange(30))): [[]]} for _ in range(9_000)]
    stream = JsonStream(iter([json.dumps({"long": long, "next": long[:3]}).encode()]))
    assert [json.loads(stream.value()) for _ in stream.keys()] == [long, long[:3]]  # noqa: SIM118


def test_half_a_surrogate_pair_costs_no_other_card(normalised):
    tables = normalised(json.dumps(all_printings(card_set("AAA", [card("Odd", "\ud83d!"), *CARDS]))).encode())
    assert {row["name"] for row in tables["cards"]} >= {row["name"] for row in CARDS}


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text('"\\[]{}é\n😀 '),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.dictionaries(st.text(), VALUES, max_size=4),
    st.integers(1, 9),
    st.sampled_from([None, 1]),
    st.booleans(),
)
def test_stream_gives_the_members_wherever_the_chunks_end(document, size, indent, escaped):
    text = json.dumps(document, indent=indent, ensure_ascii=escaped).encode()
    stream = JsonStream(text[at : at + size] for at in range(0, len(text), size))
    assert {key: json.loads(stream.value()) for key in stream.keys()} == document  # noqa: SIM118
    assert stream.peek() == b""
