"""What filling rows by position, and a batch at a time, relies on."""

import gc

import pytest

from cardlex.tables.rows import passage_rows, records, rows_of_runs
from meanings import draft_of

TEXTS = (
    "Destroy target Crab or tapped artifact. Its controller mills X cards, where X is its mana value.",
    'Crabs you control gain "{T}: Scry 1" until end of turn.',
    "Choose one —\n• Scry 1.\n• If you control two or more Crabs, draw a card.",
    "Glimmer the blorp.",
)


def runs():
    return [(*draft_of(text, "Instant"), ()) for text in TEXTS]


@pytest.mark.parametrize(
    "name", ["Keyword", "Cost", "Trigger", "Effect", "Object", "Condition", "Amount", "Comparison"]
)
def test_the_parts_of_an_ability_start_with_the_same_columns(name):
    columns = getattr(records, f"{name}Row").__struct_fields__
    assert columns[:5] == (f"{name.lower()}_id", "ability_id", "line_id", "kind", "is_granted")


def test_a_text_has_the_same_rows_in_a_batch_as_alone():
    assert rows_of_runs(runs()) == [passage_rows(*run) for run in runs()]


def test_making_rows_leaves_nothing_for_the_collector():
    batch = runs()
    rows_of_runs(batch)  # fills the caches
    gc.collect()
    gc.disable()
    try:
        rows_of_runs(batch)
        assert gc.collect() == 0
    finally:
        gc.enable()
