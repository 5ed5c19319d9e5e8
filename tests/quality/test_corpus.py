"""The grammar on real cards. The floors stand a little under today's figures (docs/quality.md)."""

import json
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import msgspec
import pytest

from cardlex.meaning import from_json
from cardlex.syntax.context import type_line_context
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.reader import read_line


@pytest.fixture(scope="module")
def sql(corpus_data_dir):
    with duckdb.connect(corpus_data_dir / "cards.duckdb", read_only=True) as connection:
        yield lambda query, *values: connection.execute(query, values).fetchall()


def test_coverage(sql):
    share = """select avg((status = 'parsed')::int) from lines join cards using (card_id)
               where status != 'reminder'"""
    assert sql(f"{share} and is_tournament")[0][0] >= 0.997
    assert sql(share)[0][0] >= 0.975
    assert sql(f"{share} and card_id in (select card_id from printings where set_code = 'ZZZ')")[0][0] >= 0.98
    assert (
        sql("select card_name from lines where failure = 'limit' or (kind is null) != (status = 'reminder')")
        == []
    )


def test_whole_tournament_cards_parse_and_are_understood(sql):
    ((parsed, understood),) = sql("""
        select avg((card_id not in (select card_id from lines where status = 'failed'))::int),
            avg((card_id not in (select card_id from lines where not is_understood))::int)
        from cards where is_tournament
    """)
    assert parsed >= 0.995
    assert understood >= 0.993


def test_garbled_lines_fail_and_no_field_is_dropped(cli, corpus_data_dir):
    findings = json.loads(
        cli("audit", "--data-dir", corpus_data_dir, "--format", "json", "--lines", 1500).stdout
    )
    rates = {row["item"]: row["percent"] for row in findings if row["section"] == "still parsed"}
    assert rates.pop("a capitalised nonsense word put in") <= 1.1  # with room for so small a sample
    assert len(rates) == 3
    assert max(rates.values()) <= 0.3
    (rare,) = (
        row for row in findings if (row["section"], row["item"]) == ("used by one line", "alternatives")
    )
    assert rare["count"] <= rare["out_of"] / 10
    assert [row["count"] for row in findings if row["item"] == "for no listed reason"] == [0]


def test_lines_are_understood(sql):
    share = "select avg(is_understood::int) from lines join cards using (card_id) where is_tournament"
    assert sql(share)[0][0] >= 0.996
    unmatched = """select card_name from abilities join lines using (line_id, card_name)
                   where is_understood != (meaning is not null) and parent_id is null"""
    assert sql(unmatched) == []


def test_every_meaning_fits_the_model(sql):
    for (meaning,) in sql("select distinct meaning::varchar from abilities where meaning is not null"):
        assert json.loads(msgspec.json.encode(from_json(meaning))) == json.loads(meaning)


def test_every_action_and_event_is_in_the_data_dictionary(sql):
    listed = set(
        re.findall(r"`(\w+)`", (Path(__file__).parents[2] / "docs/data-dictionary.md").read_text("utf-8"))
    )
    understood = "join lines using (line_id) where is_understood"
    values = sql(f"select action from effects {understood} union select event from triggers {understood}")
    assert {value for (value,) in values} - listed == set()


def last_line_of(*command):
    return json.loads(subprocess.check_output([sys.executable, *command]).splitlines()[-1])


def test_zones_amounts_and_limits_agree_with_the_forge_labels(reference_dir, corpus_data_dir):
    labels = reference_dir / "labels/forge-meaning.jsonl"
    scores = last_line_of(reference_dir / "tools/score_meaning.py", corpus_data_dir / "cards.duckdb", labels)
    assert len(scores) == 6
    assert min(scores.values()) >= 0.98


def test_the_reference_cases_hold(reference_dir, corpus_data_dir):
    command = Path(sys.executable).with_name("cardlex")
    scores = last_line_of(
        reference_dir / "tools/check_cases.py", command, corpus_data_dir, reference_dir / "cases"
    )
    assert {family: cases - passed for family, (passed, cases) in scores.items() if passed < cases} == {}


def test_effects_agree_with_the_forge_labels(reference_dir, corpus_data_dir):
    scorer, labels = reference_dir / "tools/score_effects.py", reference_dir / "labels/forge-effects.jsonl"
    output = subprocess.check_output([sys.executable, scorer, corpus_data_dir / "cards.duckdb", labels])
    scores = json.loads(output)
    assert min(scores[name] for name in ("precision", "recall", "event", "amount")) >= 0.99


@pytest.mark.parametrize(
    ("rows", "included", "excluded"),
    [
        (
            "effects where action = 'draw' and trigger_event = 'enters'",
            ["Elvish Visionary"],
            ["Solemn Simulacrum"],
        ),
        (
            "costs where action = 'sacrifice' and kind = 'activated'",
            ["Viscera Seer"],
            ["Eaten Alive", "Desecration Demon"],
        ),
        (
            "keywords where keyword = 'flying' and relation = 'has'",
            ["Serra Angel"],
            ["Kitesail Corsair", "Jump", "Plummet"],
        ),
        ("keywords where keyword = 'flying' and relation = 'conditional'", ["Kitesail Corsair"], ["Jump"]),
        ("keywords where keyword = 'flying' and relation = 'grants'", ["Jump"], ["Plummet"]),
        ("effects where action = 'add_mana' and not is_granted", ["Gilded Lotus"], ["Paradise Mantle"]),
        (
            "objects where is_target and 'creature' in types and restriction is not null",
            ["Doom Blade", "Broken Wings"],
            ["Murder"],
        ),
    ],
)
def test_sql_gets_right_what_a_text_search_gets_wrong(sql, rows, included, excluded):
    names = {name for (name,) in sql(f"select card_name from {rows}")}
    assert names & {*included, *excluded} == set(included)


def test_the_wording_of_2013_parses(reference_dir):
    rows = [
        json.loads(row)
        for row in (reference_dir / "samples/wording-2013.jsonl").read_text("utf-8").splitlines()
    ]
    readings = [
        read_line(load_grammar(), row["text"], type_line_context(row["name"], row["text"], row["type"]))
        for row in rows
    ]
    assert len(rows) == 1678
    assert [reading.text for reading in readings if reading.status != "parsed"] == []


def test_every_keyword_of_the_comprehensive_rules_is_known(reference_dir):
    rules = next((reference_dir / "reference").glob("comprehensive-rules*.txt")).read_text("utf-8")
    titles = re.findall(r"^70[12]\.\d+\. (.{1,40})$", rules, re.MULTILINE)
    grammar = load_grammar()
    words = {
        word.lower() for title in titles for word in re.findall(r"[\w-]+", title.replace("(Infinity)", ""))
    }
    known = {word.lower() for word in grammar.parser.vocabulary} | {"landwalk"}
    assert len(titles) > 250
    assert words - known == set()
