"""The second tier, understood: in `coverage`, `gaps`, `diff` and the dashboard."""

import json
import shutil

import duckdb
import pytest
from playwright.sync_api import expect

from invented import card

DANGLING = "Tap that creature."  # it parses, but there is no creature to refer to
CARDS = [
    card("Dune Kite", "Flying\n{T}: Draw a card."),
    card("Lost Finger", f"Draw two cards.\n{{1}}: {DANGLING}", "Sorcery"),
    card("Worse Finger", f"{DANGLING}\nGlorp.", "Sorcery"),
    card("Joke Finger", DANGLING, "Sorcery", legalities={}),
]
# How an earlier build differed: each is a query for a table's Parquet file.
WITHOUT_MEANINGS = {
    "lines": "select * exclude (is_understood, meaning_problem) from old",
    "abilities": "select * exclude (meaning) from old",
    "runs": "select columns(lambda name: name not like '%understood') from old",
}
OTHER_MEANINGS = {
    "lines": """
        select * replace (card_name = 'Joke Finger' or (is_understood and text != 'Flying') as is_understood)
        from old
    """,
    "abilities": "select * replace (replace(meaning, '2', '3') as meaning) from old",
}


@pytest.fixture(scope="module")
def data_dir(build_data_dir):
    return build_data_dir(CARDS)


@pytest.fixture
def rows(cli, data_dir):
    def rows(columns, *words, folder=data_dir):
        result = cli(*words, "--format", "json", "--data-dir", folder)
        return [tuple(row[name] for name in columns.split()) for row in json.loads(result.stdout)]

    return rows


@pytest.fixture
def refreshed_after(build_data_dir, data_dir, tmp_path):
    def refreshed_after(earlier_tables):
        folder = shutil.copytree(data_dir, tmp_path / "data")
        for name, query in earlier_tables.items():
            old = data_dir / f"parquet/{name}.parquet"
            # The store's copy too, or the refresh would put the published one right again.
            for file in [folder / "parquet" / old.name, *folder.glob(f"store/*/{old.name}")]:
                duckdb.execute(f"copy (with old as (from '{old}') {query}) to '{file}'")
        return build_data_dir([*CARDS, card("New Ox")], folder)

    return refreshed_after


def test_both_tiers_are_counted(rows):
    columns = (
        "scope lines lines_parsed lines_understood line_understood_percent cards_covered cards_understood"
    )
    expected = [("tournament", 6, 5, 3, 50, 2, 1), ("all", 7, 6, 3, 42.85, 3, 1)]
    assert rows(columns, "coverage") == rows(columns, "coverage", "--by", "run") == expected
    assert rows("distinct_lines distinct_understood", "coverage", "--by", "set") == [(6, 3), (6, 3)]
    assert rows("card_name is_understood", "coverage", "--by", "card")[1:3] == [
        ("Dune Kite", True),
        ("Joke Finger", False),
    ]


def test_the_table_shows_both_tiers_and_a_list_its_lines(cli, data_dir):
    shown = cli("coverage", "--names", "-", "--data-dir", data_dir, input="Lost Finger").stdout
    parsed, understood, lines = (table.splitlines()[2].split() for table in shown.split("\n\n"))
    assert (parsed[:3], understood[:3]) == (["all", "100.00%", "2/2"], ["all", "50.00%", "1/2"])
    assert DANGLING in " ".join(lines)


def test_fail_under_tests_parsed_lines_unless_told(cli, data_dir):
    words = ("coverage", "--fail-under", "60", "--data-dir", data_dir)
    assert cli(*words).exit_code == 0
    assert "50.00% (3 of 6 lines understood" in cli(*words, "--tier", "understood").stderr


def test_gaps_are_grouped_by_problem_and_a_failed_line_keeps_a_card_locked(cli, rows, data_dir):
    columns, words = "lines cards_blocked cards_unlocked", ("gaps", "--tier", "understood")
    assert rows(columns, *words) == [(3, 3, 2)]
    assert rows(columns, *words, "--scope", "tournament") == [(2, 2, 1)]
    assert rows("gap", "gaps") == [("glorp",)]
    [(problem,)] = rows("meaning_problem", *words)
    shown = cli("gaps", "--data-dir", data_dir).stdout
    assert "glorp" in shown
    assert problem in shown


def test_the_dashboard_leads_from_a_problem_to_its_cards(visit, rows, data_dir):
    [(problem,)] = rows("meaning_problem", "gaps", "--tier", "understood")
    page = visit(data_dir)
    page.get_by_role("link", name="All problems").click()
    expect(page.locator("#page h1")).to_have_text("Gaps")
    page.get_by_role("link", name=problem).click()
    expect(page.locator(".entries h2")).to_have_text(["Lost Finger", "Worse Finger"])
    page.get_by_role("link", name="Lost Finger").click()
    expect(page.locator(".said")).to_contain_text(["✓ understood", f"not understood{problem}"])


def test_a_changed_meaning_is_reported_though_the_tree_is_the_same(refreshed_after, rows, visit):
    folder = refreshed_after(OTHER_MEANINGS)
    changes = rows("card_name change detail", "diff", "--text", "--change", "meaning_changed", folder=folder)
    assert [row[:2] for row in changes] == [
        (name, "meaning_changed") for name in ("Dune Kite", "Joke Finger", "Lost Finger")
    ]
    gained, lost, changed = (detail for _, _, detail in changes)
    assert (gained, lost.startswith("not understood: ")) == ("now understood", True)
    assert {line[0] for line in changed.splitlines()} >= {"-", "+"}
    page = visit(folder, "changes")
    expect(page.locator(".why .badge")).to_have_text(["now understood", "not understood"])
    expect(page.locator(".difference :is(del, ins)")).to_contain_text(["3", "2"])


def test_the_first_build_with_meanings_changes_nothing_and_keeps_the_history(
    refreshed_after, rows, visit, cli
):
    folder = refreshed_after(WITHOUT_MEANINGS)
    assert rows("change", "diff", folder=folder) == [("added",)]
    by_run = ("coverage", "--by", "run", "--scope", "all")
    assert rows("lines_parsed lines_understood", *by_run, folder=folder) == [(6, None), (6, 3)]
    assert "42.85% 3/7" in cli(*by_run, "--data-dir", folder).stdout
    page = visit(folder)
    expect(page.locator(".series.lines circle")).to_have_count(2)
    expect(page.locator(".series.understood circle")).to_have_count(1)
