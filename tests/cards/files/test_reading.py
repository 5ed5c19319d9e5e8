"""What holds for every format."""

import bz2
import gzip
import json
import lzma
import re
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardlex.cards.checker import check_cards
from cardlex.cards.files import as_mtgjson_sets, is_card_file, read_card_file
from cardlex.cards.files.writing import convert
from cardlex.common import decoding
from cardlex.common.errors import CardlexError

HERE = Path(__file__).parent
SAMPLES = [*sorted((HERE / "samples").iterdir()), HERE / "shoals.csv", HERE / "forge/shoals-scripts.txt"]
FUZZ = settings(max_examples=120, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))

AS_SAVED = {
    "utf-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16, big end first": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 without a BOM": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.replace("−", "-").encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CRLF twice over": lambda text: text.replace("\n", "\r\r\n"),
    "no last newline": str.rstrip,
    "extra blank lines": lambda text: "\n \n" + text.replace("\n\n", "\n\n\t\n\n") + "\n\n",
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "no-break spaces": lambda text: text.replace("up to", "up\xa0to"),
    "tabs as spaces": lambda text: text.replace("\t", "    "),
    "curly quotes": lambda text: re.sub('""?(The sea.*?)""?', r"“\1”", text.replace('"""', '""')).replace(
        "'", "’"
    ),
    "hyphens": lambda text: text.replace("—", "-").replace("−", "-"),
    "double hyphens": lambda text: text.replace("—", "--"),
    "en dashes": lambda text: text.replace("—", "–").replace("−", "–").replace("-1/-0", "–1/–0"),
    "decomposed accents": lambda text: text.replace("é", "e\u0301"),
    "tilde": lambda text: re.sub("(?<=[•nm] )(Salt Lash|Eel Fisher|Tidal Flat)", "~", text),
    "CARDNAME": lambda text: re.sub("(?<=[•nm] )(Salt Lash|Eel Fisher|Tidal Flat)", "CARDNAME", text),
}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
@pytest.mark.parametrize("way", AS_SAVED)
def test_a_file_as_people_save_it_gives_the_same_cards(read, tmp_path, sample, way):
    clean = read_card_file(sample)
    assert len(clean.cards) >= 3 and not clean.problems
    assert read(AS_SAVED[way](sample.read_text(encoding="utf-8")), "saved.json") == clean
    assert is_card_file(tmp_path / "saved.json")


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_mtgjson_is_no_card_file(tmp_path, pack):
    path = tmp_path / "cards.txt"
    path.write_bytes(pack(json.dumps({"data": {"type": ["Creature"]}}, indent=1).encode()))
    assert not is_card_file(path)
    with pytest.raises(CardlexError, match="is not card text"):
        read_card_file(path)


def test_nor_is_a_zip_of_it_a_web_page_or_prose(tmp_path):
    with zipfile.ZipFile(tmp_path / "zip", "w") as archive:
        archive.writestr("AllPrintings.json", "{}")
    (tmp_path / "page").write_text("<html>\nCreature\n</html>")
    (tmp_path / "prose").write_text("Buy milk.\nCreature comforts matter.\n")
    assert not any(map(is_card_file, [*tmp_path.iterdir(), tmp_path, tmp_path / "missing"]))


def test_an_oversized_file_is_refused_with_the_limit(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(50 * decoding.MAX_BYTES)
    with pytest.raises(CardlexError, match="the limit is 32 MiB"):
        read_card_file(tmp_path / "huge")


def test_so_is_one_of_too_many_lines(read):
    with pytest.raises(CardlexError, match="the limit is 1,000,000 lines"):
        read("a\n" * decoding.MAX_LINES)


PIECES = st.sampled_from(
    [
        *'\n\t {}()<>"~:/-—•#\0\x01\x1b\ufeff²٣İß',
        *["\n\n", "\n//\n", "{U/", "9" * 12, "2/2", "Loyalty: ", "CARDNAME", "Creature", "no cost", "End"],
        *["KPump ", "PTKPump 1:", "Morph:", "SearchRebel:", "card:\n", "\tname_2: x", "<sym>", "</sym>"],
        *["<atom-cardname>", "include_file: ", "\tlevel_3_text: ", "\tloyalty_cost_1: ", "\\1", "$1"],
    ]
)


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 8))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(PIECES | st.text(max_size=4)) + text[at + draw(st.integers(0, 30)) :]
    return text


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
@FUZZ
@given(data=st.data())
@pytest.mark.slow
def test_a_damaged_file_gives_cards_and_problems_or_a_clear_refusal(read, sample, data):
    text = data.draw(damaged(sample.read_text(encoding="utf-8")))
    try:
        file = read(text)
    except CardlexError as error:
        assert "cards" in str(error)  # the file's name
        return
    lines = decoding.split_lines(text, "")
    for finding in check_cards(file):
        assert 1 <= finding.place.column <= len(lines[finding.place.line - 1]) + 1
    json.dumps(as_mtgjson_sets([file]))
    for to in ("text", "mse", "forge"):
        assert convert(file, to)[0] or not file.cards


@FUZZ
@given(start=st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b"mse_version: 2\n"]), rest=st.binary())
def test_any_bytes_give_no_cards_and_no_traceback(read, tmp_path, start, rest):
    try:
        assert read(start + rest).cards == []
    except CardlexError as error:
        assert str(tmp_path) in str(error)
    is_card_file(tmp_path / "cards")
