import json
import shutil

import msgspec
import pytest

import cardlex
from cardlex import meaning as m
from cardlex.common import resources
from cardlex.meaning.passes import understand_text
from cardlex.meaning.writing.naming import Naming
from cardlex.meaning.writing.wordings import Phraser
from cardlex.meaning.writing.writer import write
from cardlex.syntax.context import Context
from cardlex.syntax.grammar import load_grammar


def meaning_of(text, **card):
    return cardlex.parse_text(text, **card)["meaning"][-1]


def written(meaning, **card):
    (row,) = cardlex.write_text(meaning, **card).rows(named=True)
    return row["text"] or row["reason"]


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ({}, "When ~ enters, scry 4."),
        ({"name": "Reef Warden"}, "When Reef Warden enters, scry 4."),
        (
            {"name": "Reef Warden", "type_line": "Artifact Creature — Crab"},
            "When this creature enters, scry 4.",
        ),
        ({"name": "Mira", "type_line": "Legendary Creature — Crab"}, "When Mira enters, scry 4."),
        ({"type_line": "artifact - vehicle"}, "When this Vehicle enters, scry 4."),
    ],
)
def test_what_the_card_is_called(card, text):
    assert written(meaning_of("When this creature enters, scry 4."), **card) == text


@pytest.mark.parametrize(
    ("said", "today"),
    [
        ("Remove target Crab from the game.", "Exile target Crab."),
        (
            "Until end of turn, target Crab gains flying and gets +1/+6.",
            "Target Crab gets +1/+6 and gains flying until end of turn.",
        ),
        ("Destroy target enchantment or artifact.", "Destroy target artifact or enchantment."),
        ("Add {W}{G}.", "Add {G}{W}."),
        ("Destroy target Crab [with flying].", "Destroy target Crab [with flying]."),
    ],
)
def test_one_wording_for_each_meaning(said, today):
    assert written(meaning_of(said, type_line="Sorcery")) == today


def test_a_granted_ability_tells_its_holder_from_its_grantor():
    text = "{T}, Sacrifice ~: Put a +1/+1 counter on this creature."
    grant = m.from_json(meaning_of(f'Equipped creature has "{text}"', type_line="Artifact"))
    assert written(grant.effect.roles[0].value) == text


def test_a_level_comes_with_its_ability():
    assert written(meaning_of("LEVEL 2-4\nFlying")) == "LEVEL 2-4\nFlying"
    assert written(meaning_of("6+ | Flying, haste")) == "6+ | Flying, haste"


def test_a_meaning_that_a_program_built_needs_no_zones_and_no_order():
    crab = m.Objects(
        count=1, is_target=True, filters=(m.State("tapped"), m.Subtype("Tidecaller"), m.Color("blue"))
    )
    assert (
        written(m.Spell(m.Do("destroy", subject=m.You(), object=crab)))
        == "Destroy target tapped blue Tidecaller."
    )


def test_keywords_that_the_lexicon_lacks():
    assert written(m.Keyword("undertow", amount=3)) == "Undertow 3"
    action = m.Do(
        "keyword_action", subject=m.You(), amount=2, roles=(m.Role("keyword", m.Named("dredge_up")),)
    )
    assert written(m.Spell(action)) == "Dredge up 2."


def test_a_verb_taught_to_the_parser_prints(tmp_path):
    folder = shutil.copytree(resources.GRAMMAR_DIR, tmp_path / "grammar")
    (folder / "pickling.rules").write_text(
        'transitive<form, take>\n    / "pickle"<form> take<(object:object)> "in brine" -> pickle\n'
    )
    (folder / "meaning/pickling.txt").write_text("[verbs]\npickle  object:permanent -- Preserve it.\n")
    phraser = Phraser(load_grammar(folder))
    for text in (
        "{T}: Pickle target Crab in brine.",
        "Whenever an opponent pickles a Crab in brine, scry 1.",
    ):
        (line,) = understand_text(phraser.grammar, text, Context())
        assert write(phraser, [msgspec.json.decode(line.meaning, type=m.Ability)], Naming()).text == text


DRAW = {"node": "do", "verb": "draw", "subject": {"node": "you"}, "amount": 1}
LOOP = {
    "node": "objects",
    "id": 1,
    "filters": [{"node": "role", "name": "among", "value": {"node": "ref", "id": 1}}],
}


def spell(effect):
    return json.dumps({"node": "spell", "effect": effect})


@pytest.mark.parametrize(
    ("meaning", "reason"),
    [
        ("{", "not JSON"),
        ("3", "not a meaning"),
        ("null", "no meaning"),
        ('{"node": "spell"}', "no wording"),
        (spell(DRAW | {"verb": "juggle"}), "'juggle' is not among the verbs"),
        (spell({"node": "then", "steps": []}), "two or more steps"),
        (spell(DRAW | {"object": {"node": "ref", "id": 4}}), "the id 4"),
        (spell(DRAW | {"amount": 10**30}), "wording"),
        (spell({"node": "do", "verb": "destroy", "subject": {"node": "you"}, "object": LOOP}), "wording"),
        (
            spell({"node": "do", "verb": "destroy", "subject": {"node": "you"}, "object": {"node": "you"}}),
            "wording",
        ),
        ('{"node": "keyword", "name": ""}', "needs a name"),
        ("[" * 5_000, "nested too deeply"),
        (spell({"node": "then", "steps": [DRAW] * 5_000}), "too long"),
        (spell({"node": "then", "steps": [DRAW] * 400}), "too intricate"),
    ],
    ids=lambda each: each[:30],
)
def test_what_cannot_be_written_gets_a_reason(meaning, reason):
    rows = cardlex.write_text([meaning, spell(DRAW)])
    assert rows["text"].to_list() == [None, "Draw a card."]
    assert reason in rows["reason"][0]
