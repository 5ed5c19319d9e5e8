"""The ways in which MTGJSON's data is not what one would guess."""

from datetime import date

import pytest

from invented import all_printings, card, card_set


def pick(rows, *columns):
    return [tuple(row[name] for name in columns) if columns[1:] else row[columns[0]] for row in rows]


def faces_of(name, layout, *overrides, **shared):
    parts = zip(name.split(" // "), "abcde", overrides or [{}] * 5, strict=False)
    return [
        card(name, layout=layout, faceName=part, side=side, **(shared | own)) for part, side, own in parts
    ]


def oracle(oracle_id):
    return {"identifiers": {"scryfallOracleId": oracle_id} if oracle_id else {}}


def old_and_new(old, new):
    # The newer set comes first, so that taking the last row would be wrong.
    return all_printings(card_set("NEW", new, "2024-01-01"), card_set("OLD", old, "1999-01-01"))


def test_a_row_is_a_face_of_a_printing(normalised):
    rows = faces_of("Ebb // Flow // Slack", "split", {"text": "One."}, {"text": "Two."}, {"text": "Three."})
    tables = normalised(old_and_new(rows, rows[::-1]))
    assert pick(tables["cards"], "name", "face_count", "printing_count") == [("Ebb // Flow // Slack", 3, 2)]
    assert pick(tables["faces"], "face_no", "name", "text") == [
        (1, "Ebb", "One."),
        (2, "Flow", "Two."),
        (3, "Slack", "Three."),
    ]
    assert len(tables["printings"]) == 6
    assert pick(tables["cards"], "first_set_code", "first_release_date") == [("OLD", date(1999, 1, 1))]


def test_faces_without_sides_are_ordered_by_the_name(normalised):
    rows = [card("Æther Ebb // Ebb", layout="split", faceName=name) for name in ("Ebb", "Æther Ebb")]
    assert pick(normalised(rows)["faces"], "face_no", "name") == [(1, "Æther Ebb"), (2, "Ebb")]


def test_names_are_not_keys(normalised):
    namesakes = [card("Twin", "Flying", **oracle("1")), card("Twin", "Reach", **oracle("2"))]
    tables = normalised([*namesakes, *faces_of("Scholar // Twin", "prepare")])
    assert pick(tables["cards"], "name") == ["Scholar // Twin", "Twin", "Twin"]
    assert len(tables["faces"]) == 4


def test_row_without_an_oracle_id_joins_its_card_or_gets_a_stable_id(normalised):
    namesakes = [card("Twin", "Flying", **oracle("1")), card("Twin", "Reach", **oracle("2"))]
    nameless = [card("Twin", "Flying", identifiers=None), card("Stray", **oracle(None))]
    tables = normalised([*namesakes, *nameless, nameless[1]])
    assert pick(tables["cards"], "name", "printing_count") == [("Stray", 2), ("Twin", 2), ("Twin", 1)]
    assert normalised(nameless[1:])["cards"][0]["card_id"] == tables["cards"][0]["card_id"]


@pytest.mark.parametrize("ids", [oracle("1"), oracle(None)], ids=["with id", "without"])
@pytest.mark.parametrize(
    ("name", "reversible_name"),
    [
        ("Buoy", "Buoy // Buoy"),
        ("Elk // Hunt", "Elk // Hunt // Elk"),
        ("Elk // Hunt", "Elk // Hunt // Elk // Hunt"),
    ],
)
def test_reversible_card_is_a_printing(normalised, ids, name, reversible_name):
    ordinary = faces_of(name, "adventure", **oracle("1")) if "//" in name else [card(name, **oracle("1"))]
    reversible = faces_of(reversible_name, "reversible_card", **ids)
    tables = normalised(old_and_new(ordinary, reversible))
    assert pick(tables["cards"], "name", "layout", "printing_count") == [(name, ordinary[0]["layout"], 2)]
    assert pick(tables["faces"], "name") == name.split(" // ")
    face_names = dict(pick(tables["faces"], "face_id", "name"))
    printed = [face_names[row["face_id"]] for row in tables["printings"] if row["is_reversible"]]
    assert printed == reversible_name.split(" // ")


@pytest.mark.parametrize("ids", [oracle("1"), oracle(None)], ids=["with id", "without"])
def test_card_that_was_only_printed_reversible(normalised, ids):
    tables = normalised(faces_of("Buoy // Buoy", "reversible_card", **ids))
    assert pick(tables["faces"], "card_name", "name", "layout", "side") == [("Buoy", "Buoy", "normal", None)]
    hunt = {"type_line": "Sorcery — Adventure"}
    tables = normalised(faces_of("Elk // Hunt // Elk", "reversible_card", {}, hunt, {}, **ids))
    assert pick(tables["cards"], "name", "layout", "face_count") == [("Elk // Hunt", "adventure", 2)]


def test_meld_is_three_cards(normalised):
    halves = [card(f"{half} // Ship", layout="meld", faceName=half, side="a") for half in ("Bow", "Stern")]
    tables = normalised([*halves, card("Ship", layout="meld", faceName="Ship", side="b")])
    assert pick(tables["cards"], "name", "face_count", "printing_count") == [
        ("Bow // Ship", 1, 1),
        ("Ship", 1, 1),
        ("Stern // Ship", 1, 1),
    ]


@pytest.mark.parametrize(
    ("layout", "given", "of_card", "of_faces"),
    [
        ("split", [(5, 2), (5, 3)], 5, [2, 3]),
        ("transform", [(3, 3), (3, 0)], 3, [3, 0]),
        ("modal_dfc", [(2, 2), (6, 6)], 2, [2, 6]),
        ("flip", [(0.5, None), (0.5, None)], 0.5, [0.5, 0.5]),
    ],
)
def test_mana_values(normalised, layout, given, of_card, of_faces):
    rows = faces_of("A // B", layout, *({"manaValue": whole, "faceManaValue": own} for whole, own in given))
    tables = normalised(rows[::-1])
    assert pick(tables["cards"], "mana_value") == [of_card]
    assert pick(tables["faces"], "mana_value") == of_faces


def test_converted_mana_cost_of_older_files(normalised):
    tables = normalised([card("Huge", manaValue=None, convertedManaCost=1_000_000)])
    assert pick(tables["cards"], "mana_value") == [1_000_000]


def test_stats_keep_their_text_and_gain_a_number(normalised):
    values = {"3": 3, ".5": 0.5, "2.5": 2.5, "+2": 2, "-1": -1, "001": 1}
    values |= dict.fromkeys(["*", "1+*", "7-*", "*²", "∞", "?", "X", "1d4+1", "inf", "1e3"])
    faces = normalised([card(text, power=text, loyalty=text) for text in values])["faces"]
    assert dict(pick(faces, "power", "power_value")) == values
    assert dict(pick(faces, "loyalty", "loyalty_value")) == values


def test_legalities_are_merged_over_printings(normalised):
    old = [card("Relic", legalities={"vintage": "Restricted", "modern": "Legal"})]
    new = [card("Relic", legalities={"modern": "Banned", "future_format": "Suspended"})]
    new += [card("Relic", legalities={}), card("Joke", legalities=None)]
    tables = normalised(old_and_new(old, new))
    assert sorted(pick(tables["legalities"], "format", "status")) == [
        ("future_format", "Suspended"),
        ("modern", "Banned"),
        ("vintage", "Restricted"),
    ]
    assert pick(tables["cards"], "name", "is_tournament") == [("Joke", False), ("Relic", True)]


def test_repeated_uuid_loses_no_row(normalised):
    tables = normalised([card(name, uuid="same") for name in ("One", "One", "Two")])
    assert pick(tables["printings"], "uuid", "card_name") == [
        ("same", "One"),
        ("same#2", "One"),
        ("same#3", "Two"),
    ]


def test_printings_that_disagree_give_the_newest_text_and_are_counted(normalised, capsys):
    tables = normalised(old_and_new([card("Drift", "Old words.")], [card("Drift", "New words.")]))
    assert pick(tables["faces"], "text", "text_versions") == [("New words.", 2)]
    assert "disagree on the text of 1 " in capsys.readouterr().err


def test_text_is_kept_as_given(normalised):
    text = '[−3]: Choose one —\n• Draw [two] cards. (Unclosed\nLEVEL 1-2\n"+1: \\ \x00"'
    assert pick(normalised([card("Wordy", text)])["faces"], "text") == [text]


def test_lists_are_real_lists(normalised):
    row = card("Doc", None, "Legendary Creature — Time Lord", "{G}{U}{W}", subtypes=["Time Lord"])
    row |= {"keywords": ["Scry", "Landfall"], "leadershipSkills": {"brawl": False, "commander": True}}
    tables = normalised([row])
    assert pick(tables["faces"], "subtypes", "colors") == [(["Time Lord"], ["W", "U", "G"])]
    assert pick(tables["cards"], "color_identity", "source_keywords", "leadership") == [
        (["W", "U", "G"], ["Landfall", "Scry"], ["commander"])
    ]


def test_rebalance_is_told_by_its_flag_and_not_its_name(normalised):
    tables = normalised([card("A-Buoy", isRebalanced=True), card("A-Frame"), card("Buoy")])
    assert pick(tables["cards"], "name", "is_rebalanced") == [
        ("A-Buoy", True),
        ("A-Frame", False),
        ("Buoy", False),
    ]


def test_codes_and_numbers_are_text_and_tokens_are_not_cards(normalised):
    token = card("Crab", layout="token", uuid="shared")
    rows = [card("Isle", None, "Plane — Far Shore", layout="planar", number="★", language="Japanese")]
    sets = [card_set(code, rows, tokens=[token]) for code in ("10E", "CON", "007")]
    tables = normalised(all_printings(*sets))
    assert pick(tables["sets"], "code") == ["007", "10E", "CON"]
    assert pick(tables["cards"], "name") == ["Isle"]
    assert set(pick(tables["printings"], "number", "language")) == {("★", "Japanese")}
    assert pick(tables["tokens"], "uuid") == ["shared"] * 3


def test_rulings_are_distinct_per_card(normalised):
    first, second = {"date": "2001-01-01", "text": "Yes."}, {"date": "2002-01-01", "text": "No."}
    rows = faces_of("A // B", "split", rulings=[second, first])
    tables = normalised(old_and_new(rows, [*rows, card("Other", rulings=[first])]))
    assert pick(tables["rulings"], "card_name", "ruling_no", "text") == [
        ("A // B", 1, "Yes."),
        ("A // B", 2, "No."),
        ("Other", 1, "Yes."),
    ]


def test_unknown_fields_are_ignored_unknown_values_kept_and_nulls_taken(normalised):
    odd = card("Odd", layout="hexagonal", rarity="fabled", colors=["P", "U"], novelty={"deep": [1]})
    nulls = dict.fromkeys([*card("Bare", "text"), "printings", "rulings", "keywords"]) | {"name": "Bare"}
    tables = normalised(all_printings(card_set("TST", [odd, nulls], None, block=7, novelty=[{}])))
    assert pick(tables["cards"], "layout", "colors") == [("normal", []), ("hexagonal", ["U", "P"])]
    assert pick(tables["printings"], "rarity") == ["fabled", None]
    assert not tables["rejects"]


def test_leadership_is_merged_over_printings(normalised):
    def printing(code, released, **skills):
        return card_set(code, [card("Warden", leadershipSkills=skills or None)], released)

    old = printing("OLD", "2005-01-01", commander=True, pauper_commander=True, predh=True)
    new = printing("NEW", "2025-01-01", commander=True, pauper_commander=False, predh=False, brawl=True)
    tables = normalised(all_printings(old, new, printing("BOX", "2026-01-01")))
    assert pick(tables["cards"], "leadership") == [["brawl", "commander", "pauper_commander", "predh"]]


def test_playtest_and_acorn_cards_are_funny_in_any_set(normalised):
    trial = {"promoTypes": ["playtest"]}
    rows = [card("Sketch", **trial), card("Nut", securityStamp="acorn"), card("Real"), card("Real", **trial)]
    assert pick(normalised(rows)["cards"], "name", "is_funny") == [
        ("Nut", True),
        ("Real", False),
        ("Sketch", True),
    ]


def test_card_with_a_prepared_spell_that_was_only_printed_reversible(normalised):
    both = {"name": "Tutor // Lesson", "layout": "reversible_card", "identifiers": {}}
    front = card("", "This creature enters prepared.", faceName="Tutor", side="a") | both
    back = card("", "Draw a card.", "Sorcery", faceName="Lesson", side="b") | both
    assert pick(normalised([front, back])["cards"], "name", "layout") == [("Tutor // Lesson", "prepare")]


def test_repeated_uuid_and_unclosed_reminder_are_warned_of(normalised):
    closed = card("Tidy", "Flying (It flies (mostly).)\nReach", uuid="same")
    normalised(
        [closed, card("Sloppy", "Haste (Fine.)\nFlying (It flies (mostly). Draw a card.", uuid="same")]
    )
    repeated, unclosed = normalised.warnings
    assert "uuid same is repeated (Tidy in TST, Sloppy in TST)" in repeated
    assert unclosed.startswith("Sloppy has reminder text that is never closed")
    assert unclosed.endswith(": Flying (It flies (mostly). Draw a card.")
