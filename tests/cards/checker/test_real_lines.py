"""The checker's figures in docs/quality.md, on every fourth tournament card. Run with -s to see them."""

import json
import random
import re
from collections import Counter

import pytest

from cardlex.cards.checker.findings import judge_face
from cardlex.cards.checker.lines import judge
from cardlex.cards.files.contexts import context_of, invented_subtypes
from cardlex.cards.files.real_cards import read_database
from cardlex.common.database import open_database
from cardlex.syntax.context import Context, type_line_context

SLIPS = {
    "gains +1/+1": (r"\bgets (?=[+-]\d)", "gains "),
    "draw 2 cards": (r"(?<=[Dd]raw )two\b", "2"),
    "no card": (r"(?<=target creature) card(?= from)", ""),
    "comes into play": (r"\benters(?=,| tapped)", "comes into play"),
    "misspelt keyword": (r"(?<=\b[Vv]igil)a(?=nce)|(?<=\b[Tt]ramp)l(?=e)|(?<=\b[Ff]l)y(?=ing)", "i"),
    "no full stop": (r"(?<=\w)\.$", ""),
}


@pytest.fixture(scope="module")
def judged(corpus_data_dir):
    with open_database(corpus_data_dir) as connection:
        ids = connection.execute("select card_id from cards where is_tournament order by name").fetchall()
        cards = read_database(connection, [card_id for (card_id,) in ids[::4]]).cards
    learnt = Context(subtypes=tuple(invented_subtypes(cards)))
    faces = [face for card in cards for face in card.faces]
    return [(face, line.text, judgement) for face in faces for line, judgement in judge_face(face, learnt)]


def test_few_real_lines_are_called_mistakes(judged):
    lines = [each for each in judged if each[2].reading.status != "reminder"]
    called = [(face, text, j) for face, text, j in lines if j.repairs or j.retired]
    for face, text, judgement in called:
        print(
            face.name, [repair.message for repair in judgement.repairs] or judgement.retired, text, sep=" | "
        )
    beyond = sum(bool(judgement.stop) for _, _, judgement in lines)
    print(f"{len(called)} of {len(lines):,} lines are called mistakes; {beyond:,} are beyond the grammar")
    assert len(called) / len(lines) < 0.002


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_put_into_real_lines_is_repaired(judged, slip):
    pattern, written = SLIPS[slip]
    fine = [(face, text) for face, text, j in judged if j.reading.tree and not j.repairs and "(" not in text]
    lines = [(face, text) for face, text in fine if re.search(pattern, text) and " | " not in text]
    sample = random.Random(0).sample(lines, min(len(lines), 300))
    slipped = [
        (text, judge(re.sub(pattern, written, text, count=1), context_of(face))) for face, text in sample
    ]
    missed = [judgement.reading.text for text, judgement in slipped if judgement.repaired != text]
    print(f"\n{slip}: {len(sample) - len(missed)} of {len(sample)} restored exactly", *missed[:3], sep="\n  ")
    assert len(missed) / len(sample) < 0.1


def test_the_wording_of_2013_is_fine_or_repaired(reference_dir):
    verdicts = Counter()
    for row in map(
        json.loads, (reference_dir / "samples/wording-2013.jsonl").read_text("utf-8").splitlines()
    ):
        j = judge(row["text"], type_line_context(row["name"], row["text"], row["type"]))
        verdict = "beyond" if j.stop else "no repair" if j.retired else "repaired" if j.repairs else "fine"
        verdicts[verdict] += 1
        if j.stop or j.retired or not all(repair.is_retired for repair in j.repairs):
            print(verdict, [repair.message for repair in j.repairs], row["text"], sep=" | ")
    print(dict(verdicts))
    assert verdicts["beyond"] + verdicts["no repair"] < 0.05 * verdicts.total()
