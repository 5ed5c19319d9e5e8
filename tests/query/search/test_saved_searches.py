"""On invented cards. The real ones that docs/search.md names are checked in test_doc_examples.py."""

import re
from pathlib import Path

import pytest

from cardlex.query.search import open_for_search
from invented import card

TEXT = Path(__file__).with_name("saved_searches.txt").read_text(encoding="utf-8")
CASES = [
    (search, *case)
    for search, block in re.findall(r"^\[(\w+)\]\n((?:.+\n)+)", TEXT, re.MULTILINE)
    for case in re.findall(r"^([+-]) (\w+): (.*)", block, re.MULTILINE)
]


@pytest.fixture(scope="module")
def cases(build_data_dir):
    cards = [
        card(f"Case {number}", text.replace("\\n", "\n"), type_line.replace("Creature", "Creature — Eel"))
        for number, (_, _, type_line, text) in enumerate(CASES)
    ]
    with open_for_search(build_data_dir(cards)) as connection:
        yield connection


@pytest.mark.parametrize("number", range(len(CASES)), ids=[" ".join(case) for case in CASES])
def test_case(cases, names, number):
    search, sign, _, _ = CASES[number]
    assert bool(names(cases, f'!"Case {number}" is:{search}')) == (sign == "+")


def test_every_case_parses_and_every_search_has_cases(cases):
    assert cases.execute("select text from lines where status = 'failed'").fetchall() == []
    saved = cases.execute("select name from predicates where is_saved_search").fetchall()
    assert {(name, sign) for (name,) in saved for sign in "+-"} == {case[:2] for case in CASES}
