"""Each case of pairs.txt is asked both ways round, in SQL."""

import re
from pathlib import Path

import pytest

from cardlex.meaning.vocabulary import load_vocabulary
from cardlex.query.search import open_for_search
from cardlex.query.search.vocabulary import grammar_has
from cardlex.tables.rows.merits import add_merits
from cardlex.tables.rows.records import AbilityRow
from invented import card, made_up_id

TEXT = re.sub(r"(?m)^#.*\n", "", (Path(__file__).parent / "pairs.txt").read_text(encoding="utf-8"))
CASES = [block.splitlines() for block in TEXT.strip().split("\n\n")]


def invented(name, written):
    head, *lines = written.split(" | ")
    cost, type_line, power, toughness = re.fullmatch(r"(\{\S+ )?(.*?)(?: (\d+)/(\d+))?", head).groups()
    text = "\n".join(lines) or None
    return card(name, text, type_line, cost and cost.strip(), power=power, toughness=toughness)


@pytest.fixture(scope="module")
def relations(build_data_dir):
    cards = [invented(f"Card {no}a", case[0]) for no, case in enumerate(CASES)]
    cards += [invented(f"Card {no}b", case[2]) for no, case in enumerate(CASES)]
    cards += [card("Plain Grove", "{T}: Add {W}.\n{T}: Add {U}.", "Land", None)]
    ids = [made_up_id(each["name"]) for each in cards]
    with open_for_search(build_data_dir(cards)) as connection:

        def rows(macro, why="why"):
            found = connection.execute(f"select card_name, other_name, {why} from {macro}(?)", [ids])
            return {(name, other): reason for name, other, reason in found.fetchall()}

        return rows("better_than"), rows("worse_than"), rows("same_as", "''")


@pytest.mark.parametrize("no", range(len(CASES)), ids=[f"{a} {sign[:2]} {b}" for a, sign, b in CASES])
def test_pair(relations, no):
    better, _, same = relations
    first, second = f"Card {no}a", f"Card {no}b"
    sign, _, reason = CASES[no][1].partition(" ")
    assert ((second, first) in better, (first, second) in better) == (sign == ">", False)
    assert ((first, second) in same, (second, first) in same) == (sign == "=", sign == "=")
    assert reason in better.get((second, first), "")


def test_worse_is_better_the_other_way_round(relations):
    better, worse, same = relations
    assert {(other, name): why for (name, other), why in worse.items()} == better
    assert not better.keys() & (worse.keys() | same.keys())


def test_meaning_outside_the_model_is_unclear():
    rows = {"abilities": [AbilityRow(0, meaning='{"node":"odd"}')], "merits": []}
    add_merits(rows)
    assert [row.worth for row in rows["merits"]] == ["unclear"]


def test_every_word_with_a_worth_is_a_verb_or_keyword():
    vocabulary = load_vocabulary()
    verbs, keywords = (
        {word for entry in vocabulary[f"worth_of_{each}"].values() for word in entry.facts}
        for each in ("verbs", "keywords")
    )
    assert verbs - vocabulary["verbs"].keys() == set()
    with_rules_of_their_own = {"partner_with", "typecycling"}
    assert {word for word in keywords if not grammar_has("keyword_ability", word)} == with_rules_of_their_own
