"""How many copies each entry has, and in which part of the deck."""

import pytest


@pytest.fixture
def deck(find):
    def read_deck(text):
        found = find(text)
        assert found.unknown == []
        return [(each.quantity, each.card_id, each.section) for each in found.listed]

    return read_deck


@pytest.mark.parametrize(
    "text",
    [
        "Commander\n1 Champion\n\nDeck\n4 Dune Kite (TST) 12\n\nSideboard\n2 Ebb (TST) 7",
        "Commander\n\n1 Champion\n\nDeck\n\n4 Dune Kite\n\nSideboard\n\n2 Ebb",
        "// COMMANDER\n1 Champion\n\n4 Dune Kite\n\nSIDEBOARD:\n2 Ebb",
        "Commander (1)\nChampion\nCreatures (4)\nDune Kite x4\n== Sideboard (2) ==\nInstants\nEbb (2)",
        "[metadata]\nName=Kites\n[Commander]\n1 Champion|TST\n[Main]\n4 Dune Kite|TST|1\n[Sideboard]\n2 Ebb",
        "1 Champion *F* *CMDR*\n4x Dune Kite (TST) 12 *F*\nSB: 2 [TST] Ebb",
        "1x Champion (tst) 1 [Commander{top}]\n4x Dune Kite [Tokens] ^Side,#fff^\n2x Ebb [Sideboard]",
        "1 Champion #!Commander\n4 x Dune Kite # not the commander\n//Sideboard\n2 Ebb",
        "Commander: Champion\n1. Dune Kite (TST) x4\nCompanion\n2 Ebb",
        "Quantity,Name,Board\n1,Champion,commanders\n4,Dune Kite,mainboard\n2,Ebb,side",
        "Name;Qty;Commander;Sideboard\nChampion;;TRUE;\nDune Kite;4,0;FALSE;\nEbb;2x;;yes",
        'Count,Item,Category\n1,Champion,"Ramp,Commander"\n4,Dune Kite,Tokens\n2,Ebb,Sideboard',
        "#,Name\nCommander,\n1,Champion\n,Deck\n4,Dune Kite\nSideboard\n2,Ebb",
        "1,Champion,TST,commander\n4,Dune Kite,TST,main\n2,Ebb,TST,sideboard",
    ],
)
def test_quantities_and_sections(deck, text):
    assert deck(text) == [(1, "champion", "commander"), (4, "kite", "main"), (2, "ebb", "sideboard")]


@pytest.mark.parametrize(
    "text",
    [
        "4 Dune Kite\n\n2 Ebb\n",
        "Deck\r\n4 Dune Kite\r\n\r\n\r\n2 Ebb",
        '<Deck><Cards Quantity="4" Sideboard="false" Name="Dune Kite"/>'
        '<Cards Quantity="2" Sideboard="true" Name="Ebb"/></Deck>',
        '<cockatrice_deck><zone name="main"><card number="4" name="Dune Kite"/></zone>'
        '<zone name="side"><card number="2" name="Ebb"/></zone></cockatrice_deck>',
    ],
)
def test_a_sideboard_without_a_heading(deck, text):
    assert deck(text) == [(4, "kite", "main"), (2, "ebb", "sideboard")]


@pytest.mark.parametrize(
    ("text", "sections"),
    [
        ("4,Dune Kite,TST\n,,\n2,Ebb,TST", "main main"),
        ("Dune Kite\t60\tTST\n\nEbb\t15\tTST", "main sideboard"),
        ("48 Dune Kite\n\n12 Ebb", "main main"),
        ("20 Dune Kite\n20 Champion\n\n20 Ebb\n\n15 Ebb", "main main main sideboard"),
        ("4 Dune Kite\n\n4 Champion\n\n2 Ebb", "main main main"),
        ("4 Dune Kite\n\nInstants\n2 Ebb", "main main"),
        ("99 Dune Kite\n\n1 Champion", "main commander"),
        ("1 Champion\n1 Ebb\n\n98 Dune Kite", "commander commander main"),
        ("99 Dune Kite\n\nSIDEBOARD:\n3 Ebb\n1 Ebb\n\n1 Champion", "main sideboard sideboard commander"),
        ("4 Dune Kite\nMaybeboard\n1 Ebb", "main maybeboard"),
        ("4 Dune Kite\n1 Ebb [Later{noDeck}{noPrice}]", "main maybeboard"),
        (
            '<Deck><Cards Quantity="99" Name="Dune Kite"/><Cards Sideboard="true" Name="Ebb"/></Deck>',
            "main commander",
        ),
    ],
)
def test_what_blank_lines_mean_depends_on_the_numbers(deck, text, sections):
    assert [section for _, _, section in deck(text)] == sections.split()


@pytest.mark.parametrize(
    ("text", "quantities"),
    [
        ("1888 Champion\n2 1888 Champion\n18 Champion", [1, 2, 18]),
        ("Dune Kite,TST,78\nEbb,TST,12", [1, 1]),
        ("#,Name\n1,Dune Kite\n2,Ebb\n3,Champion", [1, 1, 1]),
        ("Count,Name\nsome,Dune Kite\n0,Ebb", [None, 0]),
    ],
)
def test_a_number_that_is_no_quantity(deck, text, quantities):
    assert [quantity for quantity, _, _ in deck(text)] == quantities
