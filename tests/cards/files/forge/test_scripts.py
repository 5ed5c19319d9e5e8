import shutil
from pathlib import Path

import pytest

from cardlex.cards.files import is_card_file, read_card_file

SAMPLES = Path(__file__).parents[1] / "samples"
DART = "Name:Dart\nManaCost:R\nTypes:Instant\nOracle:Scry 1.\n"


def test_scripts_give_the_same_faces_as_card_text():
    scripts, text = (
        read_card_file(Path(__file__).with_name("shoals-scripts.txt")),
        read_card_file(SAMPLES / "shoals.txt"),
    )
    text.cards[0].faces[0].flavor = []
    assert [(card.faces, card.layout) for card in scripts.cards] == [
        (card.faces, card.layout) for card in text.cards
    ]


@pytest.mark.parametrize(
    ("written", "cost"),
    [
        ("no cost", ""),
        ("X 10 C S", "{X}{10}{C}{S}"),
        ("W/U UW", "{W/U}{W/U}"),
        ("PW WP W/P GUP", "{W/P}{W/P}{W/P}{G/U/P}"),
        ("2/W 2W CW", "{2/W}{2/W}{C/W}"),
    ],
)
def test_costs(read, written, cost):
    assert read(DART.replace(":R", f":{written}")).cards[0].faces[0].mana_cost == cost


@pytest.mark.parametrize(
    ("mode", "layout"),
    [
        ("DoubleFaced", "transform"),
        ("Modal", "modal_dfc"),
        *((name, name.lower()) for name in ("Split", "Flip", "Adventure", "Meld")),
    ],
)
def test_the_mode_is_the_layout(read, mode, layout):
    (card,) = read(f"{DART}AlternateMode:{mode}\nALTERNATE\n{DART.replace('Dart', 'Dash')}").cards
    assert (card.name, card.layout) == ("Dart // Dash", layout)


@pytest.mark.parametrize(("colors", "indicator"), [("red", ""), ("red,green", "RG"), ("colorless", "")])
def test_colours_are_an_indicator_only_where_the_cost_does_not_give_them(read, colors, indicator):
    assert read(f"{DART}Colors:{colors}").cards[0].faces[0].color_indicator == indicator


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name:Eel\nManaCost:U\nTypes:Creature\nK:Flying", 'no "Oracle:" line'),
        ("Name:Eel\nManaCost:lots\nTypes:Instant", "needs a ManaCost"),
        ("Name:Eel\nManaCost:U", "Types:"),
        ("Name:Eel\nTypes:Creature\nPT:2", "needs a PT"),
        ("Name:Eel\nTypes:Instant\nOracle:Scry 1.\nScry 2.", '"Key:value"'),
        ("Name:Eel\nTypes:Instant\nTypes:Land", "twice"),
        ("Name:Eel\nTypes:Instant\nALTERNATE", "has no name"),
    ],
)
def test_a_malformed_script_is_reported_and_the_others_load(read, text, message):
    file = read(f"{DART}\n{text}\n\n" + DART * ("ALTERNATE" not in text))
    assert {card.name for card in file.cards} == {"Dart"}
    (problem,) = file.problems
    assert message in problem.message and problem.place.line > 5


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_tree_of_scripts(tmp_path, is_zipped):
    path = tmp_path / "cardsfolder"
    files = {
        "d/dart.txt": DART,
        "e/eel.txt": "Name:Eel\nManaCost:?\nTypes:Instant\n",
        "g/deep/gull.TXT": "Gull {U}\nCreature — Bird\n1/1",
        "d/._dart.txt": "\0\5\26",
        "d/dart.jpg": "\0\5\26",
        "README.txt": "Have fun.",
    }
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text, encoding="utf-8")
    if is_zipped:
        path = Path(shutil.make_archive(str(path), "zip", path))
    file = read_card_file(path)
    assert is_card_file(path)
    assert [card.name for card in file.cards] == ["Dart", "Gull"]
    assert [str(problem.place) for problem in file.problems] == [f"{path}/e/eel.txt:2:1"]
