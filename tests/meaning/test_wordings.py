"""The text cases beside this file: what means the same, and what means nothing."""

import pytest

from cardlex.meaning.passes import understand_text
from cardlex.syntax.context import type_line_context
from cardlex.syntax.grammar import load_grammar
from meanings import paragraphs


def read(type_line, text):
    context = type_line_context("", text, type_line)._replace(has_x=False)
    (line,) = understand_text(load_grammar(), text, context)
    return line


SAME = paragraphs("same.txt")
NONSENSE = [case for paragraph in paragraphs("nonsense.txt") for case in paragraph]


@pytest.mark.parametrize("group", SAME, ids=lambda group: group[0][1])
def test_wordings_that_mean_the_same_give_the_same_json(group):
    first = read(*group[0]).meaning
    assert first
    assert [text for type_line, text in group if read(type_line, text).meaning != first] == []


def test_no_two_groups_mean_the_same():
    assert len({read(*group[0]).meaning for group in SAME}) == len(SAME)


def test_nonsense_is_not_understood():
    assert [text for type_line, text in NONSENSE if read(type_line, text).is_understood] == []
