import json
from itertools import islice

import pytest

import cardlex
from cardlex.cards.files import mana
from cardlex.cards.files.contexts import context_of
from cardlex.cards.generating.cards import Generator
from cardlex.cards.generating.wishes import read_wishes
from cardlex.meaning.passes import understand_text
from cardlex.syntax.grammar import load_grammar


def faces(count, seed=0, type_line=None, colors=None, does=None):
    return [card.faces[0] for card in islice(Generator(seed, read_wishes(type_line, colors, does)), count)]


def meanings(face, text):
    return [line.meaning for line in understand_text(load_grammar(), text, context_of(face)) if line.meaning]


def test_the_seed_decides_the_cards(cli):
    first, again, other = (cli("generate", "--count", 4, "--seed", seed).stdout for seed in (1, 1, -1))
    assert first == again != other
    assert first.count("\n\n") == 3


def test_printed_cards_pass_the_check_and_load(cli, tmp_path):
    path = tmp_path / "cards.txt"
    path.write_text(cli("generate", "--count", 40, "--seed", 2).stdout, encoding="utf-8")
    assert cli("check", path).exit_code == 0
    [cards] = [
        each["cards"] for each in json.loads(cli("convert", path, "--to", "mtgjson").stdout)["data"].values()
    ]
    assert len({card["name"] for card in cards}) == 40
    assert all(1 <= len(card["text"].split("\n")) <= 3 for card in cards)


def test_generated_lines_go_the_whole_way_round():
    """From text to meaning, to text again, and to the same meaning."""
    lost = []
    for face in faces(40, seed=3):
        for meaning in meanings(face, face.text):
            [written] = cardlex.write_text(meaning, name=face.name, type_line=str(face.type_line))["text"]
            if not written or meanings(face, written) != [meaning]:
                lost.append((face.text, written))
    assert len(lost) <= 2, lost


@pytest.mark.parametrize(
    ("typed", "type_line", "words"),
    [
        ("aura", "Enchantment — Aura", "Enchant creature"),
        ("EQUIPMENT", "Artifact — Equipment", "Equip"),
        ("saga", "Enchantment — Saga", "I"),
        ("elf", "Creature — Elf", ""),
        ("legendary creature - goblin", "Legendary Creature — Goblin", ""),
        ("planeswalker", "Legendary Planeswalker", "["),
        ("Instant", "Instant", ""),
    ],
)
def test_a_type(typed, type_line, words):
    for face in faces(3, type_line=typed):
        assert str(face.type_line).startswith(type_line)
        assert words in face.text
        assert bool(face.power) == ("Creature" in type_line)


@pytest.mark.parametrize(
    ("typed", "colors"), [("r", "R"), ("Blue, Black", "UB"), ("wubrg", "WUBRG"), ("c", "")]
)
def test_colors(typed, colors):
    for face in faces(4, type_line="creature", colors=typed):
        assert mana.colors(face) == mana.color_identity(face) == set(colors)


@pytest.mark.parametrize(
    ("action", "word"),
    [("draw", "draw"), ("goad", "goad"), ("Counter Spell", "counter"), ("cant_block", "can't")],
)
def test_an_action(action, word):
    assert all(word in face.text.lower() for face in faces(3, does=action))


def test_each_colour_does_what_it_is_known_for():
    def share(colors, word):
        return sum(word in face.text for face in faces(30, type_line="instant", colors=colors))

    assert share("r", "damage") > 2 * share("u", "damage")
    assert share("u", "Counter target") > share("r", "Counter target")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--type", "creture"], "Did you mean Creature?"),
        (["--type", "scheme"], "cannot be generated"),
        (["--colors", "pink"], "names no colours"),
        (["--does", "drow"], "Did you mean draw?"),
        (["--count", "1000000"], "not in the range"),
    ],
)
def test_a_wish_that_cannot_be_read(cli, flags, message):
    result = cli("generate", *flags)
    assert result.exit_code == 2
    assert message in result.stderr
