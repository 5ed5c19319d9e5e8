"""What "it", "that player" and the like are bound to."""

import re

import pytest

from meanings import draft_of, paragraphs

MARK = re.compile(r"<([^<>]+)>")
CASES = [case for paragraph in paragraphs("references.txt") for case in paragraph]


@pytest.mark.parametrize(("type_line", "marked"), CASES, ids=[marked[:60] for _, marked in CASES])
def test_a_reference_points_to_what_is_marked(type_line, marked):
    _, draft = draft_of(MARK.sub("", marked), type_line)
    assert draft.problems == []
    for mark in MARK.finditer(marked):
        end = len(MARK.sub("", marked[: mark.start()]))
        pointers = [each for each in draft.mentions if each.antecedent and each.node.end == end]
        meant = max(pointers, key=lambda each: each.node.start).entity
        assert (meant.term.verb.upper() if meant.is_clause else draft.words(meant)).startswith(mark[1])


def test_a_true_tie_is_not_guessed_at():
    _, draft = draft_of("Tap target artifact and target land. It gains reach until end of turn.", "Instant")
    assert [each.reason for each in draft.problems] == ['"it" could mean either of two things']


def test_a_cost_on_the_line_above_is_within_reach():
    text = "As an additional cost to cast this spell, discard a card.\nExile the discarded card."
    _, draft = draft_of(text, "Instant")
    assert [draft.words(each.entity) for each in draft.mentions if each.wanted == "discarded"] == ["a card"]


def test_this_way_does_not_reach_into_another_result_of_a_roll():
    text = (
        "Each player sacrifices a Crab. Roll a d20.\n"
        "1—9 | Return a card put into a graveyard this way to its owner's hand.\n"
        "10—20 | Exile a card put into a graveyard this way."
    )
    _, draft = draft_of(text, "Instant")
    assert [each.entity.term.verb for each in draft.mentions if each.wanted == "this_way"] == [
        "sacrifice"
    ] * 2
