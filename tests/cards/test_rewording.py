import re

import pytest

CREATURE = "Reef Warden {1}{U}\nCreature — Crab\n%s\n1/3\n"
LEGEND = "Mira, Tide Queen {1}{U}\nLegendary Creature — Crab\n%s\n1/3\n"
INSTANT = "Tidal Charm {U}\nInstant\n%s\n"


@pytest.fixture
def reword(cli, tmp_path):
    def run(text):
        (tmp_path / "set.txt").write_text(text, encoding="utf-8")
        result = cli("convert", tmp_path / "set.txt", "--reword")
        assert result.exit_code == 0
        return result.stdout

    return run


def test_no_preposition_is_followed_by_they(reword):
    old = "Whenever one or more artifact creatures you control attack, discover X, where X is the greatest "
    assert re.search(r"among (them|those creatures)\.", reword(CREATURE % (old + "power among them.")))


@pytest.mark.parametrize(
    ("card", "old", "new"),
    [
        (
            CREATURE,
            "When ~ comes into play, destroy a artifact. you draw one card.",
            "When this creature enters, destroy an artifact. You draw a card.",
        ),
        (
            CREATURE,
            "{T}, {U}{1}: Creatures you controls get +1/+0 until end of turn.",
            "{1}{U}, {T}: Creatures you control get +1/+0 until end of turn.",
        ),
        (
            CREATURE,
            "Landfall — Whenever a land enters the battlefield under your control, untap ~. (Any land.)",
            "Landfall — Whenever a land you control enters, untap this creature. (Any land.)",
        ),
        (
            CREATURE,
            "{4}: Return ~ from your graveyard to your hand.",
            "{4}: Return this card from your graveyard to your hand.",
        ),
        (CREATURE, "LEVEL 2-4\n{T}, {G}: Untap ~.", "LEVEL 2-4\n{G}, {T}: Untap this creature."),
        (LEGEND, "Whenever Mira attacks, you draw one card.", "Whenever Mira attacks, you draw a card."),
        (INSTANT, "~ can't be countered.", "This spell can't be countered."),
        (
            INSTANT,
            "choose one —\n• Big Wave — ~ deals 2 damage to target creature or player.\n"
            "• Target player puts the top three cards of his or her library into his or her graveyard.",
            "Choose one —\n• Big Wave — Tidal Charm deals 2 damage to any target.\n"
            "• Target player mills three cards.",
        ),
    ],
)
def test_it_rewords_once_and_for_all(reword, card, old, new):
    assert reword(card % old) == card % new
    assert reword(card % new) == card % new


@pytest.mark.parametrize(
    "text",
    [
        "Juggle a eel when Reef Warden comes into play.",
        "{T}: Target Crab gains +1/+1 until end of turn.",
        "When Reef Warden comes into play, draw a creature.",
        "At the beginning of your upkeep, scry 1. Draw a card.",
        "At the beginning of your upkeep, scry 1, then draw a card.",
        "(It has no abilities.)",
    ],
)
def test_what_is_right_or_not_understood_stays(reword, text):
    assert reword(CREATURE % text) == CREATURE % text


def test_a_mana_cost_is_put_in_order(reword):
    assert reword("Tidal Charm {U}{G}{1}\nInstant\nScry 4.\n").startswith("Tidal Charm {1}{G}{U}\n")


def test_without_it_a_format_is_needed(cli, tmp_path):
    assert cli("convert", tmp_path / "set.txt").exit_code == 2
