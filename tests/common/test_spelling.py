import pytest

from cardlex.common.spelling import near_spellings, nearest

KNOWN = ["flavour", "flying", "lying", "deal_damage", "deal_damage_as", "m", "Counterspell"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("FLYNIG", "flying"),
        ("conterspel", "Counterspell"),
        ("damage", "deal_damage"),
        ("layout", None),
        ("age", None),
        ("wm", None),
    ],
)
def test_nearest_is_never_far_fetched(typed, meant):
    assert nearest(typed, KNOWN) == meant


def test_of_equally_near_spellings_one_that_starts_alike_comes_first():
    assert near_spellings("llying", KNOWN) == ["lying", "flying"]
