"""The terms that take a card's name, and `target:`, on invented cards."""

import json
import os
import subprocess
import sys

import pytest

import cardlex
from cardlex.query.search import Search, matching_lines, open_for_search
from cardlex.query.search.completion import query_completions
from cardlex.query.search.errors import QueryError
from invented import card, made_up_id


def spell(name, text, cost="{1}{U}", kind="Instant", **fields):
    return card(name, text, kind, cost, **fields)


CARDS = [
    spell("Hush", "Counter target spell.", "{1}{U}{U}"),
    spell("Quick Hush", "Counter target spell.", "{U}{U}", legalities={"modern": "Legal"}),
    spell("Hush, Again", "Counter target spell.", "{1}{U}{U}"),
    spell("Wise Hush", "Counter target spell. Scry 1.", "{1}{U}{U}"),
    spell("Beast Hush", "Counter target creature spell."),
    spell("Odd Hush", "Counter target spell.\nFrobnicate the wombat.", "{U}"),
    spell("Crack", "Destroy target artifact."),
    spell("Crack Anything", "Destroy target nonland permanent.", "{4}{W}"),
    spell("Crack All", "Destroy all artifacts.", kind="Sorcery"),
    spell("Slay", "Destroy target nonblack creature."),
    spell("Zap", "Zap deals 2 damage to any target."),
    spell("Muster", "Create two 1/1 white Soldier creature tokens."),
    spell("Windfall Coin", "Create a Treasure token."),
    spell("Roam", "Search your library for a basic land card, put it onto the battlefield, then shuffle."),
    spell(
        "Blink",
        "Exile target creature you control, then return that card to the battlefield under your control.",
    ),
    card("Greeter", "Whenever another creature enters, you gain 1 life."),
    card("Proud Cat", "Whenever you gain life, put a +1/+1 counter on this creature."),
    card("Leech", "Lifelink (Damage dealt by this creature also causes you to gain that much life.)"),
    card("Seer", "Sacrifice a creature: Scry 1."),
    card("Mourner", "Whenever another creature you control dies, draw a card."),
    card("Gloater", "Whenever a creature an opponent controls dies, add {B}."),
    card("Elf Mourner", "Whenever an Elf you control dies, add {G}."),
    card("Surveyor", "Whenever a land you control enters, add {G}."),
    card("Scrapper", "Whenever you sacrifice an artifact, add {R}."),
    card("Herald", "When this creature enters, add {W}."),
    card("Plain Ox"),
]


@pytest.fixture(scope="module")
def data_dir(build_data_dir, tmp_path_factory):
    folder = tmp_path_factory.mktemp("comparing") / "data"
    (folder / "user" / "cards").mkdir(parents=True)
    (folder / "user" / "cards" / "mine.txt").write_text("Home Hush {1}{U}\nInstant\nCounter target spell.\n")
    return build_data_dir(CARDS, folder)


@pytest.fixture(scope="module")
def connection(data_dir):
    with open_for_search(data_dir) as connection:
        yield connection


def found(connection, query):
    return [row[0] for row in Search(connection, query).matches().rows]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("better:Hush", "Home Hush; Quick Hush; Wise Hush"),
        ("better:hush f:modern", "Quick Hush"),
        ("hush -better:Hush -same:Hush", "Beast Hush; Hush; Odd Hush"),
        ("better:Hush worse:HomeHush", "Quick Hush"),
        ("same:Hush,Again", "Hush"),
        ('worse:"Quick Hush" or same:Hush', "Hush; Hush, Again"),
        ("with:ProudCat", "Greeter; Leech"),
        ("with:Greeter", "Blink; Muster; Proud Cat"),
        ("with:Mourner", "Seer"),
        ("with:Gloater", "Crack Anything; Slay"),
        ("with:ElfMourner", ""),
        ("with:Surveyor", "Roam"),
        ("with:Scrapper", "Windfall Coin"),
        ("with:Herald", "Blink"),
        ("with:PlainOx", ""),
        ("ability(does:destroy target:artifact)", "Crack; Crack Anything"),
        ("target:creature -does:exile", "Crack Anything; Slay; Zap"),
        ("target:land", ""),
        ("target:player", "Zap"),
        ('target:"creature spell" -target:instant', "Beast Hush"),
    ],
)
def test_query_finds(connection, query, names):
    assert "; ".join(found(connection, query)) == names


def test_like_comes_nearest_first_unless_ordered(connection):
    names = found(connection, "like:Hush")
    assert names[0] == "Hush, Again"
    assert "Beast Hush" in names
    assert not {"Hush", "Greeter"} & set(names)
    assert found(connection, "like:Hush order:name") == sorted(names)


def test_command_and_python_api_say_why(cli, data_dir):
    result = cli("search", "better:Hush f:modern", "--format", "json", "--data-dir", data_dir)
    assert [row["why"] for row in json.loads(result.stdout)] == ["costs {1} less"]
    frame = cardlex.search_cards("with:Leech .why", data_dir=data_dir)
    assert frame["why"].to_list() == ["lifelink on Leech triggers “you gain life” on Proud Cat"]


def test_negated_term_adds_no_column(connection):
    assert "why" not in Search(connection, "-better:Hush").columns


def test_explained_sql_runs_by_itself(connection):
    rows = connection.execute(Search(connection, "better:Hush does:scry").explain()).fetchall()
    assert [row[0] for row in rows] == ["Wise Hush"]


def test_lines_are_marked_and_doubted_beside_a_comparison(connection):
    query = "ability(does:scry better:Hush)"
    assert len(matching_lines(connection, query, [made_up_id("Wise Hush")])) == 1
    may_match, _ = Search(connection, "like:Hush kind:spell").unread_lines([])
    assert [name for _, name, _ in may_match] == ["Odd Hush"]


def test_misspelt_name_gets_a_suggestion(connection):
    with pytest.raises(QueryError, match=r"No card is called 'Mustre'\. Did you mean 'Muster'"):
        Search(connection, "like:Mustre")


def test_card_that_is_not_understood_gets_a_note(connection):
    search = Search(connection, "worse:OddHush")
    assert search.matches().rows == []
    assert "Frobnicate the wombat." in search.doubts[0]


@pytest.mark.parametrize(
    ("typed", "offer"),
    [
        ("bett", "better:"),
        ("t:elf with:prou", "t:elf with:ProudCat"),
        ('like:"quick h', 'like:"Quick Hush"'),
        ("target:artifact_s", "target:artifact_spell"),
    ],
)
def test_completion(connection, typed, offer):
    assert query_completions(connection, typed) == [offer]


@pytest.mark.skipif("CARDLEX_OLD_DUCKDB_DIR" not in os.environ, reason="needs DuckDB 1: run `make test`")
def test_macros_run_in_duckdb_1(data_dir):
    old_duckdb = os.environ["CARDLEX_OLD_DUCKDB_DIR"]
    macros = ("better_than", "worse_than", "same_as", "similar_to", "works_with", "work_together")
    script = (
        "import duckdb, sys\n"
        "connection = duckdb.connect(sys.argv[1], read_only=True)\n"
        f"for macro in {macros}:\n"
        "    query = f'select count(*) > 0 from {macro}((select list(card_id) from cards))'\n"
        "    assert connection.execute(query).fetchall() == [(True,)], macro\n"
        "assert connection.execute('from targets').fetchall()"
    )
    command = [sys.executable, "-c", script, data_dir / "cards.duckdb"]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": old_duckdb}, check=True)
