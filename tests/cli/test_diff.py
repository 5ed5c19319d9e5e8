"""`cardlex diff`. How changes are found is tested in tests/build/load/test_history.py."""

import json
import shutil

import duckdb
import pytest

from invented import all_printings, card, card_set

MONDAY = [card("Dune Kite", "Flying"), card("Gone Gull", "Flying"), card("Wry Wren", "Flying")]
TUESDAY = [
    card("Dune Kite", "Reach"),
    card("New Newt", "Haste"),
    card("Wry Wren", "Flying\n{T}: Glorp."),
    card("Zany Jester", "Wear a fedora.", legalities={}),
]


@pytest.fixture(scope="module")
def data_dir(build_data_dir):
    """After three runs, of which the last differs only in its date and in popularity."""
    data_dir = build_data_dir(TUESDAY, build_data_dir(MONDAY))
    ranked = card_set("TST", [row | {"edhrecRank": 7} for row in TUESDAY])
    return build_data_dir(all_printings(ranked, date="2026-01-02"), data_dir)


@pytest.fixture
def diff(cli, data_dir):
    return lambda *words: cli("diff", *words, "--format", "json", "--data-dir", data_dir)


def test_a_row_per_card_and_change_with_new_failures_first(diff):
    result = diff("--run", 2)
    assert [tuple(row.values()) for row in json.loads(result.stdout)] == [
        ("Wry Wren", "reworded", "covered", "failing", True, True),
        ("Zany Jester", "added", None, "failing", True, False),
        ("Dune Kite", "reworded", "covered", "covered", False, True),
        ("New Newt", "added", None, "covered", False, True),
        ("Gone Gull", "removed", "covered", None, False, True),
    ]
    assert "2 newly failing, among 2 reworded, 2 added, 1 removed" in result.stderr


def test_the_table_marks_statuses(cli, data_dir):
    first = cli("diff", "--run", 2, "--data-dir", data_dir).stdout.splitlines()[2]
    assert first.split("  ")[-1] == "✓ covered → ✗ failing"


def test_new_failures_of_tournament_cards_with_their_text_and_stop(diff):
    [row] = json.loads(diff("--run", 2, "--newly-failing", "--scope", "tournament", "--text").stdout)
    assert (row["text_before"], row["text_after"]) == ("Flying", "Flying\n{T}: Glorp.")
    assert row["detail"] == "{T}: ▸Glorp."


def test_one_change(diff):
    assert [row["card_name"] for row in json.loads(diff("--run", 2, "--change", "removed").stdout)] == [
        "Gone Gull"
    ]


def test_a_history_from_before_there_were_statuses(cli, data_dir, tmp_path):
    shutil.copy(data_dir / "cards.duckdb", tmp_path)
    with duckdb.connect(tmp_path / "cards.duckdb") as connection:
        connection.execute(
            "create or replace table changes as "
            "select run_id, card_name, change, card_id, text_before, text_after from changes"
        )
    options = ("--run", 2, "--data-dir", tmp_path)
    assert len(json.loads(cli("diff", "--text", "--format", "json", *options).stdout)) == 5
    assert "older cardlex" in cli("diff", "--newly-failing", *options).stderr


@pytest.mark.parametrize(("words", "message"), [([], "no card changed"), (["--run", 1], "the first run")])
def test_nothing_to_show(diff, words, message):
    result = diff(*words)
    assert (result.exit_code, json.loads(result.stdout)) == (0, [])
    assert message in result.stderr


def test_a_run_that_never_was(diff):
    result = diff("--run", 9)
    assert (result.exit_code, result.stderr) == (1, "error: There is no run 9; the last is run 3.\n")
