"""The templates that keep text in boxes, and those for two faces."""

import pytest

from cardlex.cards.files.writing import convert

HEAD = "mse_version: 2.0.2\ngame: magic\n"
SAGA = {"super_type": "Enchantment", "sub_type": "Saga"}
CLASS = {"super_type": "Enchantment", "sub_type": "Class"}
WALKER = {"super_type": "Planeswalker"}
CREATURE = {"super_type": "Creature", "rule_text": "Flying"}


def boxes(*texts, first=1):
    return {f"level_{no}_text": text for no, text in enumerate(texts, first)}


def back(fields):
    return {"name_2": "Dusk"} | {f"{key}_2": value for key, value in fields.items()}


@pytest.fixture
def card(read):
    def read_card(fields, head=HEAD):
        lines = (
            f"\t{key}: {value}".replace("\n", "\n\t\t") for key, value in ({"name": "Dawn"} | fields).items()
        )
        file = read("\n".join([head + "card:", *lines]))
        assert file.problems == []
        return file.cards[0]

    return read_card


@pytest.mark.parametrize(
    ("fields", "texts"),
    [
        (SAGA | boxes("A.", "B.", "C."), ["I — A.\nII — B.\nIII — C."]),
        (SAGA | boxes("A.", "B.", "\u200b"), ["I, II — A.\nIII — B."]),
        (SAGA | boxes("A.", "B.", "C.", "D.\n• E."), ["I — A.\nII — B.\nIII — C.\nIV — D.\n• E."]),
        (SAGA | boxes("I — A.", "II, III — B."), ["I — A.\nII, III — B."]),
        (
            SAGA | boxes("A.", "B.") | {"styling_data": "\nsnap chapter to box: 1, 2,2,1"},
            ["I, IV — A.\nII, III — B."],
        ),
        (
            SAGA | boxes("A.", "B.") | {"chapter_text": "<i>(Sacrifice after II.)</i>"},
            ["(Sacrifice after II.)\nI — A.\nII — B."],
        ),
        (
            SAGA | boxes("A.", "B.") | {"special_text": "\nI — A.\nII, III — B.", "rule_text": "Old."},
            ["I — A.\nII, III — B."],
        ),
        (SAGA | boxes("Scry 1.") | {"rule_text": "\nI — Scry 2.\nFlying"}, ["I, II, III — Scry 1.\nFlying"]),
        (
            CLASS | boxes("A.", "B.", "C.") | boxes("<sym>1G</sym>:", "4G", first=9),
            ["A.\n{1}{G}: Level 2\nB.\n{4}{G}: Level 3\nC."],
        ),
        (
            CLASS | boxes("Scry 1.", "Scry 2.") | boxes("G:", first=9) | {"rule_text": "Scry 1. G: Scry 2."},
            ["Scry 1.\n{G}: Level 2\nScry 2."],
        ),
        (
            WALKER | boxes("Scry 1.") | {"loyalty_cost_1": "+1", "rule_text": "<sym>1</sym>: Scry 1."},
            ["[+1]: Scry 1."],
        ),
        (
            WALKER | back(WALKER) | boxes("A.") | boxes("B.", "C.", first=9) | {"loyalty_cost_10": "-1"},
            ["A.", "B.\n[−1]: C."],
        ),
        (CREATURE | back(WALKER) | boxes("B."), ["Flying", "B."]),
        (CREATURE | back(SAGA) | boxes("A.", "B.", first=9), ["Flying", "I, II — A.\nIII — B."]),
        (SAGA | back(CREATURE) | boxes("A.", "B."), ["I, II — A.\nIII — B.", "Flying"]),
        (
            CREATURE | back(CLASS) | boxes("A.", "B.", first=9) | boxes("U:", first=20),
            ["Flying", "A.\n{U}: Level 2\nB."],
        ),
        (
            CLASS | back(CREATURE) | boxes("A.", "B.") | boxes("U:", first=9),
            ["A.\n{U}: Level 2\nB.", "Flying"],
        ),
        (
            CREATURE | {"rule_text": "<atom-cardname><b>This creature</b></atom-cardname> can't block."},
            ["This creature can't block."],
        ),
    ],
)
def test_where_the_text_is(card, fields, texts):
    assert [face.text for face in card(fields).faces] == texts


def test_the_set_may_say_which_box_each_chapter_is_in(card):
    head = HEAD + "stylesheet: m15-saga\nstyling:\n\tmagic-m15-saga:\n\t\tsnap_chapter_to_box: 1,2,2\n"
    assert card(SAGA | boxes("A.", "B."), head).faces[0].text == "I — A.\nII, III — B."


def test_a_level_without_its_cost_is_reported(read):
    text = "card:\n\tname: Dawn\n\tsuper_type: Enchantment\n\tsub_type: Class\n\tlevel_2_text: Scry 1."
    assert "level_9_text" in read(HEAD + text).problems[0].message


def test_a_battle_has_a_defense_and_no_toughness(card):
    (face,) = card({"super_type": "Battle", "loyalty": "5", "toughness": "5"}).faces
    assert (face.defense, face.loyalty, face.power, face.toughness) == ("5", "", "", "")


def test_indicators_and_a_dash_for_no_cost(card):
    fields = {"super_type": "Land", "casting_cost": "-", "indicator": "colorless"}
    faces = card(fields | back(CREATURE | {"indicator": "red, green, multicolor"})).faces
    assert [(face.mana_cost, face.color_indicator) for face in faces] == [("", ""), ("", "RG")]


def test_the_template_tells_the_layout(card):
    fields = CREATURE | back({"super_type": "Sorcery", "casting_cost": "U"})
    assert card(fields | {"stylesheet": "m15-adventure"}).layout == "adventure"
    assert card(fields | {"stylesheet": "m15-mainframe-dfc"}).layout == "modal_dfc"


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Ebb {U}\nInstant\n//\nSurge {R}\nInstant", ["stylesheet: m15-split-fusable"]),
        ("Elk {G}\nCreature\n//\nRoam {G}\nSorcery — Adventure", ["stylesheet: m15-adventure"]),
        ("Elk {G}\nCreature\nElk enters prepared.\n//\nRoam {G}\nSorcery", ["stylesheet: m15-adventure"]),
        (
            "Dawn {G}\nPlaneswalker\n+1: A.\n//\nDusk\nPlaneswalker\nColor indicator: red, green\n-1: B.",
            ["loyalty_cost_1: +1", "level_9_text: B.", "indicator_2: red, green, multicolor"],
        ),
        (
            "Tale {U}\nEnchantment — Saga\n(Read on.)\nI — A.\nII, III — Choose one —\n• B.",
            ["stylesheet: m15-saga", "\tsnap_chapter_to_box: 1,2,2", "level_1_text: A."],
        ),
        (
            "Diver {U}\nEnchantment — Class\nA.\n{1}{U}: Level 2\nB.",
            ["level_2_text: B.", "level_9_text: <sym>1U</sym>:"],
        ),
        ("Tale {U}\nEnchantment — Saga\nII — A.", ["rule_text: II — A."]),
    ],
)
def test_each_layout_is_written_on_its_template_and_reads_back(read, text, written):
    file = read(text)
    saved = convert(file, "mse")[0]
    assert [line for line in written if f"\t{line}\n" not in saved] == []
    assert "notes" not in saved
    assert read(saved) == file
