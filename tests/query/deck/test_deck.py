import json

import pytest

from invented import card

EVERYWHERE = dict.fromkeys(["modern", "legacy", "vintage", "commander"], "Legal")


def legal(*description, **legalities):
    return card(*description, legalities=EVERYWHERE | legalities)


CARDS = [
    legal("Dune Medic", "When this creature enters, you gain 2 life.", "Creature — Cleric", "{W}"),
    legal(
        "Proud Cub",
        "Whenever you gain life, put a +1/+1 counter on this creature.",
        "Creature — Cat",
        "{1}{W}",
    ),
    legal("Slow Doom", "Destroy target creature.", "Sorcery", "{2}{B}{B}"),
    legal("Quick Doom", "Destroy target creature.", "Instant", "{1}{B}{B}"),
    legal("Old Doom", "Destroy target creature.", "Instant", "{B}", modern="Banned", vintage="Restricted"),
    card("Red Doom", "Destroy target creature.", "Instant", "{B/R}", legalities=EVERYWHERE),
    legal("Dusk Whale", "Flying", "Creature — Whale", "{8}{W/B}"),
    legal("Bog Glorper", "When this creature enters, glorp.", "Creature — Frog", "{B}"),
    legal("Orla, Dune Speaker", "Vigilance", "Legendary Creature — Cleric", "{2}{W}"),
    legal("Gnat Cloud", "A deck can have up to six cards named Gnat Cloud.", "Creature — Insect", "{B}"),
    legal("Chalk Idol", "{T}: Add {W}.", "Artifact", "{2}"),
    legal("Salt Flat", "({T}: Add {W}.)", "Basic Land — Plains", None),
    legal("Dim Fen", "({T}: Add {B}.)", "Basic Land — Swamp", None),
    legal(
        "Fen Path",
        "{T}, Sacrifice this land: Search your library for a Swamp or Island card, "
        "put it onto the battlefield, then shuffle.",
        "Land",
        None,
    ),
    legal("=Odd \x1b[2J Ox", None, "Creature — Ox", "{3}"),
]
DECK = """\
4 Dune Medic
3 Proud Cub
2 Slow Doom
1 Dusk Whale
1 Chalk Idol
1 Bog Glorper
1 Proud Cub
30 Salt Flat
15 Dim Fen
2 Fen Path

Sideboard
2 Slow Doom
1 Dune Medik

Maybeboard
4 Quick Doom
"""


@pytest.fixture(scope="module")
def deck(cli, build_data_dir):
    data_dir = build_data_dir(CARDS)
    return lambda text, *flags: cli("deck", "-", "--data-dir", data_dir, *flags, input=text)


@pytest.fixture(scope="module")
def report(deck):
    return sections(deck(DECK))


def sections(result):
    assert result.exit_code == 0, result.stderr
    parts = [part.splitlines() for part in result.stdout.split("\n\n")]
    return {title: [" ".join(line.split()) for line in lines] for title, *lines in parts}


def problems(deck, text, *flags):
    rows = json.loads(deck(text, "--format", "json", *flags).stdout)
    return {row["name"]: row["problem"] for row in rows if row["problem"]}


def test_rows_keep_quantities_and_sections(deck):
    result = deck(DECK, "--format", "json")
    rows = [
        (row["name"], row["quantity"], row["section"], row["functions"]) for row in json.loads(result.stdout)
    ]
    assert rows[:3] == [
        ("Dune Medic", 4, "main", ["lifegain"]),
        ("Proud Cub", 4, "main", []),
        ("Slow Doom", 2, "main", ["removal"]),
    ]
    assert rows[-1] == ("Slow Doom", 2, "sideboard", ["removal"])
    assert "line 14: no card is called 'Dune Medik'. Did you mean 'Dune Medic'?" in result.stderr
    assert "maybeboard is left out" in result.stderr


def test_the_curve_counts_spells_outside_the_sideboard(report):
    assert "Cards: 60, of which 47 lands, and 2 in the sideboard" in report
    assert report["Mana curve"][:8] == [
        "0 0",
        "1 5 █████",
        "2 5 ████░",
        "3 0",
        "4 2 ░░",
        "5 0",
        "6 0",
        "7+ 1 █",
    ]


def test_hybrid_symbols_count_twice_and_a_fetching_land_gives_what_it_finds(report):
    assert report["Coloured symbols and their sources"][1:] == ["white 9 30 1", "black 6 17 0"]


def test_functions_pairs_and_what_could_not_be_read(report):
    assert {"lifegain (4): 4 Dune Medic", "removal (2): 2 Slow Doom"} <= set(report["Functions"])
    pair, why = report["Pairs that work together"]
    assert (pair, why[:17]) == ("Proud Cub with Dune Medic", "“you gain 2 life”")
    assert report["Not understood"] == ["Bog Glorper: When this creature enters, glorp."]
    assert "Dune Medik" in report["Unknown cards"][0]
    assert report["Illegal in modern"] == ["none"]


def test_better_cards_keep_to_the_colours_and_the_format(deck, report):
    def better(found):
        return {line.partition(":")[0] for line in found["Strictly better cards"] if "Doom" in line}

    assert better(report) == {"Slow Doom → Quick Doom"}
    assert better(sections(deck("Slow Doom\n4 Quick Doom", "--legal-in", "Legacy"))) == {
        "Slow Doom → Old Doom",
        "Quick Doom → Old Doom",
    }


def test_the_guess_is_the_narrowest_format_that_allows_the_cards(deck):
    assert "Format: legacy (a guess" in deck("Old Doom\nDune Medic").stdout
    assert "Format: commander (a guess" in deck("Commander\nOrla, Dune Speaker\n\nDeck\nDune Medic").stdout


def test_each_way_of_being_illegal(deck):
    text = "2 Old Doom\n3 Proud Cub\n6 Gnat Cloud\n40 Salt Flat\nSB: 2 Proud Cub"
    too_many = {"Proud Cub": "5 copies, where the most is 4"}
    assert problems(deck, text, "--legal-in", "modern") == too_many | {"Old Doom": "banned"}
    assert problems(deck, text, "--legal-in", "vintage") == too_many | {
        "Old Doom": "2 copies, where the most is 1"
    }
    assert problems(deck, "7 Gnat Cloud") == {"Gnat Cloud": "7 copies, where the most is 6"}
    assert sections(deck(text))["Illegal in legacy"][0] == "The deck must have at least 60 cards, and has 51."


def test_a_commander_sets_the_colours_and_the_copies(deck):
    assert problems(deck, "1 Orla, Dune Speaker *CMDR*\n2 Dune Medic\n1 Slow Doom\n96 Salt Flat") == {
        "Dune Medic": "2 copies, where the most is 1",
        "Slow Doom": "outside the commander's colours",
    }


def test_a_list_of_lands_or_of_a_sideboard_alone_has_a_report(deck):
    assert sections(deck("20 Salt Flat"))["Mana curve"] == ["none"]
    assert sections(deck("SB: 2 Slow Doom"))["Functions"] == ["none"]


def test_names_stay_text(deck):
    assert "\x1b" not in deck("9 Odd 2J Ox").stdout
    assert deck("Odd 2J Ox", "--format", "csv").stdout.splitlines()[1].startswith("'=Odd")


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("", [], "standard input names no card"),
        ("4 Dune Medik", [], "Did you mean 'Dune Medic'?"),
        ("Dune Medic", ["--legal-in", "modren"], "There is no format 'modren'. Did you mean modern?"),
    ],
)
def test_a_list_that_can_have_no_report(deck, text, flags, message):
    result = deck(text, *flags)
    assert result.exit_code == 1
    assert message in result.stderr
