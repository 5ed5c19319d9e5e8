"""`cardlex coverage` and `cardlex gaps`, and the views behind them."""

import json

import pytest

from coverage_sample import GLORP, SAMPLE
from invented import card


@pytest.fixture(scope="module")
def data_dir(build_data_dir):
    return build_data_dir(SAMPLE)


@pytest.fixture
def run(cli, data_dir):
    return lambda *words, **options: cli(*words, "--data-dir", data_dir, **options)


@pytest.fixture
def rows(run):
    def rows(columns, *words, **options):
        result = run(*words, "--format", "json", **options)
        assert result.exit_code == 0, result.stderr
        return [tuple(row[name] for name in columns.split()) for row in json.loads(result.stdout)]

    return rows


def test_lines_distinct_lines_and_cards_in_both_scopes(rows):
    assert rows("scope lines_parsed lines line_percent", "coverage") == [
        ("tournament", 6, 11, 54.54),
        ("all", 7, 13, 53.84),
    ]
    assert rows("distinct_parsed distinct_lines cards_covered cards", "coverage") == [
        (5, 9, 3, 6),
        (5, 10, 3, 7),
    ]


@pytest.mark.parametrize(
    ("by", "column", "expected"),
    [
        ("set", "set_code", [("OLD", 3, 6, 3), ("NEW", 6, 9, 5)]),  # the reprint counts in both
        ("format", "format", [("modern", 3, 4, 2), ("vintage", 6, 11, 6)]),  # without the banned card
        ("year", "year", [(2001, 3, 6, 3), (2020, 4, 7, 4)]),  # the reprint counts once
        ("length", "words", [("1-4", 6, 10, 7), ("5-9", 0, 2, 2), ("10-14", 1, 1, 1)]),
        ("run", "run_id", [(1, 7, 13, 7)]),
    ],
)
def test_breakdowns(rows, by, column, expected):
    assert rows(f"{column} lines_parsed lines cards", "coverage", "--by", by, "--scope", "all") == expected


def test_a_failed_line_counts_under_its_likeliest_kind(rows):
    assert rows("kind lines_parsed lines", "coverage", "--by", "kind", "--scope", "tournament") == [
        ("keyword", 3, 3),
        ("spell", 1, 3),
        ("activated", 1, 2),
        ("triggered", 1, 3),
    ]


def test_the_table_shows_each_percentage_with_its_fraction(run):
    assert run("coverage").stdout.splitlines()[2].split() == [
        *("tournament", "54.54%", "6/11", "55.55%", "5/9", "50.00%", "3/6")
    ]


def test_only_the_whole_is_100_percent(rows):
    query = "select coverage_percent(999999, 1000000) a, coverage_percent(7, 7) b, coverage_percent(0, 0) c"
    assert rows("a b c", "sql", query) == [(99.99, 100, None)]


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (["54.545"], 0),  # the exact fraction counts, not the figure shown
        (["54.546"], 1),
        (["54%"], 0),
        (["54", "--scope", "all"], 1),
        (["54", "--by", "kind"], 0),
        (["101"], 2),
        (["nan"], 2),
    ],
)
def test_fail_under(run, words, status):
    result = run("coverage", "--fail-under", *words)
    assert result.exit_code == status
    assert ("which is under" in result.stderr) == (status == 1)


def test_a_decklist(run, rows, tmp_path):
    deck = tmp_path / "deck.txt"
    deck.write_text(
        "Deck\n4 Dune Kite (OLD) 1\n2x bog glorper\n9 Plain Ox\n\nSideboard\n1 Dune Kite\n1 Dune Kyte\n"
    )
    assert rows("lines_parsed lines cards_covered cards", "coverage", "--names", deck) == [(3, 4, 1, 2)]
    assert rows("card_name is_covered", "coverage", "--names", deck, "--by", "card") == [
        ("Bog Glorper", False),
        ("Dune Kite", True),
    ]
    assert rows("gap lines", "gaps", "--names", deck) == [("glorp", 1)]
    result = run("coverage", "--names", deck)
    assert "When this creature enters, ▸glorp a card." in result.stdout
    assert "line 8: no card is called 'Dune Kyte'. Did you mean 'Dune Kite'?" in result.stderr
    assert "1 without rules text, 1 unknown" in result.stderr


@pytest.mark.parametrize(
    ("names", "status", "message"),
    [
        ("aether seance", 0, ""),
        ("aether seance\nNo Such Card", 1, "cannot pass"),
        ("Plain Ox", 1, "no lines to measure"),
        ("", 1, "names no card"),
    ],
)
def test_a_list_passes_only_if_all_of_it_was_measured(run, names, status, message):
    result = run("coverage", "--names", "-", "--fail-under", "100", input=names)
    assert result.exit_code == status
    assert message in result.stderr


def test_gaps_are_ranked_by_the_cards_that_they_alone_block(rows):
    assert rows("gap failure lines cards_blocked cards_unlocked", "gaps", "--scope", "tournament") == [
        ("glorp", "unknown_word", 4, 3, 2),
        ("target ▸ target", "unknown_construction", 1, 1, 0),
    ]
    assert rows("cards_unlocked", "gaps") == [(2,), (1,), (0,)]


def test_examples_are_distinct_lines_with_the_stop_marked(run, rows):
    [(examples,)] = rows("examples", "gaps", "--limit", "1")
    assert [(each["card_name"], each["text"], each["stop_offset"]) for each in examples] == [
        ("Muddled Rite", "Glorp a card.", 0),
        ("Twice Glorper", "{2}: Glorp twice.", 5),
        ("Bog Glorper", GLORP, 27),
    ]
    assert "Muddled Rite: ▸Glorp a card.\n" in run("gaps").stdout
    assert "▸Glorp a card. | Twice Glorper: {2}: ▸Glorp twice." in run("gaps", "--format", "csv").stdout


def test_gaps_of_one_cause_and_a_cut_list(run, rows):
    assert rows("gap", "gaps", "--failure", "unknown_construction") == [("target ▸ target",)]
    assert "first 1 of 3 gaps" in run("gaps", "--limit", "1").stderr


def test_data_with_no_tournament_card_and_no_gap(cli, build_data_dir):
    data_dir = build_data_dir([card("Home Brew", "Flying", legalities={})])
    assert cli("coverage", "--fail-under", "100", "--data-dir", data_dir).exit_code == 0
    assert json.loads(cli("gaps", "--format", "json", "--data-dir", data_dir).stdout) == []


def test_custom_cards_are_outside_coverage_and_gaps(cli, build_data_dir, tmp_path):
    (tmp_path / "user/cards").mkdir(parents=True)
    (tmp_path / "user/cards/mine.txt").write_text("My Brew {1}\nSorcery\nGlorp a card.\n")
    build_data_dir([card("Dune Kite", "Flying")], tmp_path)
    options = ("--format", "json", "--data-dir", tmp_path)
    assert [row["lines"] for row in json.loads(cli("coverage", *options).stdout)] == [1, 1]
    assert json.loads(cli("gaps", *options).stdout) == []
    assert "glorp" in cli("sql", "select gap from lines", *options).stdout
    assert "1 custom" in cli("coverage", "--names", "-", *options, input="My Brew\nDune Kite").stderr
