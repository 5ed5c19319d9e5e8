"""What keywords and tokens imply, from the build to the search."""

import json

import duckdb
import pytest

from cardlex.query.search import open_for_search
from cardlex.query.search.completion import query_completions
from invented import all_printings, card, card_set

TEXTS = {
    "Cycler": "Cycling {1}{U}",
    "Costly Cycler": "Cycling—Pay 2 life.",
    "Wayfinder": "Islandcycling {2}",
    "Crab Guide": "Each card in your hand has crabcycling {3}.",
    "Masker": "{T}: Manifest the top two cards of your library.",
    "Escapee": "Escape—{2}, Exile two other cards from your graveyard.",
    "Mourner": "Afterlife 2",
    "Sleuth": "When this creature enters, you may investigate.",
    "Two Sleuths": "{T}: Investigate twice.",
    "Informer": "{T}: Destroy target artifact. Its controller investigates.",
    "Miser": "When this creature dies, create a Treasure token.",
    "Namer": "Flying\nSacrifice a Clue: Destroy target creature with cycling.",
    "Teacher": "Other creatures you control have prowess.",
    "Schemer": "{T}: Target creature connives X, where X is the number of Islands you control.",
    "Forager": "{T}, Forage: You gain 1 life.",
    "Warded": "Ward—{1}, Pay 2 life.",
    "Dead Again": "Eternalize {4}",
    "Fury": "Frenzy 2 (Whenever this creature attacks, you gain 2 life.)",
    "Greater Fury": "Frenzy 5",
    "Loop": "Gravestorm (This creature has gravestorm.)",
    "Stormy": "Paradigm",
    "Smith": "{T}: Create a Lodestar token.",
}
TOKENS = [
    card("Lodestar", "{T}: Scry 2.", "Token Artifact", None, layout="token"),
    card(
        "Sage Emblem",
        "Spirits you control get +1/+1.\nGlorp the frobs.",
        "Emblem — Sage",
        None,
        layout="emblem",
    ),
]


@pytest.fixture(scope="module")
def data_dir(build_data_dir):
    cards = [card(name, text) for name, text in TEXTS.items()]
    return build_data_dir(all_printings(card_set("TST", cards, tokens=TOKENS)))


@pytest.fixture(scope="module")
def sql(data_dir):
    with duckdb.connect(data_dir / "cards.duckdb", read_only=True) as connection:
        yield lambda query, *values: connection.execute(query, values).fetchall()


def test_an_object_without_qualifiers_has_an_empty_list(sql):
    [(empty, blank)] = sql(
        "select count_if(qualifiers = []), count_if(list_contains(qualifiers, '')) from implied_objects"
    )
    assert empty > 0
    assert blank == 0


def implied(sql, name, columns="action, amount", table="effects"):
    query = (
        f"select {columns} from all_{table} where card_name = ? and via is not null order by {table[:-1]}_id"
    )
    return sql(query, name)


def test_a_keyword_is_an_ability_with_its_own_cost(sql):
    joined = """select effects.action, effects.amount, effects.kind, costs.action, costs.mana
                from all_effects as effects join all_costs as costs using (ability_id)
                where effects.card_name = 'Cycler' order by cost_id"""
    assert sql(joined) == [
        ("draw", 1, "activated", "pay_mana", "{1}{U}"),
        ("draw", 1, "activated", "discard", None),
    ]
    assert implied(sql, "Costly Cycler", table="costs") == [("pay_life", 2), ("discard", 1)]
    assert implied(sql, "Warded", "role, action", "costs") == [("unless", "pay_mana"), ("unless", "pay_life")]
    assert set(implied(sql, "Escapee", table="costs")) == {("pay_mana", None), ("exile", 2)}
    assert sql("from effects where card_name = 'Cycler'") == []


def test_the_number_and_the_quality_reach_the_rows(sql):
    assert implied(sql, "Mourner", "action, amount, stats, trigger_event") == [
        ("create_token", 2, "1/1", "dies")
    ]
    assert implied(sql, "Wayfinder", "via, subtypes", "objects")[1] == ("islandcycling", ["Island"])
    assert implied(sql, "Crab Guide")[0] == ("search", 1)
    assert implied(sql, "Masker")[0] == ("put", 2)
    assert implied(sql, "Two Sleuths") == [("create_token", 2), ("draw", 1)]
    assert implied(sql, "Schemer", "action, amount_text")[0] == ("draw", "the number of Islands you control")


def test_tokens_are_followed_through_and_via_is_the_first_link(sql):
    assert implied(sql, "Sleuth", "via, action, trigger_event, is_optional, is_granted") == [
        ("investigate", "create_token", "enters", True, False),
        ("investigate", "draw", None, False, True),
    ]
    assert implied(sql, "Miser", "via = 'treasure', action") == [(True, "add_mana")]
    assert implied(sql, "Informer", "actor") == [("controller",), ("controller",)]
    assert implied(sql, "Smith") == [("scry", 2), ("look_at", 2), ("put", None), ("put", None)]


def test_an_action_points_to_what_does_it_and_as_a_cost_gives_costs(sql):
    pointed = """select meant.text from implied_objects as named
                 join all_objects as meant on meant.object_id = named.antecedent_id
                 where named.card_name = 'Schemer' and named.text = 'that creature'"""
    assert sql(pointed) == [("Target creature",)]
    assert implied(sql, "Forager", "role, action", "costs") == [
        ("activation", "exile"),
        ("activation", "sacrifice"),
    ]


def test_naming_implies_nothing_and_granting_is_marked(sql):
    assert implied(sql, "Namer") == []
    assert implied(sql, "Teacher", "action, is_granted") == [("pump", True)]


def test_one_cards_reminder_serves_another_with_its_own_number(sql):
    assert implied(sql, "Greater Fury") == [("gain_life", 5)]


def test_what_has_no_meaning_is_marked_or_listed(sql):
    assert sql("select status from keyword_definitions where name = 'flying'") == [("rule",)]
    assert sql("select name, status, example from undefined_keywords") == [
        ("paradigm", "undefined", "Stormy")
    ]


def test_a_definition_that_names_itself_ends(sql):
    assert implied(sql, "Loop") == [("gain_ability", None)]


def test_every_id_leads_somewhere(sql):
    links = [(table, "ability_id", "all_abilities") for table in ("costs", "triggers", "effects", "objects")]
    links += [("objects", f"{each}_id", f"all_{each}s") for each in ("cost", "trigger", "effect")]
    for table, key, parent in links:
        assert sql(f"from all_{table} anti join {parent} using ({key}) where {key} is not null") == []
    assert sql("from all_abilities where parent_id not in (select ability_id from all_abilities)") == []


def test_tokens_and_emblems_have_rows_outside_coverage(sql):
    assert sql("select token_name, line_no, status from token_lines order by line_id") == [
        ("Lodestar", 1, "parsed"),
        ("Sage Emblem", 1, "parsed"),
        ("Sage Emblem", 2, "failed"),
    ]
    assert sql("select token_name, action from token_effects order by 1") == [
        ("Lodestar", "scry"),
        ("Sage Emblem", "pump"),
    ]
    assert sql("from lines where status = 'failed'") == []


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("can:draw", "Costly Cycler, Cycler, Informer, Schemer, Sleuth, Two Sleuths"),
        ("can:destroy", "Informer, Namer"),
        ("can:pump", ""),
        ("ability(trigger:enters can:draw)", "Sleuth"),
        ("makes:clue", "Informer, Sleuth, Two Sleuths"),
        ("makes:Treasures", "Miser"),
        ("makes:artifact -makes:clue", "Miser, Smith"),
        ('makes:"1/1 white spirit with flying"', "Mourner"),
        ('makes:"2/2 spirit"', ""),
        ('makes:"4/4 zombie copy"', "Dead Again"),
        ("makes:goblin", ""),
    ],
)
def test_search(cli, data_dir, query, names):
    found = json.loads(cli("search", query, "--data-dir", data_dir, "--format", "json").stdout)
    assert ", ".join(sorted(row["name"] for row in found)) == names


def test_a_misspelt_token_gets_the_nearest(cli, data_dir):
    result = cli("search", "makes:tresure", "--data-dir", data_dir)
    assert result.exit_code != 0
    assert "Did you mean treasure?" in result.stderr


def test_completion(data_dir):
    with open_for_search(data_dir) as connection:
        assert query_completions(connection, "makes:tre") == ["makes:treasure"]
        assert query_completions(connection, "can:look") == ["can:look_at"]


def test_the_card_shows_what_is_implied(cli, data_dir):
    assert cli("card", "Sleuth", "--implied", "--data-dir", data_dir).stdout.endswith(
        "  investigate  Create a Clue token\n  investigate  {2}, Sacrifice this token: Draw a card\n"
    )


def test_nearly_all_uses_on_real_cards_are_defined(corpus_data_dir):
    share = """select sum(tournament_uses) filter (status in ('understood', 'rule')) / sum(tournament_uses),
                   sum(tournament_uses) filter (status = 'understood')
                       / sum(tournament_uses) filter (status != 'rule')
               from keyword_definitions where sort != 'token'"""
    with duckdb.connect(corpus_data_dir / "cards.duckdb", read_only=True) as connection:
        [(of_all, without_rules)] = connection.execute(share).fetchall()
        [(tokens,)] = connection.execute("select avg(is_understood::int) from token_lines").fetchall()
    assert of_all >= 0.985
    assert without_rules >= 0.97
    assert tokens >= 0.96
