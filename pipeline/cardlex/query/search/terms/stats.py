"""Terms about mana value, power, toughness, loyalty, defense and popularity."""

import re

from cardlex.common.spelling import did_you_mean
from cardlex.query.search import values
from cardlex.query.search.errors import BadValueError
from cardlex.query.search.keys import SPELLINGS
from cardlex.query.search.terms.base import Context, Rows, compare, compare_number
from cardlex.query.search.tree import Term

_STATS = {
    "mana_value": "mana_value",
    "power": "stat_value(power)",
    "toughness": "stat_value(toughness)",
    "total": "stat_value(power) + stat_value(toughness)",
    "loyalty": "stat_value(loyalty)",
    "defense": "stat_value(defense)",
}
# The whole card's: the back of a double-faced card has a mana value of 0 in the source.
_FACES_WITH_MANA_VALUE = (
    "(select card_id, power, toughness, loyalty, defense from faces) join cards using (card_id)"
)


def _stat_condition(key: str, operator: str, text: str, context: Context) -> str:
    word = text.lower()
    if (number := values.number(word)) is not None:
        return compare(_STATS[key], operator, context.bind(number))
    if SPELLINGS.get(word) in _STATS:
        return compare(_STATS[key], operator, _STATS[SPELLINGS[word]])
    if word in ("even", "odd") and operator in (":", "=", "!="):
        return compare(f"abs({_STATS[key]}) % 2", operator, "0" if word == "even" else "1")
    if word in ("*", "x") and key not in ("mana_value", "total"):
        if operator in (":", "=", "!="):
            return f"{'not ' * (operator == '!=')}contains({key}, {context.bind(word.upper())})"
        return compare(_STATS[key], operator, "0")
    known = ["even", "odd", *(spelling for spelling, name in SPELLINGS.items() if name in _STATS)]
    hint = did_you_mean(word, set(known) - {word}, "Use a number, or another stat, as in pow>tou.")
    raise BadValueError(f"'{text}' is not a number.{hint}")


def _stat(term: Term, context: Context) -> Rows:
    if term.key == "total" and "/" in term.value and term.operator in (":", "="):
        return _stats(term, context)
    where = _stat_condition(term.key, term.operator, term.value, context)
    if "mana_value" not in where:
        return Rows("faces", where)
    return Rows(_FACES_WITH_MANA_VALUE if "stat_value" in where else "cards", where)


def _stats(term: Term, context: Context) -> Rows:
    found = re.fullmatch(r"([!/<>]=|[=<>])?([^/]*)/([!/<>]=|[=<>])?(.*)", term.value)
    assert found
    conditions = [
        _stat_condition(key, (operator or "=").replace("/", "!"), text, context)
        for key, operator, text in (("power", found[1], found[2]), ("toughness", found[3], found[4]))
        if text
    ]
    return Rows("faces", " and ".join(conditions or ["power is not null"]))


def _popularity(term: Term, context: Context) -> Rows:
    return Rows("cards", compare_number("edhrec_rank", term, context))


BUILDERS = {
    **dict.fromkeys(("mana_value", "power", "toughness", "total", "loyalty", "defense"), _stat),
    "stats": _stats,
    "edhrec": _popularity,
}
