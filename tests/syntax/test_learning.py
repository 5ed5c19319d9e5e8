"""What is learnt of invented keywords, without a build. tests/build/annotate/test_learning.py has builds."""

import json
from pathlib import Path

import jsonschema
import pytest

from cardlex.cards.checker import check_cards
from cardlex.cards.files import read_card_file
from cardlex.meaning.passes import understand_text
from cardlex.meaning.schema import from_json, json_schema
from cardlex.syntax.context import Context
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.learning import Face, Listing, learn
from cardlex.syntax.passages import read_text

ENTERS = "When this creature enters, "


def read_case(block):
    head, *rows = block.splitlines()
    texts = [row.replace("\\n", "\n").split(maxsplit=1) for row in rows]
    parts = (
        [text for label, text in texts if label == each] for each in ("lists", "uses", "serves", "fails")
    )
    return (*head.split(" = "), *parts)


BLOCKS = Path(__file__).with_name("learning_cases.txt").read_text(encoding="utf-8").split("\n\n")
CASES = list(map(read_case, BLOCKS[1:]))


def faces(texts, first=1):
    return [
        Face(f"id{n}", f"Card {n}", f"Card {n}", text, ["Creature"], [])
        for n, text in enumerate(texts, first)
    ]


def lessons(name, texts, others=(), **declared):
    listing = Listing(name, faces(texts), **declared)
    return learn(load_grammar(), [listing], lambda stems: faces(others, 100), Context())


def read(text, learnt):
    context = Context(is_spell=False, words=tuple(each.word for each in learnt))
    return understand_text(load_grammar(), text, context.narrowed(text))


@pytest.fixture(scope="module")
def validator():
    return jsonschema.Draft202012Validator(json_schema())


@pytest.mark.parametrize(
    ("name", "shape", "own", "others", "served", "refused"), CASES, ids=[c[0] for c in CASES]
)
def test_a_listed_word_is_learnt_from_its_use(name, shape, own, others, served, refused):
    learnt = lessons(name, own, others)
    assert [f"{each.sort}: {each.argument}" for each in learnt] == [shape]
    for text in [*own, *(each for each in others if each not in refused), *served]:
        lines = read(text, learnt)
        assert [line.reason for line in lines] == [None] * len(lines), text
        assert all(from_json(meaning) for line in lines for meaning in line.meanings)
    assert [text for text in refused if read(text, learnt)[0].reading.tree] == []


def test_every_alternative_for_learnt_words_has_a_case():
    used = set()
    for name, _, own, others, served, _ in CASES:
        context = Context(words=tuple(each.word for each in lessons(name, own, others)))
        readings = read_text(load_grammar(), "\n".join([*own, *served]), context)
        used |= {use.place for reading in readings for use in reading.uses}
    places = {each.place for rule in load_grammar().definitions.rules.values() for each in rule.alternatives}
    assert {each for each in places - used if each.file == "grammar/learnt.rules"} == set()


def test_a_learnt_verb_is_a_name_in_a_meaning_that_fits_the_schema(validator):
    text = ENTERS + "beachcomb."
    meaning = json.loads(read(text, lessons("Beachcomb", [text]))[0].meaning)
    validator.validate(meaning)
    assert meaning["effect"]["verb"] == "keyword_action"
    assert meaning["effect"]["roles"][0]["value"] == {"node": "named", "name": "beachcomb"}


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("Rising Swell", ["Rising Swell — {T}: Scry 1."] * 4),
        ("Riptide", ["Riptide — {T}: Riptide the blorp."]),
        ("Mill", ["{T}: Mill a card.", "{T}: Mill two cards.", "When this creature enters, mill."]),
        ("Protect", ["Protect — {T}: Scry 1.", "Crabs you control have protection from red."]),
        ("Crabwalk", ["Crabwalk"]),
        ("Crabcycling", ["Crabcycling {2}"]),
        ("Absent", ["Flying"]),
        ("Zorp", ["Zorp the blorp."]),
        ("(.* [x] \\", ["(.* [x] \\"]),
        ("", ["Flying"]),
    ],
)
def test_flavor_words_and_junk_teach_nothing(name, texts):
    assert lessons(name, texts) == []


def test_an_ability_word_may_have_a_number():
    texts = ["Submerge 4 — {T}: Scry 1.", "Submerge 8 — This creature has flying."]
    learnt = lessons("Submerge", texts)
    words = [read(text, learnt)[0].reading.tree.child("ability").get("ability_word") for text in texts]
    assert words == ["submerge 4", "submerge 8"]
    assert [each.sort for each in lessons("Looming", ["Looming 4 — {1}{U}"])] == ["keyword ability"]


def test_one_word_before_a_dash_is_an_ability_word_once_several_cards_have_it():
    [lesson] = lessons("Undertow", ["Undertow — {T}: Scry 1."] * 3)
    assert read("Undertow — {T}: Scry 2.", [lesson])[0].reading.tree.child("ability").get("ability_word")


def test_a_word_that_is_not_listed_is_not_learnt():
    assert not read("Tidal 2, sandy", lessons("Tidal", ["Tidal 1", "Tidal 2, sandy"]))[0].reading.tree


@pytest.mark.parametrize(
    ("wording", "reminder", "texts", "shape"),
    [
        (
            "Tidal [number]",
            "When this creature enters, scry [number].",
            ["Tidal {2}", "Tidal 2."],
            "ability: number",
        ),
        ("Tidal [number]", "Scry [number], then draw a card.", [ENTERS + "tidal 2."], "action: number"),
        ("Tidal [number]", "To tidal [number], scry [number].", [], "action: number"),
        ("Tidal", "Scry 1, then draw a card.", ["Tidal", ENTERS + "tidal."], "action: none"),
        ("Tidal target creature", "Tap it.", ["Whenever a Crab is tidaled, scry 1."], "action: object"),
        ("Tidal [cost]", "", [], "ability: cost"),
        ("Tidal {[number]}", "", [], "ability: cost"),
        ("Tidal [number]—[cost]", "", [], "ability: number and cost"),
        ("Tidal for [name]", "", ["Tidal for Crabs"], "ability: quality"),
    ],
)
def test_a_declaration_settles_the_argument(wording, reminder, texts, shape):
    [lesson] = lessons("Tidal", texts, wording=wording, reminder=reminder)
    assert f"{lesson.sort}: {lesson.argument}" == f"keyword {shape}"


def test_a_card_file_teaches_the_checker(tmp_path):
    lines = [
        *("Keyword: Moor—[cost] ([cost]: Tap it.)", "Keyword: Sea Song 2 (When it dies, scry 2.)", ""),
        *("Crab {U}", "Creature — Crab", "Moor-Pay 2 life.", "Sea Song 3", "Crabs have sea song 1."),
        *("Mooor {1}", "Moor 2", "1/1"),
    ]
    (tmp_path / "set.txt").write_text("\n".join(lines), encoding="utf-8")
    findings = check_cards(read_card_file(tmp_path / "set.txt"))
    assert [each.place.line for each in findings] == [9, 10]
    assert findings[0].message == '"Mooor" should be "Moor"'
