"""Floors for the comparisons on real cards, and the examples of docs/comparing.md."""

import json
import re
from pathlib import Path

import pytest

from cardlex.query.search import Search, open_for_search

PAGE = (Path(__file__).parents[3] / "docs" / "comparing.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\| `(\w+:.*?)` \| ([^|`]+) \| ([^|`]+) \|$", PAGE, re.MULTILINE)
AT_A_TIME = 450  # pairs; each batch compares all its better cards with all its worse ones


@pytest.fixture(scope="module")
def corpus(corpus_data_dir):
    with open_for_search(corpus_data_dir) as connection:
        yield connection


def found(corpus, query):
    return [row[0] for row in Search(corpus, query).matches().rows]


@pytest.mark.parametrize(("query", "wanted", "unwanted"), EXAMPLES)
def test_example_finds(corpus, query, wanted, unwanted):
    names = set(found(corpus, query))
    assert (set(wanted.split("; ")) - names, set(unwanted.split("; ")) & names) == (set(), set())


def test_sql_example_runs(corpus):
    rows = corpus.execute(re.search(r"```sql\n(.*?)```", PAGE, re.DOTALL)[1]).fetchall()
    assert ("Shock", "Lightning Bolt", "deals 3 damage, not 2") in rows


def test_the_nearest_come_first(corpus):
    assert {"Damnation", "Day of Judgment"} <= set(found(corpus, 'like:"Wrath of God"')[:3])


def test_finds_the_curators_pairs_the_right_way_round(corpus, reference_dir):
    ids = dict(corpus.execute("select name, card_id from cards order by is_tournament").fetchall())
    lines = (reference_dir / "labels" / "strictly-better.jsonl").read_text(encoding="utf-8").splitlines()
    pairs = [(ids[each["better"]], ids[each["worse"]]) for each in map(json.loads, lines)]
    query = "select better_id, worse_id from strictly_better(?, ?)"
    right = wrong = 0
    for first in range(0, len(pairs), AT_A_TIME):
        batch = pairs[first : first + AT_A_TIME]
        better, worse = map(list, zip(*batch, strict=True))
        right += len(set(corpus.execute(query, [better, worse]).fetchall()) & set(batch))
        wrong += len({row[::-1] for row in corpus.execute(query, [worse, better]).fetchall()} & set(batch))
    assert right / len(pairs) >= 0.66
    assert wrong / len(pairs) <= 0.002
