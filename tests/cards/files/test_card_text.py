import pytest

from cardlex.cards.files import as_mtgjson_sets

GULL = "Gull {U}\nCreature — Bird\nFlying\n1/1\n"
DART = "Dart {R}\nInstant\nScry 1.\n"


@pytest.fixture
def rows(read):
    """The MTGJSON rows of a file that has no problems."""

    def read_rows(text):
        file = read(text)
        assert file.problems == []
        return [row for each in as_mtgjson_sets([file]).values() for row in each["cards"]]

    return read_rows


@pytest.mark.parametrize(
    "text",
    [
        "Gull\n{1}{U}\nCreature — Bird\n(c)\n(SHL)\nFlying\n1/2",
        "Gull {1} {u}\nCreature - Bird (C) (shl)\n1/2\nFlying",
        "Gull{1}{U}\nCreature Bird (common)\n(SHL)\nFlying\n1 / 2",
        "Gull 1U\ncreature-bird (SHL) (c)\nFlying\n[1/2]",
        "# Birds\nGull\n1U\nCreature—Bird (c) (SHL)\n# Too strong?\nFlying\n\n1/2",
    ],
)
def test_the_ways_to_lay_out_a_card(read, text):
    assert read(text) == read("Gull {1}{U}\nCreature — Bird (c) (SHL)\nFlying\n1/2")


def test_every_part_reaches_mtgjson(rows):
    (row,) = rows(
        "Old Gull {2}{U}\nLegendary Snow Artifact Creature — Bird Time Lord (r) (SHL)\n"
        'Flying\n{R}: Scry 1.\n"Caw."\n—A gull\n*/1+*\n(Illustrated by The Tide.)'
    )
    assert row | {"uuid": "", "identifiers": ""} == {
        "name": "Old Gull",
        "uuid": "",
        "identifiers": "",
        "setCode": "SHL",
        "number": "1",
        "layout": "normal",
        "manaCost": "{2}{U}",
        "manaValue": 3,
        "colors": ["U"],
        "colorIdentity": ["R", "U"],
        "type": "Legendary Snow Artifact Creature — Bird Time Lord",
        "supertypes": ["Legendary", "Snow"],
        "types": ["Artifact", "Creature"],
        "subtypes": ["Bird", "Time Lord"],
        "text": "Flying\n{R}: Scry 1.",
        "power": "*",
        "toughness": "1+*",
        "flavorText": '"Caw."\n—A gull',
        "rarity": "rare",
        "artist": "The Tide",
        "legalities": {},
    }


@pytest.mark.parametrize(
    ("cost", "text", "value", "colors"),
    [
        ("{X}{X}{10}{C}{S}", "", 12, ""),
        ("{2/W}{U/B}{G/P}", "", 4, "BGUW"),
        ("{0}", "~ is blue.", 0, "U"),
        ("{B}", "Dart is red, white, and green.", 1, "GRW"),
        ("{4}", "CARDNAME is all colors.", 4, "BGRUW"),
        ("{R}", "This spell is colorless.", 1, ""),
        ("{1}{R}", "Devoid (This card has no color.)", 2, ""),
        ("{1}{R}", "Flash, devoid", 2, ""),
        ("{R}", "Target creature is blue.", 1, "R"),
        ("{R}", "~ is blue as long as you control an Island.", 1, "R"),
        ("{R}", "Spells you cast have devoid.", 1, "R"),
    ],
)
def test_mana_value_and_colour(rows, cost, text, value, colors):
    (row,) = rows(f"Dart {cost}\nInstant\n{text}")
    assert (row["manaValue"], "".join(row["colors"])) == (value, colors)


@pytest.mark.parametrize(
    ("front", "back", "layout", "values"),
    [
        (DART, "Dash {2}{U}\nSorcery\n", "split", [4, 4]),
        (GULL, "Dive {2}{U}\nInstant — Adventure\n", "adventure", [1, 1]),
        (GULL, "Roc\nCreature — Bird\n3/3\n", "transform", [1, 1]),
        (GULL, "Perch\nLand\n", "modal_dfc", [1, 0]),
        (GULL, "Roc\nCreature — Bird\n3/3\nLayout: flip", "flip", [1, 1]),
    ],
)
def test_two_faces(rows, front, back, layout, values):
    found = rows(f"{front}//\n{back}")
    assert [(row["layout"], row["side"]) for row in found] == [(layout, "a"), (layout, "b")]
    assert [row["manaValue"] for row in found] == values


def test_the_numbers_of_a_level_are_rules_text(rows):
    (row,) = rows("Pupil {W}\nCreature — Monk\nLevel up {W}\nLEVEL 1–2\n2/2\nLEVEL 3+\n4/4\n1/1")
    assert (row["text"], row["power"]) == ("Level up {W}\nLEVEL 1-2\n2/2\nLEVEL 3+\n4/4", "1")


def test_flavour_may_run_over_lines(rows):
    (row,) = rows(f'{DART}"Quick,\nand quicker."\n--A gull\nScry 2.')
    assert (row["text"], row["flavorText"]) == ("Scry 1.\nScry 2.", '"Quick,\nand quicker."\n—A gull')


def test_hyphens_that_are_no_dashes_stay(rows):
    text = "Jump-start\nWarp-Drive — Ward-Off - Go gets -1/-1 for each non-Human Assembly-Worker."
    assert rows(f"Ward-Off - Go {{U}}\nInstant\n{text}")[0]["text"] == text


def test_a_missing_blank_line_is_forgiven(read):
    assert read(GULL + DART) == read(f"{GULL}\n{DART}")


def test_so_is_a_blank_line_in_a_card_that_is_not_finished(read):
    text = 'Ode {U}\n\nPlaneswalker\n\n+1: Scry 1.\n\n4\n\nGull {U}\nCreature\nFlash\n\nFlying\n1/1\n\n"Caw."'
    clean = 'Ode {U}\nPlaneswalker\n+1: Scry 1.\nLoyalty: 4\n\nGull {U}\nCreature\nFlash\nFlying\n1/1\n"Caw."'
    assert read(text) == read(clean)


def test_a_name_may_look_like_a_type_line(rows):
    assert [row["name"] for row in rows(f"{DART}\nLand Grab\n{{G}}\nSorcery\n\nArtifact Reef\nLand")] == [
        "Dart",
        "Land Grab",
        "Artifact Reef",
    ]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("Just a Name", 6, "needs a type line"),
        ("Eel {U}\nDraw a card.", 6, 'not "Draw a card."'),
        ("Eel {U}\nFlying\n1/1", 6, "needs a type line"),
        ("This is no card.", 6, "needs a type line"),
        ("Draw a card.\n2/2", 6, "remove the blank line"),
        ("2/2", 6, "needs a type line"),
        ("Eel {1}{U\nInstant", 6, "mana cost that cannot be read"),
        ("Eel\n{1}{U\nInstant", 7, "mana cost that cannot be read"),
        ("{U}\nInstant", 6, "has no name"),
        ("Creature — Fish\n1/1", 6, "needs a type line"),
        ("Eel {U}\nCreature\n1/1\n2/2", 9, "a second power and toughness"),
        ("Eel {U}\nCreature\n1/", 8, "power and toughness"),
        ("Eel {U}\nPlaneswalker\nLoyalty: lots", 8, "needs a number"),
        ("Eel {U}\nInstant\n//\n//", 8, "between two faces"),
        (f"Eel {{U}}\nInstant\n{'Scry 1. ' * 700}", 8, "the limit is 5,000 characters"),
        (f"{'Eel ' * 60}\nInstant", 6, "the limit is 200 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_card_is_reported_and_the_others_load(read, text, line, message):
    file = read(f"{GULL}\n{text}\n\n{DART}")
    assert file.cards == read(f"{GULL}\n{DART}").cards
    (problem,) = file.problems
    assert problem.place.line == line
    assert message in problem.message


def test_namesakes_are_two_cards_and_a_reprint_is_one(rows):
    found = rows("\n".join([DART, DART.replace("Instant", "Instant (SHL)"), DART.replace("1.", "2.")]))
    assert len({row["uuid"] for row in found}) == 3
    assert len({row["identifiers"]["scryfallOracleId"] for row in found}) == 2


@pytest.mark.parametrize("above", ["", GULL, f"{GULL}\n"])
@pytest.mark.parametrize(
    ("written", "cost"),
    [
        ("R", "{R}"),
        ("3", "{3}"),
        ("XR", "{X}{R}"),
        ("1U/BU/B", "{1}{U/B}{U/B}"),
        ("2/W", "{2/W}"),
        ("2 U U", "{2}{U}{U}"),
        ("(2U)", "{2}{U}"),
        ("- 1g", "{1}{G}"),
    ],
)
def test_a_cost_without_braces_after_the_name(rows, above, written, cost):
    row = rows(f"{above}Tidal Bolt {written}\nInstant\nScry 1.")[-1]
    assert (row["name"], row["manaCost"], row["text"]) == ("Tidal Bolt", cost, "Scry 1.")


@pytest.mark.parametrize(
    "text",
    [
        "Dock B\nLand",
        "Dock B {1}\nArtifact",
        "Dock B\nno cost\nArtifact",
        "Dock B\nSorcery\nColor indicator: blue",
        f"{GULL}//\nDock B\nArtifact",
    ],
)
def test_a_name_may_end_in_a_letter(read, text):
    assert read(text).cards[0].faces[-1].name == "Dock B"


@pytest.mark.parametrize("divider", ["---", "=" * 40, "* * *", "____", "———", "=== Red ===", "```"])
@pytest.mark.parametrize("space", ["", "\n"])
def test_a_line_drawn_between_cards_is_a_blank_one(read, divider, space):
    line = f"{space}{divider}\n{space}"
    assert read(f"{line}{GULL}{line}{DART}{line}Reef\nLand\n{line}") == read(f"{GULL}\n{DART}\nReef\nLand")
