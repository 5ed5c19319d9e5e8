import json
from typing import get_args

import jsonschema
import msgspec
import pytest

import cardlex
from cardlex import meaning
from cardlex.meaning import model
from cardlex.meaning.vocabulary import load_vocabulary
from cardlex.syntax.grammar import load_grammar
from grammar_cases import FILES, read_cases

DRAW = '{"node":"spell","effect":{"node":"do","verb":"draw","subject":{"node":"you"},"amount":1}}'


@pytest.fixture(scope="module")
def validator(cli):
    schema = json.loads(cli("schema").stdout)
    assert schema["version"] == meaning.VERSION
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def test_a_meaning_reads_into_the_public_classes():
    (text,) = cardlex.parse_text("When ~ dies, draw two cards.", type_line="Creature")["meaning"]
    ability = cardlex.meaning.from_json(text)
    assert isinstance(ability, meaning.Triggered)
    assert (ability.event.subject, ability.effect.verb, ability.effect.amount) == (meaning.This(), "draw", 2)


def test_the_meanings_of_the_grammars_cases_fit_the_classes():
    wordings = [case.wordings[0] for file in FILES for case in read_cases(file) if case.wordings]
    found = [text for each in wordings for text in cardlex.parse_text(each)["meaning"] if text]
    assert len(found) > len(wordings) / 2
    for text in found:
        for each in json.loads(text) if text[0] == "[" else [json.loads(text)]:
            assert json.loads(msgspec.json.encode(meaning.from_json(json.dumps(each)))) == each


@pytest.mark.parametrize(
    "text",
    [
        DRAW.replace('"draw"', '"juggle"'),
        DRAW.replace('"amount"', '"text"'),
        DRAW.replace('"you"', '"unlowered"'),
        DRAW.replace("1}", '"one card"}'),
    ],
)
def test_the_vocabulary_is_closed(validator, text):
    assert validator.is_valid(json.loads(DRAW))
    assert not validator.is_valid(json.loads(text))
    with pytest.raises(cardlex.CardlexError, match="not a meaning"):
        meaning.from_json(text)


def test_a_ref_must_have_something_to_stand_for():
    with pytest.raises(cardlex.CardlexError, match="has the id 3"):
        meaning.from_json(DRAW.replace('{"node":"you"}', '{"node":"ref","id":3}'))


def test_the_model_is_small_and_all_of_it_is_public():
    assert len(model.CLASSES) < 100
    assert {each.__name__ for each in (*model.CLASSES, *get_args(model.Ability))} <= set(meaning.__all__)


@pytest.mark.parametrize(
    ("section", "lists"),
    [
        ("verbs", "plain_action number_action object_action permanent_action permanent_object_action"),
        ("states", "state"),
        ("steps", "step_name"),
        ("properties", "statistic characteristic"),
        ("nouns", "general_noun other_noun player_noun"),
        ("card_types", "card_type"),
        ("references", "done_to"),
    ],
)
def test_the_lexicons_words_are_declared(section, lists):
    lexicon = load_grammar().definitions.word_lists
    words = {str(value) for name in lists.split() for value in lexicon[name].entries.values()}
    assert words - load_vocabulary()[section].keys() == set()


def test_parse_prints_the_meaning_or_the_place_of_the_problem(cli):
    result = cli("parse", "--meaning", "--type", "Instant", "Tap target Crab.")
    assert (result.exit_code, "verb: tap" in result.stdout) == (0, True)
    result = cli("parse", "--meaning", "--type", "Instant", "Tap that Crab.")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[1:] == [
        "    ^^^^^^^^^",
        'not understood: "that Crab" refers to nothing',
    ]
    (row,) = json.loads(cli("parse", "--meaning", "--format", "json", "Tap target Crab.").stdout)
    assert row["meaning"]["effect"]["verb"] == "tap"
