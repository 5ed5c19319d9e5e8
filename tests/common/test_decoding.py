import pytest

from cardlex.common.decoding import decode
from cardlex.common.errors import CardlexError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Æther Kite",
        "4 Kite of Dûl",
        "Orla’s Kite",
        "Gull {U}\nCreature — Bird\n1/1",
        "# coding: latin-1\nGull — Bird",
        "1 Dune Kite\n" * 2_000 + "1 Orla’s Kite\n" + "1 Dune Kite\n" * 700,
    ],
    ids=lambda text: text[:12],
)
def test_each_documented_encoding(text, encoding):
    # Only an even number of bytes could be taken for UTF-16.
    for each in (text, text + "\n"):
        assert decode(each.encode(encoding)) == each


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_that_is_mostly_punctuation(encoding):
    """UTF-16 without a BOM is told by its letters, so such text needs the BOM."""
    for text in (
        "=" * 60 + "\nGull {1}{U}{U}\nCreature — Bird\n" + "-" * 60,
        '"1","Séer","","","",""\r\n,,,,,',
    ):
        assert decode(text.encode(encoding)) == text


def test_an_empty_file():
    assert decode(b"") == ""


def test_bytes_that_fit_none_are_refused_by_name():
    with pytest.raises(CardlexError, match="deck is not a text file in UTF-8"):
        decode(b"\x81\x8d\xff", "deck")
