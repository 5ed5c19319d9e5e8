"""Lines that are fine by themselves, on cards that they do or do not suit."""

import pytest

CREATURE = "Creature — Crab\n{}\n2/2"
ENCHANTMENT = "Enchantment\n{}"
SORCERY = "Sorcery\n{}"


@pytest.fixture
def check(cli, tmp_path):
    def check_card(frame, text):
        path = tmp_path / "set.txt"
        path.write_text(f"Tidewrack {{2}}{{U}}\n{frame.format(text)}\n", encoding="utf-8")
        return cli("check", path).stdout.replace(f"{path}:", "")

    return check_card


@pytest.mark.parametrize(
    ("frame", "text", "finding"),
    [
        (
            ENCHANTMENT,
            "When this creature enters, scry 1.",
            '3:6: mistake: "this creature" is on a card that is no',
        ),
        (ENCHANTMENT, "Enchanted creature gets +1/+1.", '"enchanted" needs a card that is an Aura'),
        (ENCHANTMENT, "Flying", '"flying" needs a card that is a creature'),
        (ENCHANTMENT, "Whenever Tidewrack attacks, scry 1.", '"attack" needs a card that is a creature'),
        (
            ENCHANTMENT,
            "{1}: Put a +1/+1 counter on this enchantment.",
            '"+1/+1 counter" needs a card that is',
        ),
        (ENCHANTMENT, "I — Scry 1.", '"chapter" needs a card that is a Saga'),
        (CREATURE, "Equip {2}", '"equip" needs a card that is an Equipment'),
        (CREATURE, "Flashback {2}", '"flashback" needs a card that is an instant or sorcery'),
        (CREATURE, "[+1]: Scry 1.", "a loyalty ability needs a card that is a planeswalker"),
        (
            CREATURE,
            "When this creature enters, if it was kicked, scry 1.",
            '"kicked" needs a card with kicker',
        ),
        (CREATURE, "When you cycle this card, scry 1.", '"cycle" needs a card with cycling'),
        (CREATURE, "Flying\nFlying", "4:1: mistake: the card has this ability already"),
        (CREATURE, "Tidewrack's power is equal to the number of lands you control.", "is printed as *"),
        (SORCERY, "Scry 1.\nEntwine {2}", '"entwine" needs a card with modes'),
        (SORCERY, "Search your library for a card and put it into your hand.", 'needs "then shuffle"'),
        (SORCERY, "Choose a color. Scry 1.", "nothing on the card uses what is chosen"),
        (SORCERY, "When Tidewrack enters, scry 1.", '"enter" needs a card that is a permanent'),
    ],
)
def test_a_line_that_does_not_suit_its_card_is_reported(check, frame, text, finding):
    (line,) = check(frame, text).splitlines()
    assert finding in line


@pytest.mark.parametrize(
    ("frame", "text"),
    [
        (ENCHANTMENT, 'Creatures you control have "Whenever this creature attacks, scry 1."'),
        (ENCHANTMENT, "Flying\n{2}: This enchantment becomes a 2/2 Bird creature until end of turn."),
        ("Artifact — Vehicle\n{}\n3/3", "Flying\nCrew 1"),
        ("Enchantment Creature — Crab\n{}\n1/1", "Bestow {3}\nEnchanted creature gets +1/+1."),
        (CREATURE, "Kicker {1}\nWhen this creature enters, if it was kicked, scry 1."),
        (CREATURE, "Cascade, cascade"),
        (CREATURE, "Protection from red\nProtection from blue"),
        (
            CREATURE,
            "As this creature enters, choose a color.\nThis creature has protection from the chosen color.",
        ),
        (SORCERY, "Choose one —\n• Scry 1.\n• Draw a card.\nEntwine {2}"),
    ],
)
def test_the_rest_of_the_card_can_make_a_line_suit(check, frame, text):
    assert check(frame, text) == ""


def test_nothing_is_called_missing_beside_a_line_that_is_not_understood(check):
    (line,) = check(ENCHANTMENT, "Flying\nThis enchantment juggles.").splitlines()
    assert "juggles" in line
