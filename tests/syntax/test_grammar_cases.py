import pytest

from cardlex.syntax.grammar import load_grammar
from grammar_cases import FILES, read_cases

CASES = [case for file in FILES for case in read_cases(file) if case.wordings]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.place)
def test_case(case):
    for wording in case.wordings:
        assert case.result(wording) == case.expected, wording


def test_near_misses_fail_and_nothing_else_does():
    failing = {case.place for case in CASES if "fails at" in case.expected}
    assert failing == {case.place for case in CASES if case.place.startswith("near_misses")}


def test_every_alternative_has_a_case():
    readings = [reading for case in CASES for wording in case.wordings for reading in case.read(wording)]
    used = {use.place for reading in readings for use in reading.uses}
    places = [each.place for rule in load_grammar().definitions.rules.values() for each in rule.alternatives]
    # Only a learnt word reaches learnt.rules, so its cases are in test_learning.py.
    assert [str(each) for each in places if each not in used and each.file != "grammar/learnt.rules"] == []
