"""Saved searches, functions and cycles of lands. test_doc_examples.py checks them on real cards."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cardlex.query.search import open_for_search
from cardlex.query.search.completion import query_completions
from invented import card


def read_cases(file, key):
    text = Path(__file__).with_name(file).read_text(encoding="utf-8")
    return [
        (f"{key}:{name}", *case)
        for name, block in re.findall(r"^\[([\w-]+)\]\n((?:.+\n)+)", text, re.MULTILINE)
        for case in re.findall(r"^([+-]) ([^:]+): (.*)", block, re.MULTILINE)
    ]


CASES = [
    *read_cases("saved_searches.txt", "is"),
    *read_cases("functions.txt", "function"),
    *read_cases("land_cycles.txt", "is"),
]


@pytest.fixture(scope="module")
def cases(build_data_dir):
    cards = [
        card(f"Case {number}", text.replace("\\n", "\n"), type_line.replace("Creature", "Creature — Eel"))
        for number, (_, _, type_line, text) in enumerate(CASES)
    ]
    with open_for_search(build_data_dir(cards)) as connection:
        yield connection


@pytest.mark.parametrize("term", dict.fromkeys(case[0] for case in CASES))
def test_finds_its_cases_and_no_near_miss(cases, names, term):
    found = names(cases, term)
    mine = {f"Case {number}": case for number, case in enumerate(CASES) if case[0] == term}
    assert [case for name, case in mine.items() if (name in found) != (case[1] == "+")] == []


def test_every_case_parses_and_every_search_has_cases(cases):
    assert cases.execute("select text from lines where status = 'failed'").fetchall() == []
    terms = cases.execute(
        "select 'is:' || name from predicates where is_saved_search "
        "union all select 'function:' || function from functions"
    ).fetchall()
    assert {(term, sign) for (term,) in terms for sign in "+-"} <= {case[:2] for case in CASES}


@pytest.mark.parametrize(
    ("query", "same"),
    [
        ("otag:Combat_Trick", "function:combat-trick"),
        ("oracletag:boardwipe", "function:sweeper"),
        ("is:karoo", "is:bounceland"),
        ("is:fetchlands", "is:fetchland"),
    ],
)
def test_other_spellings(cases, names, query, same):
    assert names(cases, query) == names(cases, same) != []


def test_a_function_belongs_to_the_ability_that_brings_it(cases, names):
    def texts(query):
        found = names(cases, query)
        return {case[3] for number, case in enumerate(CASES) if f"Case {number}" in found}

    assert texts("ability(kind:keyword function:draw)") >= {"Cycling {9}"}
    assert texts("ability(trigger:enters function:draw)") == {"When ~ enters, draw a card."}


def test_an_unknown_function_is_refused_with_the_nearest(cli, data_dir):
    result = cli("search", "function:remvoal", "--data-dir", data_dir)
    assert result.exit_code == 1
    assert "There is no function 'remvoal'. Did you mean removal?" in result.stderr


def test_functions_complete(connection):
    assert query_completions(connection, "c:g otag:co") == [
        f"c:g otag:{name}" for name in ("combat-trick", "cost-reducer", "counterspell")
    ]


def test_on_the_corpus_cycles_are_whole(corpus):
    sizes = dict(corpus.execute("select cycle, count(*) from land_cycles group by cycle").fetchall())
    tens = "bondland checkland dual fastland fetchland painland pathway scryland shadowland shockland "
    tens += "slowland tangoland triland triome"
    expected = dict.fromkeys(tens.split(), 10) | {"bounceland": 17, "canopyland": 6}
    assert {cycle: sizes[cycle] for cycle in expected} == expected


def test_on_the_corpus_functions_agree_with_the_community(reference_dir, corpus_data_dir):
    scorer, labels = reference_dir / "tools/score_functions.py", reference_dir / "labels/functions.jsonl"
    command = [sys.executable, scorer, Path(sys.executable).with_name("cardlex"), corpus_data_dir, labels]
    scores = json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
    assert min(scores.pop("mean")) >= 0.94
    assert {name: pair for name, pair in scores.items() if min(pair) < 0.82} == {}
