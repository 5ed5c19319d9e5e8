import pytest

from cardlex.cards.namelists import read_name_list
from cardlex.common.errors import CardlexError

KITE_AND_ORLA = ["kite", "orla"]


@pytest.mark.parametrize(
    "text",
    [
        "Dune Kite\nOrla, Æther's Séer",
        "  dune  kite \r\n\r\nORLA AETHER’S SEER\r\n",
        "4 Dune Kite\r1x Orla, Æther's Séer\r2 x Dune Kite",
        "Dune Kite x4\nOrla, Æther's Séer (2)",
        "# bounce\n- Dune Kite  # cheap\n// next\n2. [[Orla, Æther's Séer]]\n-----",
        "About\nName Kites\n\nDeck\n4 Dune Kite (TST) 12\n\nSideboard\n1 Orla, Æther's Séer (PTST) 7★ *F*",
        "Creatures (5)\n4x Dune Kite (tst) 12 *F* [Ramp] ^Have,#37d67a^\nChampion:\n1x Orla, Æther's Séer",
        "NAME:Kites\n4 [TST:12] Dune Kite\nSB: 1 [TST] Orla, Æther's Séer\nLAYOUT MAIN:(1,1)|x",
        "[metadata]\nName=Kites\n[Main]\n4 Dune Kite|TST|1\n1 Orla, Æther's Séer|TST",
        'Count,Name,Edition\n4,Dune Kite,tst\n1,"Orla, Æther\'s Séer",tst\n,,',
        "My cards;;\n\nSet Name;Card Name;Qty\nTest;Dune Kite;4\nTest;Orla, Æther's Séer;1",
        "qty\tcard_name\n4\tDune Kite\n1\tOrla, Æther's Séer",
        "| Card | Copies |\n|---|---|\n| Dune Kite | 4 |\n| Orla, Æther's Séer | 1 |",
        'Name\nDune Kite\n"Orla, Æther\'s Séer"',
        '4,Dune Kite\n1,"Orla, Æther\'s Séer"',
        '4,Dune Kite,TST\n1,"Orla, Æther\'s Séer",TST',
        "4,Dune Kite,TST\n1,Orla, Æther's Séer,TST",
        "4\tDune Kite\tTST\n1\tOrla, Æther's Séer\tTST",
        "```csv\nsep=,\n#REF!,Dune Kite,TST\n1,Queen of Monsters,TST\n```",
        "Ebb;12;Dune Kite\nEbb;13;Orla, Æther's Séer",
        "#,Name,Set\n4,Dune Kite,TST\n1,Queen of Monsters,TST",
        "Set,Product Name\nTest,Dune Kite\nTest,Queen of Monsters",
        "Anzahl;Kartenname\n4;Dune Kite\n1;Orla, Æther's Séer",
        "Kartenname\nDune Kite\nOrla, Æther's Séer",
        "Ilość;Nazwa;Dodatek\n4;Dune Kite;TST\n1;Orla, Æther's Séer;TST",
        "Name,Item\nBinder,Dune Kite\nBox,Queen of Monsters",
        'Count,Name,Notes\n1,Dune Kite,"signed\n1,"Orla, Æther\'s Séer",',
        'Count,Name,Notes\n1,"Dune Kite,signed\n1,Queen of Monsters,"bent',
        'Count,Name,Notes\n1,Dune Kite,"signed,\nand bent"\n1,Queen of Monsters,',
        '1,Dune Kite,"signed\n1,Queen of Monsters,bent',
        "Dune Kite\t4\nOrla, Æther's Séer,1",
        '<?xml version="1.0"?><Deck><Cards Name="Dune Kite"/><Cards Name="Orla, Æther&apos;s Séer"/></Deck>',
        '<cockatrice_deck><zone name="main"><card name="Dune Kite"/><card name="Queen of Monsters"/></zone>'
        "</cockatrice_deck>",
    ],
)
def test_the_forms_of_a_list(find, text):
    found = find(text)
    assert (found.card_ids, found.unknown) == (KITE_AND_ORLA, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(find, encoding):
    assert find("Dune Kite\r\nOrla, Æther’s Séer".encode(encoding)).card_ids == KITE_AND_ORLA


@pytest.mark.parametrize(
    ("line", "card_id"),
    [
        ("1888 Champion", "year"),
        ("2 1888 Champion", "year"),
        ("18 Champion", "champion"),
        ("1 Dune Kite (Used)", "used"),
        ("1 Dune Kite (Used) (TST) 3", "used"),
        ("Ebb/Surge", "split"),
        ("Surge", "split"),
        ("Ebb", "ebb"),
        ("Land", "land"),
        ("_____", "blank"),
        ('"Run, Orla!"', "quoted"),
        ("3 +3 Axe", "axe"),
    ],
)
def test_the_most_literal_reading_that_names_a_card_wins(find, line, card_id):
    assert find(line).card_ids == [card_id]


def test_an_unknown_name_has_its_line_and_a_suggestion(find):
    assert list(map(str, find("Deck\n4 Dune Kyte (TST) 1\n\nZzyzx").unknown)) == [
        "line 2: no card is called 'Dune Kyte'. Did you mean 'Dune Kite'?",
        "line 4: no card is called 'Zzyzx'.",
    ]


def test_an_unknown_name_in_a_table_is_its_cell(find):
    assert list(map(str, find("4,Dune Kyte,TST\n1,Champion,TST").unknown)) == [
        "line 1: no card is called 'Dune Kyte'. Did you mean 'Dune Kite'?"
    ]


def test_an_unknown_first_row_is_not_taken_for_a_header(find):
    assert len(find("4,Dune Kite\tbent,TST\n1,Champion,TST").unknown) == 1


def test_half_of_a_misspelt_name_is_no_column(find):
    assert find("Orla, Champion").card_ids == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            b"PK\x03\x04\x14\x00\x00\x00\x08\x00\x00\x00!\x00b\xee\x9dh^\x01\x00\x00\x90\x04\x00\x00",
            "not a text file",
        ),
        (b"<?xml version='1.0'?><Deck>", "line 1"),
        (None, "No such file"),
    ],
)
def test_a_file_that_cannot_be_read(tmp_path, content, message):
    path = tmp_path / "deck.txt"
    if content:
        path.write_bytes(content)
    with pytest.raises(CardlexError, match=f"deck.txt.*{message}"):
        read_name_list(path)
