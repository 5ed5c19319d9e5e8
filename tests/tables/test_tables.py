"""What the tables say of invented cards, through the whole pipeline."""

import json

import duckdb
import pytest

from invented import card

CARDS = [
    card("Tide Reader", "When this creature enters, draw a card."),
    card("Sad Relic", "When this creature enters, scry 1.\nWhen this creature dies, you may draw a card."),
    card("Gut Diviner", "Sacrifice a creature: Scry 2."),
    card(
        "Swallowed",
        "As an additional cost to cast this spell, sacrifice a Crab.\nExile target Fish.",
        "Sorcery",
    ),
    card(
        "Tithe Demon",
        "At the beginning of each combat, any opponent may sacrifice a creature of their choice.",
    ),
    card("Gull", "Flying, islandwalk, ward {2}"),
    card("Kite Crab", "As long as this creature is attacking, it has flying."),
    card("Leap Up", "Target creature gets +1/+0 and gains flying until end of turn.", "Instant"),
    card("Shot Down", "Destroy target artifact, land, or creature with flying.", "Instant"),
    card("Dark Edge", "Destroy up to two target nonblue creatures you don't control.", "Instant"),
    card("Pearl", "{T}: Add two mana of any one color.", "Artifact"),
    card("Pearl Cloak", 'Equipped creature has "{T}: Add {U} or {B}."\nEquip {0}', "Artifact — Equipment"),
    card("Spray", "Spray deals 3 damage divided as you choose among any number of targets.", "Instant"),
    card(
        "Blink",
        "Exile target Crab. Return that card to the battlefield at the beginning of the next end step.",
        "Instant",
    ),
    card(
        "Charm",
        "Choose one —\n• Counter target spell unless its controller pays {2}.\n• Blorf.\n• You gain 3 life.",
        "Instant",
    ),
    card("Pupil", "Level up {1}\nLEVEL 2-3\n2/4\nFlying\nLEVEL 4+\n3/6\n(Nothing more.)"),
    card(
        "Gamble",
        "Roll a d20.\n1—14 | Mill two cards.\n15+ | Draw a card for each Crab you control.",
        "Sorcery",
    ),
    card(
        "Orla, Reef Speaker",
        "[−2]: Orla deals X damage to each Glimmerfin, where X is your speed.",
        "Legendary Planeswalker — Orla",
    ),
    card(
        "Glimmer",
        "Whenever this creature enters or attacks, if it's night, each opponent loses 2 life.",
        "Creature — Glimmerfin",
    ),
    card(
        "Free Wave",
        "You may pay 2 life rather than pay this spell's mana cost.\nCrabs get -X/-X until end of turn.",
        "Instant",
    ),
    card(
        "Dredger",
        "Exile target card from an opponent's graveyard. You may play an additional land this turn.",
    ),
    card("Ward Stone", "If you would draw a card, scry 2 instead.\nPlayers can't gain life.", "Artifact"),
]


@pytest.fixture(scope="module")
def rows(build_data_dir):
    with duckdb.connect(build_data_dir(CARDS) / "cards.duckdb", read_only=True) as connection:

        def select(columns, table, name=None, where="true"):
            query = f"select {columns} from {table} where card_name = coalesce(?, card_name) and {where}"
            found = connection.execute(f"{query} order by {table.split()[0]}.rowid", [name]).fetchall()
            return [row if len(row) > 1 else row[0] for row in found]

        yield select


def test_drawing_on_entering_is_not_drawing_on_dying(rows):
    assert rows(
        "card_name, trigger_event, is_optional", "effects", where="action = 'draw' and kind = 'triggered'"
    ) == [
        ("Sad Relic", "dies", True),
        ("Tide Reader", "enters", False),
    ]


def test_a_sacrifice_is_a_cost_or_an_effect(rows):
    assert rows("card_name, kind, role", "costs", where="action = 'sacrifice'") == [
        ("Gut Diviner", "activated", "activation"),
        ("Swallowed", "static", "additional"),
    ]
    assert rows("card_name, actor", "effects", where="action = 'sacrifice'") == [("Tithe Demon", "opponent")]


def test_other_costs(rows):
    assert rows("role, action, amount, mana", "costs", "Free Wave") == [("alternative", "pay_life", 2, None)]
    assert rows("role, action, amount, mana", "costs", "Charm") == [("unless", "pay_mana", None, "{2}")]
    assert rows("action, amount, is_self", "costs", "Orla, Reef Speaker") == [("change_loyalty", -2, True)]
    assert rows("action, stats, power", "effects", "Free Wave") == [("pump", "-X/-X", None)]


def test_keyword_relations(rows):
    assert dict(rows("card_name, relation", "keywords", where="keyword = 'flying'")) == {
        "Gull": "has",
        "Kite Crab": "conditional",
        "Pupil": "conditional",
        "Leap Up": "grants",
        "Shot Down": "mentions",
    }
    assert rows("keyword, family, mana", "keywords", "Gull")[1:] == [
        ("islandwalk", "landwalk", None),
        ("ward", "ward", "{2}"),
    ]


def test_a_quoted_ability_is_a_granted_row_with_a_parent(rows):
    assert rows("card_name, is_granted, amount, mana", "effects", where="action = 'add_mana'") == [
        ("Pearl", False, 2, ["W", "U", "B", "R", "G"]),
        ("Pearl Cloak", True, 1, ["U", "B"]),
    ]
    outer, inner, _ = rows("ability_id, parent_id, kind, tags", "abilities", "Pearl Cloak")
    assert inner[1:] == (outer[0], "activated", ["mana"])


def test_targets_have_their_counts_and_restrictions(rows):
    columns = "min_count, max_count, types, controller, zone, restriction"
    assert rows(columns, "objects", "Dark Edge", "is_target") == [
        (0, 2, ["creature"], "not_you", "battlefield", "nonblue")
    ]
    assert rows("min_count, max_count, noun, role", "objects", "Spray", "is_target") == [
        (0, None, "any", "recipient")
    ]
    assert rows("restriction", "objects", "Shot Down") == ["creature: with flying"]
    options = "object_options join objects using (object_id)"
    assert rows("object_options.types, object_options.keywords", options, "Shot Down") == [
        (["artifact"], []),
        (["land"], []),
        (["creature"], ["flying"]),
    ]


def test_a_subject_and_a_duration_hold_for_both_verbs_but_the_target_is_one(rows):
    assert rows("action, actor, duration", "effects", "Leap Up") == [
        ("pump", "target_creature", "end_of_turn"),
        ("gain_ability", "target_creature", "end_of_turn"),
    ]
    first, second = rows("object_id, is_target, antecedent_id", "objects", "Leap Up")
    assert (first[1], second[1:]) == (True, (False, first[0]))


def test_a_delayed_effect_belongs_to_the_spell_and_follows_its_card(rows):
    assert rows("kind, action, is_delayed, from_zone, to_zone", "effects", "Blink") == [
        ("spell", "exile", False, "battlefield", "exile"),
        ("spell", "return", True, "exile", "battlefield"),
    ]
    assert rows("event, is_delayed", "triggers", "Blink") == [("end_step", True)]


def test_a_header_and_its_bullets_are_one_ability(rows):
    [(kind, tags, is_complete, tree)] = rows("kind, tags, is_complete, tree", "abilities", "Charm")
    assert (kind, tags, is_complete, len(json.loads(tree)["mode"])) == ("spell", ["modal"], False, 2)
    assert rows("line_no, status, kind", "lines", "Charm")[2] == (3, "failed", "spell")
    assert rows("action, mode_no", "effects", "Charm") == [
        ("choose_modes", None),
        ("counter_spell", 1),
        ("gain_life", 3),
    ]


def test_die_roll_rows_and_amounts_that_are_not_fixed(rows):
    assert rows("action, mode_no, amount, amount_text", "effects", "Gamble")[1:] == [
        ("mill", 1, 2, None),
        ("draw", 2, None, "1 for each Crab you control"),
    ]
    assert rows("actor, amount, amount_text", "effects", "Orla, Reef Speaker") == [
        ("self", None, "your speed")
    ]


def test_level_bands(rows):
    assert rows("min_level, max_level", "abilities", "Pupil") == [(None, None), (2, 3), (2, 3), (4, None)]
    assert rows("status, kind", "lines", "Pupil")[-1] == ("reminder", None)


def test_each_event_is_a_row(rows):
    assert rows("event, is_self, condition", "triggers", "Glimmer") == [
        ("enters", True, "it's night"),
        ("attacks", True, "it's night"),
    ]
    assert rows("trigger_event, actor, amount", "effects", "Glimmer") == [("enters", "each_opponent", 2)]


def test_what_is_replaced_or_forbidden_is_no_effect(rows):
    assert rows("action, is_replacement", "effects", "Ward Stone") == [
        ("scry", True),
        ("cant_gain_life", False),
    ]


def test_whose_zone_it_is_and_what_is_replaced(rows):
    assert rows("zone, owner", "objects", "Dredger", "is_target") == [("graveyard", "opponent")]
    assert rows("action, from_zone", "effects", "Dredger")[1] == ("play_additional_land", None)
    assert rows("replaced_event", "effects", "Ward Stone") == ["draw", None]


def test_nodes_point_into_the_line(rows):
    words = "substr(text, start_offset + 1, end_offset - start_offset)"
    found = rows(
        f"label, {words}", "nodes join lines using (line_id)", "Tide Reader", "label in ('event', 'effect')"
    )
    assert found == [("event", "this creature enters"), ("effect", "draw a card")]
    assert rows("rules_text", "lines", "Spray")[0].startswith("~ deals 3")
