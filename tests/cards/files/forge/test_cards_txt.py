"""Reading and writing Forge's cards.txt."""

import pytest

from cardlex.cards.files.contexts import context_of
from cardlex.cards.files.forge.export import as_forge_card
from cardlex.cards.files.forge.keywords import ANY_COLOR, FIXED_KEYWORDS
from cardlex.cards.files.writing import convert
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.passages import read_text

CRAB = "Crab\n1 U\nCreature Crab\nno text\n1/3\n"
DART = "Dart\nR\nInstant\nno text\n"
SEARCH = "{{3}}, {{T}}: Search your library for a {} or less, put it onto the battlefield, then shuffle."
KEYWORDS = {
    "Cycling:1 WU": "Cycling {1}{W/U}",
    "Devour:2": "Devour 2",
    "Morph:2 G G": "Morph {2}{G}{G}",
    "RegenerateMe:B": "{B}: Regenerate this creature.",
    "SearchMerc:3": SEARCH.format("Mercenary permanent card with mana value 3"),
    "SearchRebel:3": SEARCH.format("Rebel permanent card with mana value 2"),
    "PTPump R:+1/+0": "{R}: This creature gets +1/+0 until end of turn.",
    "PTPump 0:-1/-0": "{0}: This creature gets -1/-0 until end of turn.",
    "KPump 1 R:First Strike": "{1}{R}: This creature gains first strike until end of turn.",
    "KPump U:Islandwalk": "{U}: This creature gains islandwalk until end of turn.",
    "KPump U:Unblockable": "{U}: This creature can't be blocked this turn.",
    "PTKPump 1:+1/-1/Flying": "{1}: This creature gets +1/-1 and gains flying until end of turn.",
    "PTKPump U:-2/-0/Unblockable": (
        "{U}: This creature gets -2/-0 until end of turn and can't be blocked this turn."
    ),
    "TgtKPump T:Haste": "{T}: Target creature gains haste until end of turn.",
    "TgtKPump W:Protection from red": "{W}: Target creature gains protection from red until end of turn.",
    "TgtKPump W T:This creature cannot block": "{W}, {T}: Target creature can't block this turn.",
    "spDamageCP:2": "Dart deals 2 damage to any target.",
    "spDamageP:3": "Dart deals 3 damage to target player or planeswalker.",
    "\n".join(ANY_COLOR): "{T}: Add one mana of any color.",
}


def statuses(face):
    return [reading.status for reading in read_text(load_grammar(), face.text, context_of(face))]


@pytest.mark.parametrize("keyword", [*KEYWORDS, *FIXED_KEYWORDS])
def test_a_keyword_becomes_a_parsed_ability_and_is_written_back(read, keyword):
    (card,) = read((DART if keyword.startswith("sp") else CRAB) + keyword).cards
    assert statuses(card.faces[0]) == ["parsed"]
    assert keyword not in KEYWORDS or card.faces[0].text == KEYWORDS[keyword]
    written = as_forge_card(card)
    assert ("\n".join(written.keywords), written.gaps) == ("Reach" if "as though" in keyword else keyword, [])


def test_later_keywords_and_prose_are_kept_and_fail(read):
    lines = ["abTgtPTPump R T:+2/+0", "PTPump R:Flying", "Morph:soon", "(NOTE) It is buggy"]
    (card,) = read(CRAB + "\n".join(lines)).cards
    assert card.faces[0].text.split("\n") == lines
    assert statuses(card.faces[0]) == ["failed"] * 4


def test_the_text_line_may_be_left_out(read):
    land = "Moor\nno cost\nBasic Land Swamp\nno text\nComes into play tapped.\n"
    full = f"{CRAB}Haste\n\n{land}\nEnd\n"
    assert read(full.replace("no text\n", "")) == read(full)
    face = read(full).cards[1].faces[0]
    assert (face.mana_cost, str(face.type_line), face.text) == (
        "",
        "Basic Land — Swamp",
        "This land enters tapped.",
    )


def test_costs(read):
    assert read("Dart\nX 11 UG 2/W W\nInstant").cards[0].faces[0].mana_cost == "{X}{11}{G/U}{2/W}{W}"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("Eel", 7, "needs a line for its cost"),
        ("Draw a card.", 7, "needs a line for its cost"),
        ("Eel\nthree\nInstant", 8, 'not "three"'),
        ("Eel\nU\nno text\n1/1", 9, "needs types"),
        ("Eel\nU\nCreature Fish\nno text\nFlying", 7, '"2/2"'),
    ],
)
def test_a_malformed_card_is_reported_and_the_others_load(read, text, line, message):
    file = read(f"{CRAB}\n{text}\n\n{DART}")
    assert file.cards == read(f"{CRAB}\n{DART}").cards
    (problem,) = file.problems
    assert problem.place.line == line
    assert message in problem.message


def test_export(read):
    text, notes = convert(
        read(
            "Reef Gull {G/U}\nCreature — Bird\nFlying, first strike\n{T}: Add one mana of any color.\n0/1\n\n"
            "Fen\nLand — Swamp\n({T}: Add {B}.)\n~ enters tapped.\n{T}: Add {R} or {G}."
        ),
        "forge",
    )
    assert notes == []
    assert [card.split("\n") for card in text.split("\n\n")] == [
        ["Reef Gull", "GU", "Creature Bird", "no text", "0/1", *ANY_COLOR, "Flying", "First Strike"],
        [
            "Fen",
            "no cost",
            "Land Swamp",
            "no text",
            "tap: add B",
            "Comes into play tapped.",
            "tap: add R",
            "tap: add G",
        ],
        ["End", ""],
    ]


@pytest.mark.parametrize(
    "ability",
    [
        "{R}: This creature gets +1/+0 until end of turn. Activate only once each turn.",
        "{R}, {T}: This creature gets +1/+0 until end of turn.",
        "{R}: Target creature you control gains flying until end of turn.",
        "{R/P}: Regenerate this creature.",
        "{T}: Add {G}. You lose 1 life.",
        "{T}: Add {R}{G}.",
        "Cycling—Pay 2 life.",
        "Lifelink",
        "LEVEL 2+\n3/3\nFlying",
        "Juggle three eels.",
    ],
)
def test_what_the_vocabulary_cannot_express_is_named_and_kept_as_text(read, ability):
    file = read(f"Eel {{R}}\nCreature — Fish\nHaste\n{ability}\n1/1")
    text, (note,) = convert(file, "forge")
    assert as_forge_card(file.cards[0]).keywords == ["Haste"]
    assert note.startswith("Eel: ")
    assert all(line in note and line in text for line in ability.split("\n"))


def test_so_is_the_rest_of_a_line_and_of_the_card(read):
    file = read("Eel {R/P}\nCreature\nFlying, ward {1}\n*/1\nLoyalty: 2\n//\nRoc\nLand")
    (note,) = convert(file, "forge")[1]
    assert all(part in note for part in ('"Ward {1}"', "{R/P}", "*/1", "loyalty", '"Roc"'))
    assert "Flying" not in note
