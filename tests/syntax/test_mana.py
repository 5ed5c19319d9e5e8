import pytest

from cardlex.syntax.mana import braced, is_mana, symbols


def test_which_symbols_are_mana():
    found = symbols("{10}{2/W}{G/U/P}{HW}, {T}, {E}{W/W/W} {not one}")
    assert [symbol for symbol in found if is_mana(symbol)] == ["10", "2/W", "G/U/P", "HW"]
    assert found[4:] == ["T", "E", "W/W/W"]


@pytest.mark.parametrize(("typed", "printed"), [("u/g", "{G/U}"), ("H/W", "{W/P}"), ("P/U/W", "{W/U/P}")])
def test_one_spelling_for_each(typed, printed):
    assert braced(typed) == printed
