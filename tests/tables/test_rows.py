"""What the rows of conditions, amounts, comparisons and qualifiers say of invented text."""

import pytest

from meanings import rows_of, select

CREATURE = "Creature — Crab"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("If you control a Crab, scry 1.", [("if", "control", "you", False, False)]),
        ("Scry 1 unless an opponent attacked this turn.", [("unless", "attack", "opponent", False, False)]),
        (
            "Counter target spell unless its controller pays {1}.",
            [("unless", "pay", "controller", False, False)],
        ),
        (
            "If you control a Crab or you gained life this turn, scry 1.",
            [("if", "control", "you", False, True), ("if", "gain_life", "you", False, True)],
        ),
        (
            "If you control a Crab, scry 1. Otherwise, mill a card.",
            [("if", "control", "you", False, False), ("if", "control", "you", True, False)],
        ),
    ],
)
def test_conditions(text, rows):
    assert select(text, "conditions", "relation test subject is_negated is_alternative") == rows


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("You gain 3 life for each Crab card in your graveyard.", ("count", "card", 3, 1, 0)),
        ("Scry X, where X is target creature's toughness plus one.", ("property", "toughness", 1, 1, 1)),
        ("You lose half your life, rounded up.", ("property", "life_total", 1, 2, 0)),
        (
            "If you would create one or more tokens, create twice that many of those tokens instead.",
            ("that_many", "token", 2, 1, 0),
        ),
    ],
)
def test_amounts(text, row):
    assert select(text, "amounts", "measure_kind measures factor divisor addend") == [row]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Tap target Crab with power less than 3.", [("power", "<=", 2, [])]),
        ("If you attacked with three or more Crabs this turn, scry 1.", [("count", ">=", 3, [])]),
        (
            "Tap target Crab with mana value 2 or 5.",
            [("mana_value", "=", n, ["alternative"]) for n in (2, 5)],
        ),
    ],
)
def test_comparisons(text, rows):
    assert select(text, "comparisons", "property operator value qualifiers") == rows


def test_each_kind_of_token_or_counter_has_its_own_row():
    tokens = "Create a Food token and two 1/1 blue Fish creature tokens with flying."
    assert select(tokens, "effects", "amount stats") == [(1, None), (2, "1/1")]
    assert select(tokens, "objects", "subtypes keywords") == [(["Food"], []), (["Fish"], ["flying"])]
    counters = "Put two +1/+1 counters and a reach counter on target Crab."
    assert select(counters, "effects", "counter amount") == [("+1/+1", 2), ("reach", 1)]


def test_a_negated_event_says_so():
    text = "Whenever this creature attacks and isn't blocked, scry 1."
    assert select(text, "triggers", "qualifiers", CREATURE) == [
        (["jointly"],),
        (["is:blocked", "jointly", "negated"],),
    ]


def test_what_a_replacement_sets_up_for_later_replaces_nothing():
    text = "If a Fish would die, exile it instead. When you do, scry 1."
    assert select(text, "effects", "is_replacement is_delayed", CREATURE) == [(True, False), (False, True)]


def test_enchanted_creatures_are_not_the_host():
    rows = select("Enchanted Crabs you control have reach.", "objects", "reference is_all states", CREATURE)
    assert rows == [(None, True, ["enchanted"])]


def test_prevention_tells_the_source_from_the_recipient():
    text = "Prevent all damage target Crab would deal to target Fish this turn."
    assert select(text, "objects", "subtypes part") == [(["Crab"], "by"), (["Fish"], "to")]


def test_a_spell_is_controlled_by_whoever_casts_it():
    text = "Spells your opponents cast cost {1} more to cast."
    assert select(text, "objects", "noun controller", CREATURE)[0] == ("spell", "opponent")


def test_qualifiers_are_never_null():
    rows = rows_of("{T}: Counter target spell with power 2 or less unless you gained life.", CREATURE)
    tables = ("abilities", "costs", "effects", "objects", "object_options", "conditions", "comparisons")
    assert {type(row["qualifiers"]) for table in tables for row in rows[table]} == {list}


@pytest.mark.parametrize(
    ("table", "one", "other"),
    [
        ("abilities", "Enchant Crab you control", "Enchant Crab an opponent controls"),
        ("abilities", "Prototype {2} — 1/1", "Prototype {2} — 1/2"),
        (
            "costs",
            "Put a card from your hand on top of your library: Scry 1.",
            "Put a card from your hand on the bottom of your library: Scry 1.",
        ),
    ],
)
def test_what_no_column_holds_is_in_the_qualifiers(table, one, other):
    assert select(one, table, "qualifiers", CREATURE) != select(other, table, "qualifiers", CREATURE)


def test_two_colours_with_and_are_both_asked_for():
    assert select("Tap target red or green Crab.", "object_options", "colors") == [(["R"],), (["G"],)]
    assert select("Tap target red and green Crab.", "object_options", "colors") == [(["R", "G"],)]


def test_a_sentence_about_what_an_if_brought_in_hangs_on_that_if():
    text = "Reveal the top card. If it's a Crab card, put it onto the battlefield. It gains reach."
    assert select(text, "effects", "condition") == [(None,), ("it's a Crab card",), ("it's a Crab card",)]


def test_those_tokens_and_counters_are_as_first_described():
    tokens = "Create a tapped 1/2 blue Fish creature token. Then create two of those tokens."
    assert select(tokens, "effects", "amount stats is_tapped")[1] == (2, "1/2", True)
    counters = "{T}: If this creature has three or more tide counters on it, remove them."
    assert select(counters, "effects", "counter", CREATURE) == [("tide",)]


@pytest.mark.parametrize(
    ("text", "actor"),
    [
        ("Each other player mills a card.", "each_other_player"),
        ("Each player mills a card.", "each_player"),
        ("Blue creatures and green creatures you control gain reach until end of turn.", "each_creature"),
        ("Artifacts and creatures you control gain hexproof until end of turn.", "each_permanent"),
    ],
)
def test_the_actor_is_no_wider_than_the_words(text, actor):
    assert select(text, "effects", "actor") == [(actor,)]


def test_a_plural_stands_for_each_of_several_separate_targets():
    text = (
        "Until end of turn, target creature gets +0/+2 and up to one other target creature gets +0/+1. "
        "Untap those creatures."
    )
    assert select(text, "objects", "text antecedent_id")[2:] == [
        ("those creatures", 0),
        ("those creatures", 1),
    ]
    assert select(text, "lines", "meaning_problem") == [(None,)]


def test_an_outer_duration_is_a_qualifier():
    text = "Until your next turn, whenever a Crab attacks, it gets -0/-1 until end of turn."
    assert select(text, "effects", "duration qualifiers") == [("end_of_turn", ["until:your_next_turn"])]


def test_a_margin_over_another_value_is_not_a_fixed_bound():
    text = "If you have at least 4 life more than your starting life total, scry 1."
    assert select(text, "comparisons", "operator value amount_kind") == [(">=", None, "arithmetic")]


def test_a_denied_kind_does_not_deny_its_noun():
    text = "Counter target ability that isn't a mana ability."
    assert select(text, "objects", "qualifiers") == [(["not:kind_mana"],)]


def test_they_stands_for_each_of_several_separate_targets():
    text = "Untap target Crab and tap another target Crab. They gain reach until end of turn."
    assert select(text, "objects", "text antecedent_id")[2:] == [("They", 0), ("They", 1)]
    assert select(text, "lines", "meaning_problem") == [(None,)]


@pytest.mark.parametrize(
    ("text", "tenses"),
    [
        ("If you cast this spell during your upkeep, scry 1.", [True]),
        ("If you've played a land or cast a Crab spell this turn, scry 1.", [True, True]),
        ("Exile target Crab. You may cast it. If you don't cast it, scry 1.", [False]),
    ],
)
def test_the_tense_of_cast_comes_from_its_setting(text, tenses):
    assert [is_past for (is_past,) in select(text, "conditions", "is_past")] == tenses


def test_landwalk_of_a_chosen_type_is_plain_landwalk():
    text = "Choose a land type. Target Crab gains landwalk of the chosen type until end of turn."
    assert select(text, "keywords", "keyword quality") == [("landwalk", "the chosen type")]


def test_a_denied_event_does_not_deny_how_many_take_part():
    text = "Whenever one or more Crabs attack and aren't blocked, scry 1."
    assert set(select(text, "comparisons", "operator value is_negated", CREATURE)) == {(">=", 1, False)}


def test_a_permanent_card_is_named_as_a_card():
    text = "If there are three or more permanent cards in your graveyard, scry 1."
    assert select(text, "conditions", "qualifiers") == [(["object:card"],)]


def test_the_name_of_a_role_is_not_a_subtype():
    text = "Create a Sorcerer Role token attached to target Crab."
    assert select(text, "objects", "named subtypes")[0] == ("Sorcerer", ["Role"])


def test_a_mana_cost_is_a_fixed_bound():
    text = "Destroy target Crab with mana cost {2}."
    assert select(text, "comparisons", "property amount_kind") == [("mana_cost", "fixed")]


def test_what_was_not_done_does_not_hang_on_the_condition_for_doing_it():
    text = (
        "Exile the top two cards of your library. "
        "If you control a Crab, you may cast a spell from among them. "
        "Put the exiled cards not cast this way into your hand."
    )
    assert select(text, "conditions", "test") == [("control",)]
