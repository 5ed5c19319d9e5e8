import json
import re
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent.parent / "files/samples"


@pytest.fixture
def check(cli, tmp_path, monkeypatch):
    """Checks some text, in a folder that has no data."""
    monkeypatch.chdir(tmp_path)

    def check_text(text, *options):
        Path("set.txt").write_text(text, encoding="utf-8")
        return cli("check", "set.txt", *options)

    return check_text


def test_fine_cards_print_nothing(cli):
    result = cli("check", *SAMPLES.iterdir())
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "11 cards checked: all fine\n")


@pytest.mark.parametrize(
    ("line", "at", "message"),
    [
        (
            "Target Crab gains +1/+1 until end of turn.",
            "gains",
            'mistake: "gains +1/+1" should be "gets +1/+1"',
        ),
        ("Draw 2 cards.", "2", 'mistake: "2 cards" should be "two cards"'),
        ("Exile target creature from a graveyard.", "creature", 'should be "creature card from a graveyard"'),
        ("When ~ comes into play, scry 1.", "comes", 'retired wording: "comes into play" should be "enters"'),
        ("Flashbak {2}{U}", "Flashbak", 'mistake: "Flashbak" should be "Flashback"'),
        ("Scry 1", "$", "mistake: the line lacks its full stop"),
        ("Target player juggles.", "juggles", "beyond our grammar: unknown word 'juggles'; expected "),
        ("  Raid -- CARDNAME  deals two damage to any target.", "two", '"two damage" should be "2 damage"'),
    ],
)
def test_a_finding_has_its_place_verdict_and_repair(check, line, at, message):
    result = check(f"\nA Dart of Some Length {{R}}\nInstant\n{line}\n")
    (finding,) = result.stdout.splitlines()
    assert result.exit_code == 1
    assert finding.startswith(f"set.txt:4:{re.search(at, line).start() + 1}: ")
    assert message in finding


def test_columns_count_the_markup_of_a_set(check):
    line = "\trule_text: <sym>2U</sym>: <atom-cardname>Eel</atom-cardname> gains +1/+1 until end of turn."
    result = check(f"card:\n\tname: Eel\n\tsuper_type: Artifact\n{line}")
    assert result.stdout.startswith(f"set.txt:4:{line.index('gains') + 1}: mistake")


def test_the_parts_that_are_not_rules_text(check):
    cards = ["Eel {K}\nTribal Artifcat Relic — Fish", "Roc\nCreature", "Ode\nPlaneswalker", "Half a Card"]
    result = check("\n\n".join(cards))
    assert [line.partition(" needs")[0] for line in result.stdout.splitlines()] == [
        "set.txt:1:6: beyond our grammar: unknown symbol {K}; expected mana",
        'set.txt:2:1: retired wording: "Tribal" should be "Kindred"',
        'set.txt:2:8: mistake: "Artifcat" should be "Artifact"',
        "set.txt:2:17: beyond our grammar: unknown word 'Relic'; expected a card type",
        'set.txt:5:1: malformed: "Roc" is a creature without power and toughness',
        'set.txt:8:1: malformed: "Ode" is a planeswalker without loyalty',
        'set.txt:10:1: malformed: "Half a Card"',
    ]


def test_a_subtype_of_the_set_is_a_word_for_all_its_cards(check):
    spell = "Dart {R}\nInstant\nTap all Tidecallers.\n"
    assert check(spell).exit_code == 1
    assert check(f"{spell}\nEel {{U}}\nCreature — Tidecaller\n1/1").exit_code == 0


def test_lines_that_belong_together(check):
    table, modes = "Roll a d20.\n1-9 | Scry 1.\n10+ | Draw 2 cards.", "Choose one -\n* Scry 1\n* Scry 2."
    result = check(f"Dart {{R}}\nInstant\n{table}\n{modes}")
    assert [line.split(":")[1] for line in result.stdout.splitlines()] == ["5", "7"]


def test_rows(check):
    assert json.loads(check("Dart {R}\nInstant\nScry 1", "--format", "json").stdout) == [
        {
            "file": "set.txt",
            "line": 3,
            "column": 7,
            "card_name": "Dart",
            "verdict": "mistake",
            "message": "the line lacks its full stop",
        }
    ]


def test_a_file_that_cannot_be_read_does_not_stop_the_others(check):
    Path("empty.txt").touch()
    result = check("Dart {R}\nInstant\nScry 1", "missing.txt", "empty.txt")
    assert (result.exit_code, result.stdout.count("\n")) == (1, 1)
    assert "missing.txt cannot be read" in result.stderr
    assert "empty.txt holds no cards" in result.stderr


def test_a_card_cannot_steer_the_terminal(check):
    result = check("Dart\x1b[2J\n\n\u202eEel")
    assert "Eel" in result.stdout
    assert not {"\x1b", "\u202e"} & set(result.stdout)


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ("Scry 1. Destroy that creature.", ':3:17: mistake: "that creature" refers to nothing'),
        ("Draw a creature.", ':3:6: mistake: a permanent cannot be the object of draw: "a creature"'),
        ("Draw X cards.", ":3:1: mistake: X is not defined"),
        ("Draw 2 cards. Untap those lands you control you control.", "mistake: the same thing is said twice"),
    ],
)
def test_what_the_meaning_check_finds_is_reported_with_its_place(check, text, finding):
    result = check(f"Riptide {{U}}\nSorcery\n{text}")
    assert (result.exit_code, finding in result.stdout) == (1, True), result.stdout


def test_references_across_lines_and_x_from_the_cost_are_fine(check):
    text = (
        "Riptide {X}{U}\nSorcery\nTap target Crab. Scry X.\nExile that Crab instead if you control an Island."
    )
    assert check(text).exit_code == 0
