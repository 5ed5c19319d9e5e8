from pathlib import Path

import pytest

from cardlex.cards.checker import check_cards
from cardlex.cards.files import read_card_file

SAMPLES = Path(__file__).parent / "samples"
HEADER = "Name,Cost,Type,Text,PT\n"
GULL = "Gull {1}{U}\nCreature — Bird\nFlying, ward {1}\nHaste\n1/2"


def test_a_table_gives_the_same_cards_as_card_text():
    assert read_card_file(SAMPLES.with_name("shoals.csv")) == read_card_file(SAMPLES / "shoals.txt")


@pytest.mark.parametrize(
    "text",
    [
        HEADER + 'Gull,1U,Creature - Bird,"Flying, ward {1}\nHaste",1/2',
        "My set;;\n;;\nTYPE LINE;card name;Mana Cost;P/T;Rules Text;Notes\n;;\n"
        "Creature Bird;Gull;{1} {u};'1/2;Flying, ward {1}<br>Haste;Too good?",
        "#\tName\tCost\tType\tSubtype\tAbility 1\tAbility 2\tPower\tToughness\n"
        "1\tGull\t1 U\tCreature\tBird\tFlying, ward {1}\tHaste\t1.0\t2",
        "| Name | Cost | Type | Text | PT |\n|---|---|---|---|---|\n"
        "| Gull | 1U | Creature — Bird | Flying, ward {1}\\nHaste | 1/2 |",
        f'sep=,\n{HEADER}{HEADER}Gull, (1)(U), Creature — Bird, "Flying, ward {{1}}\\nHaste", ="1/2",,',
    ],
)
def test_the_ways_to_lay_out_a_table(read, text):
    assert read(text) == read(GULL)


def test_a_second_face_may_have_columns_of_its_own(read):
    text = "Name,Cost,Type,Text,Name 2,Back Cost,Type 2,Text 2\nEbb,U,Instant,Scry 1.,Surge,R,Sorcery,Scry 2."
    assert read(text) == read("Ebb {U}\nInstant\nScry 1.\n//\nSurge {R}\nSorcery\nScry 2.")


def test_a_dash_is_an_empty_cell_and_a_battles_corner_is_its_defense(read):
    table = read(HEADER + "Reef,-,Land,-,-\nRaid,2R,Battle — Siege,,5")
    assert table == read("Reef\nLand\n\nRaid {2}{R}\nBattle — Siege\nDefense: 5")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Eel,U,Creature,,02-Mar", "format that column as text"),
        ("Eel,U,Creature,,2/3/2026", "format that column as text"),
        ("Eel,U,Creature,,2", 'such as "2/3"'),
        ("Eel,U,Creature,Flying, haste,1/1", "more cells than the header"),
        ("Eel,U,Creature,“Flying, haste”,1/1", "more cells than the header"),
        ('Eel,U,Instant,"Scry 1.,', "never closed"),
        ("Eel,free,Instant,,", "needs a cost"),
        ("Eel,U,,,", "needs a type"),
        (",U,Instant,,", "has no name"),
    ],
)
def test_a_malformed_row_is_reported_and_the_others_load(read, row, message):
    file = read(f'{HEADER}Dart,R,Instant,"Scry 1.\nScry 2.",\n{row}\nDash,R,Instant,"Scry 1.",')
    assert [card.name for card in file.cards] == ["Dart", "Dash"]
    assert [(problem.place.line, message in problem.message) for problem in file.problems] == [(4, True)]


@pytest.mark.parametrize(
    ("header", "message"),
    [("Name,Cost,Kind,Text", 'no column "Type"'), ("Name,Cost,Type,Wording", "not read: Wording")],
)
def test_a_column_that_we_do_not_know_is_named_if_one_is_missing(read, header, message):
    (problem,) = read(f"{header}\nDart,R,Instant,Scry 1.").problems
    assert message in problem.message


def test_a_finding_points_into_the_cell(read):
    (finding,) = check_cards(read(HEADER + 'Dart,R,Instant,"Scry 1.\nTarget creature gains +1/+1.",'))
    assert finding.place[1:] == (3, 17)
