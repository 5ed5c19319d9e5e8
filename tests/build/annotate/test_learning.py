"""A night on which a set brings new keywords, and what each command then makes of them."""

import json
import shutil

import polars as pl
import pytest

from cardlex.build.annotate import annotate
from cardlex.common import resources
from cardlex.engine import Parser
from cardlex.meaning.passes import understand_text
from cardlex.syntax.context import Context
from cardlex.syntax.grammar import load_grammar
from invented import all_printings, card, card_set
from nights import query

ENTERS = "When this creature enters, "
OLD = [
    card("Old Pike", "Crabs you control have tidal 1."),
    card("Lookout", "Whenever you sandbend, draw a card."),
    card("Kelp Farmer", ENTERS + "create a Kelp token and a 1/1 blue Limpet creature token."),
    card("Copycat", "Barnacled 2"),
]
NEW = [
    card("Tide Caller", "Tidal 2 (When this creature enters, scry 2.)", keywords=["Tidal"]),
    card("Dune Shaper", ENTERS + "sandbend 3. (Draw three cards.)", keywords=["Sandbend"]),
    card(
        "Castaway",
        "Far from home — {T}: Scry 1.\nLast Light — {T}: Scry 2.",
        keywords=["Far from home", "Last Light"],
    ),
    card("Diver", "This creature enters drenched.\n{T}: It becomes drenched.", keywords=["Drenched"]),
    card("Gardener", ENTERS + "create a Kelp token.", keywords=["Kelp"]),
]
LIMPET = {"name": "Limpet", "uuid": "limpet", "layout": "token", "type": "Token Creature — Limpet"}
LIMPET |= {"types": ["Token", "Creature"], "subtypes": ["Limpet"]}
DESIGNS = """Keyword: Barnacled N (When this creature enters, draw N cards.)

Hull Crab {1}{U}
Creature — Crab
Barnacled 2
Tidal 1
1/1
"""


@pytest.fixture(scope="module")
def data_dir(build_data_dir):
    data_dir = build_data_dir(OLD)
    (data_dir / "user/cards").mkdir(parents=True, exist_ok=True)
    (data_dir / "user/cards/mine.txt").write_text(DESIGNS, encoding="utf-8")
    (data_dir / "user/cards/other.txt").write_text(
        "Stray {U}\nCreature — Crab\nBarnacled 1\n1/1\n", encoding="utf-8"
    )
    return build_data_dir(
        all_printings(card_set("TST", OLD), card_set("NEW", NEW, tokens=[LIMPET])), data_dir
    )


def test_learnt_words_serve_every_card_and_declared_ones_only_their_file(data_dir):
    failing = query(data_dir, "select card_name from lines where not is_understood order by all")
    assert failing == [("Copycat",), ("Stray",)]


def annotate_again(data_dir, folder, change_text=lambda text: text):
    """With a copy of the data folder's cache, unless `folder` has one. Gives the tables."""
    shutil.copytree(data_dir / "parquet", folder / "source")
    if not (folder / "cache").exists():
        shutil.copytree(data_dir / "cache", folder / "cache")
    faces = pl.read_parquet(path := folder / "source/faces.parquet", memory_map=False)
    faces.with_columns(change_text(pl.col("text"))).write_parquet(path)
    annotate(folder / "source", folder / "out", folder / "cache", lambda done, total: None)
    return {path.name: pl.read_parquet(path) for path in (folder / "out").glob("*.parquet")}


def is_as_built(tables, data_dir):
    return all(frame.equals(pl.read_parquet(data_dir / "parquet" / name)) for name, frame in tables.items())


def test_the_same_words_and_definitions_take_no_parse_on_the_next_night(data_dir, tmp_path, monkeypatch):
    monkeypatch.delattr(Parser, "parse_all")
    assert is_as_built(annotate_again(data_dir, tmp_path), data_dir)


@pytest.mark.parametrize("damaged", ["*.json", "definitions/*/part-*/lines.*"])
def test_what_was_kept_of_them_is_made_again_if_it_is_damaged(data_dir, tmp_path, damaged):
    paths = list(shutil.copytree(data_dir / "cache", tmp_path / "cache").rglob(damaged))
    for path in paths:
        path.write_bytes(b'{"cut off\xff')
    assert paths
    assert is_as_built(annotate_again(data_dir, tmp_path), data_dir)


def test_a_changed_reminder_changes_the_definition(data_dir, tmp_path):
    tables = annotate_again(data_dir, tmp_path, lambda text: text.str.replace("scry 2", "surveil 2"))
    assert set(tables["implied_effects.parquet"].filter(card_name="Old Pike")["action"]) >= {"surveil"}


def test_the_rows_have_the_learnt_words(data_dir):
    assert query(data_dir, "select keyword, amount from keywords where card_name = 'Tide Caller'") == [
        ("tidal", 2)
    ]
    assert query(data_dir, "select action, amount from effects where card_name = 'Dune Shaper'") == [
        ("sandbend", 3)
    ]
    assert query(data_dir, "select event from triggers where card_name = 'Lookout'") == [("sandbend",)]
    words = "select ability_word, flavor_word from abilities where card_name = 'Castaway' order by ability_id"
    assert query(data_dir, words) == [("far from home", None), (None, "Last Light")]


def test_they_imply_what_their_reminders_say(data_dir):
    implied = """
        select card_name, via, action, amount from all_effects
        where via is not null and action in ('draw', 'scry') order by all
    """
    assert query(data_dir, implied) == [
        ("Dune Shaper", "sandbend", "draw", 3),
        ("Hull Crab", "barnacled", "draw", 2),
        ("Hull Crab", "tidal", "scry", 1),
        ("Old Pike", "tidal", "scry", 1),
        ("Tide Caller", "tidal", "scry", 2),
    ]


def test_the_view_says_what_was_learnt_and_from_which_card(data_dir):
    assert query(data_dir, "select word, sort, card_name from learnt") == [
        ("drenched", "state", "Diver"),
        ("far from home", "ability word", "Castaway"),
        ("sandbend", "keyword action", "Dune Shaper"),
        ("tidal", "keyword ability", "Tide Caller"),
        ("barnacled", "keyword ability", "Hull Crab"),
        ("Kelp", "subtype", "Gardener"),
        ("Limpet", "subtype", "Limpet"),
    ]


def test_diff_and_the_dashboard_say_so_too(cli, data_dir):
    shown = cli("diff", "--data-dir", data_dir).stdout
    assert "Tide Caller learnt tidal (keyword ability)" in " ".join(shown.split())
    assert "Old Pike gained" in " ".join(shown.split())  # so the rows of the night before were not reused
    assert "far from home" in (data_dir / "report/index.html").read_text(encoding="utf-8")


def test_other_commands_read_lines_as_the_build_did(cli, data_dir, tmp_path):
    assert cli("parse", "Tidal 4", "--data-dir", data_dir).exit_code == 0
    assert cli("parse", "Tidal 4", "--data-dir", tmp_path).exit_code == 1
    assert cli("parse", "Barnacled 4", "--data-dir", data_dir).exit_code == 1
    assert cli("check", data_dir / "user/cards/mine.txt", "--data-dir", data_dir).exit_code == 0
    assert "Tidal" in cli("check", data_dir / "user/cards/mine.txt", "--data-dir", tmp_path).stdout
    assert "no line changed" in cli("diff", "--grammar", resources.GRAMMAR_DIR, "--data-dir", data_dir).stderr


def test_the_printed_lines_teach_the_grammar_for_good(cli, data_dir, tmp_path):
    shutil.copytree(resources.GRAMMAR_DIR, tmp_path / "grammar")
    printed = cli("learnt", "--lines", "--subtypes", "--data-dir", data_dir).stdout
    for group in printed.split("# grammar/")[1:]:
        file, _, lines = group.partition("\n")
        with (tmp_path / "grammar" / file).open("a", encoding="utf-8") as opened:
            opened.write(lines)
    grammar = load_grammar(tmp_path / "grammar")
    text = (
        "\n".join(each["text"] for each in OLD + NEW)
        + "\n{T}: Scry 1. Activate only if you sandbent this turn."
    )
    lines = understand_text(grammar, text, Context(is_spell=False))
    assert [line.reading.text for line in lines if not line.is_understood] == []
    assert json.loads(lines[1].meaning)["event"]["verb"] == "sandbend"
    assert "tidal: When this creature enters, scry <n>." in printed


def test_a_word_that_was_not_learnt_is_an_error(cli, data_dir):
    result = cli("learnt", "flying", "--data-dir", data_dir)
    assert (result.exit_code, "did not learn 'flying'" in result.stderr) == (1, True)
