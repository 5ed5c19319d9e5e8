"""`cardlex diff`. How changes are found is tested in tests/load/test_history.py."""

import json

import pytest

from invented import all_printings, card, card_set

MONDAY = [card("Dune Kite", "Flying"), card("Gone Gull", "Flying"), card("Plain Ox")]
TUESDAY = [card("Dune Kite", "Reach"), card("New Newt", "Haste"), card("Plain Ox")]


@pytest.fixture(scope="module")
def diff(cli, build_data_dir):
    """After three runs, of which the last differs only in its date and in popularity."""
    data_dir = build_data_dir(TUESDAY, build_data_dir(MONDAY))
    ranked = card_set("TST", [row | {"edhrecRank": 7} for row in TUESDAY])
    build_data_dir(all_printings(ranked, date="2026-01-02"), data_dir)
    return lambda *words: cli("diff", *words, "--format", "json", "--data-dir", data_dir)


def test_a_row_per_card_and_change(diff):
    result = diff("--run", 2)
    assert json.loads(result.stdout) == [
        {"card_name": "Dune Kite", "change": "reworded"},
        {"card_name": "New Newt", "change": "added"},
        {"card_name": "Gone Gull", "change": "removed"},
    ]
    assert "1 reworded, 1 added, 1 removed" in result.stderr


def test_one_change_with_its_text(diff):
    assert json.loads(diff("--run", 2, "--change", "reworded", "--text").stdout) == [
        {"card_name": "Dune Kite", "change": "reworded", "text_before": "Flying", "text_after": "Reach"}
    ]


@pytest.mark.parametrize(("words", "message"), [([], "no card changed"), (["--run", 1], "the first run")])
def test_nothing_to_show(diff, words, message):
    result = diff(*words)
    assert (result.exit_code, json.loads(result.stdout)) == (0, [])
    assert message in result.stderr


def test_a_run_that_never_was(diff):
    result = diff("--run", 9)
    assert (result.exit_code, result.stderr) == (1, "error: There is no run 9; the last is run 3.\n")
