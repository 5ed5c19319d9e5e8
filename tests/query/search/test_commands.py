import csv
import io
import json
import subprocess
import sys

import duckdb
import pytest

from cardlex.cli import searching
from cardlex.query.search import output


@pytest.fixture
def run(cli, data_dir):
    return lambda *words: cli(*words, "--data-dir", data_dir)


def test_table_has_a_count(run):
    lines = run("search", "t:elf").stdout.splitlines()
    assert lines[0].split() == ["name", "mana_cost", "type_line", "stats"]
    assert lines[2].startswith("Elves of the Weir  {1}{G}")
    assert lines[-1] == "2 cards"


def test_only_a_table_is_cut_short(run, monkeypatch):
    monkeypatch.setattr(searching, "TABLE_ROWS", 1)
    assert "2 cards; showing the first 1" in run("search", "t:elf").stdout
    assert "Mossgate" not in run("search", "t:elf").stdout
    assert "Mossgate" in run("search", "t:elf", "--limit", 0).stdout
    assert len(json.loads(run("search", "t:elf", "--format", "json").stdout)) == 2


def test_picked_columns_gain_the_name_in_data_formats(run):
    assert run("search", "t:goat .cmc,pow").stdout.split()[:3] == ["cmc", "pow", "───"]
    rows = json.loads(run("search", "t:goat .cmc,pow", "--format", "json").stdout)
    assert rows == [{"cmc": 2, "pow": "2", "name": "Goat Shaman"}]


def test_every_column_and_order_works(run):
    query = f"!ebb .{','.join(output.COLUMNS)} " + " ".join(f"order:{name}" for name in output.ORDERS)
    [row] = json.loads(run("search", query, "--format", "json").stdout)
    assert list(row) == list(output.COLUMNS)
    assert (row["faces"], row["cost"], row["ci"]) == (["Ebb", "Blaze Up"], "{1}{U} // {1}{R}", ["U", "R"])


@pytest.mark.parametrize(
    ("output", "expected"), [("table", "0 cards\n"), ("json", "[]\n"), ("csv", "name\n")]
)
def test_no_match_is_no_error(run, output, expected):
    result = run("search", "t:nothing .name", "--format", output)
    assert (result.exit_code, result.stdout, result.stderr) == (0, expected, "")


def test_unknown_set_matches_nothing_and_gets_a_note(run):
    result = run("search", "$$an")
    assert (result.exit_code, result.stdout) == (0, "0 cards\n")
    assert result.stderr.endswith("Did you mean arn?\n  $$an\n    ^^\n")


def test_broken_query_fails_on_stderr(run):
    result = run("search", "kw:flyng")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.endswith("\n  kw:flyng\n     ^^^^^\n")


def test_query_may_start_with_a_dash_or_come_in_words(run):
    assert run("search", "-t:druid t:elf").stdout == run("search", "t:elf", "-t:druid").stdout
    assert run("search", "-t:druid t:elf").stdout.endswith("1 card\n")


@pytest.mark.parametrize("words", [(), ("t:elf", "--fromat", "json"), ("t:elf", "o:draw a card")])
def test_wrong_usage(run, words):
    assert run("search", *words).exit_code == 2


def test_where_needs_no_query(run):
    assert run("search", "--where", "loyalty = 3").stdout.endswith("1 card\n")


def test_explained_sql_runs_in_a_bare_connection(run, data_dir):
    sql = run(
        "search", 'lim-vor\'s o:"~ deals" date<2000 .name', "--where", "mana_value = 1", "--explain"
    ).stdout
    with duckdb.connect((data_dir / "cards.duckdb").resolve(), read_only=True) as connection:
        assert connection.execute(sql).fetchall() == [("Lîm-Vor's Spark",)]


def test_failed_lines_are_mentioned_and_listed(run):
    assert "may hide a match on 1 more card" in run("search", "does:draw").stdout
    as_json = run("search", "does:draw", "--format", "json")
    assert len(json.loads(as_json.stdout)) == 3
    assert "may hide a match" in as_json.stderr
    assert "may rule out 1 of these" in run("search", "-does:draw").stdout
    assert "Murk Shape frobnicates" in run("search", "does:draw", "--unread").stdout


def test_card_text_stays_text(run):
    assert "=Odd [bold]Choice\\x1b[31m" in run("search", "odd").stdout
    [row] = csv.DictReader(io.StringIO(run("search", "odd", "--format", "csv").stdout))
    assert row["name"].startswith("'=Odd")


def test_saved_searches_are_listed_and_run_by_name(run):
    listed = {row["name"]: row["description"] for row in json.loads(run("saved", "--format", "json").stdout)}
    assert len(listed) >= 15
    assert all(listed.values())
    assert "dfc" not in listed
    assert all(term in run("saved", "--all").stdout for term in ("is:dfc", "list:bounce"))
    assert run("saved", "Spot Removal").stdout == run("search", "is:spot_removal").stdout
    assert "Did you mean sweeper?" in run("saved", "sweper").stderr


def test_missing_and_old_databases_are_explained(cli, tmp_path):
    assert "no database" in cli("search", "t:elf", "--data-dir", tmp_path).stderr
    duckdb.connect(tmp_path / "cards.duckdb").close()
    assert "cardlex load" in cli("search", "t:elf", "--data-dir", tmp_path).stderr


def test_search_imports_nothing_slow(data_dir):
    command = [sys.executable, "-X", "importtime", "-m", "cardlex", "search", "does:draw year<2000 !x|%u"]
    result = subprocess.run([*command, "--data-dir", data_dir], capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "duckdb" in imported
    assert not imported & {"polars", "pyarrow", "pandas", "numpy", "rich", "rapidfuzz", "cardlex.engine"}
