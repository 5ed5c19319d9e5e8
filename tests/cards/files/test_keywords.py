"""Designers' own keywords, in card text and in a set."""

import pytest

from cardlex.cards.files import Keyword
from cardlex.cards.files.writing import convert

DART = "Dart {R}\nInstant\nScry 1.\n"
TIDAL = Keyword("Tidal", "Tidal [number]", "When this creature enters, scry [number].", ("number",))
DECLARED = {
    "Undertow (Tap it {t}.)": Keyword("Undertow", "Undertow", "Tap it {T}."),
    "Swell {1}{U} (Pay {1}{U} and {T}.)": Keyword("Swell", "Swell [cost]", "Pay [cost] and {T}.", ("cost",)),
    "Moor N - <Cost> (Pay [cost]: It gets +N/+N.)": Keyword(
        "Moor", "Moor [number]—[cost]", "Pay [cost]: It gets +[number]/+[number].", ("number", "cost")
    ),
    "Brood 1 (Put 1 egg on a 1/1.)": Keyword(
        "Brood", "Brood [number]", "Put [number] egg on a 1/1.", ("number",)
    ),
    "Trade N for M (Pay {N}: Mill M.)": Keyword(
        "Trade for",
        "Trade [number] for [number 2]",
        "Pay {[number]}: Mill [number 2].",
        ("number", "number 2"),
    ),
    "Kinship with [type]": Keyword("Kinship with", "Kinship with [type]", "", ("type",)),
}


@pytest.mark.parametrize(
    "line",
    [
        "Keyword: Tidal N (When this creature enters, scry N.)",
        "KEYWORD : Tidal X — When this creature enters, scry X.",
        "Keyword - Tidal <n>: When this creature enters, scry <n>.",
        'Mechanic: Tidal # means "When this creature enters, scry #."',
        "Keyword: Tidal 2\n(When this creature enters, scry 2.)",
        "Keyword: Tidal [number]\nReminder text: When this creature enters, scry [number].",
    ],
)
@pytest.mark.parametrize("layout", ["{line}\n{card}", "{card}\n{line}", "{card}{line}"])
def test_the_ways_to_declare_one(read, line, layout):
    file = read(layout.format(line=line, card=DART))
    assert (file.keywords, file.cards, file.problems) == ([TIDAL], read(DART).cards, [])


@pytest.mark.parametrize("line", DECLARED)
def test_parameters_and_the_way_back(read, line):
    file = read(f"Keyword: {line}\n\n{DART}")
    assert file.keywords == [DECLARED[line]]
    assert [read(convert(file, to)[0]) for to in ("text", "mse")] == [file, file]


def test_in_a_card_a_keyword_without_a_reminder_declares_nothing(read):
    file = read(DART + "Keyword: Flying")
    assert (file.keywords, file.cards[0].faces[0].text) == ([], "Scry 1.\nKeyword: Flying")


def test_a_declaration_needs_a_name(read):
    assert "needs a name" in read("Keyword: N (Scry N now.)").problems[0].message


@pytest.mark.parametrize(
    ("reminder", "read_as"),
    [
        ("When this creature enters, scry {param1}.", TIDAL.reminder),
        ("\n\t\t<sym>T</sym>, [2U]: Draw\n\t\t{english_number_a(param1)}.", "{T}, {2}{U}: Draw [number]."),
        ('Tap {if has_pt() then "it" else "this"}.', 'Tap {if has_pt() then "it" else "this"}.'),
    ],
)
def test_the_keyword_blocks_of_a_set(read, reminder, read_as):
    file = read(
        "mse_version: 2.0.2\nkeyword:\n\tkeyword: Tidal\n\tmatch: Tidal <atom-param>number</atom-param>\n"
        f"\treminder: {reminder}\n\tmode: custom\nkeyword:\n\tkeyword:\n"
    )
    assert (file.cards, file.problems) == ([], [])
    assert file.keywords == [Keyword("Tidal", TIDAL.wording, read_as, ("number",))]
