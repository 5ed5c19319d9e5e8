"""Reads the values that terms take: colours, costs, numbers, rarities and dates."""

import calendar
import re
from collections.abc import Iterable
from datetime import date

from cardlex.common.spelling import did_you_mean
from cardlex.query.search.errors import BadValueError
from cardlex.syntax import mana

_NAMES = """
    white:w blue:u black:b red:r green:g
    azorius:wu dimir:ub rakdos:br gruul:rg selesnya:gw orzhov:wb izzet:ur golgari:bg boros:rw simic:gu
    silverquill:wb prismari:ur witherbloom:bg lorehold:rw quandrix:gu
    bant:gwu esper:wub grixis:ubr jund:brg naya:rgw abzan:wbg jeskai:urw sultai:bgu mardu:rwb temur:gur
    chaos:ubrg aggression:brgw altruism:rgwu growth:gwub artifice:wubr
    colorless:c colourless:c multicolor:m multicolored:m multicolour:m multicoloured:m
"""
COLOR_NAMES = dict(pair.split(":") for pair in _NAMES.split())
RARITIES = ("common", "uncommon", "rare", "special", "mythic", "bonus")
RARITY_INITIALS = {name[0]: name for name in RARITIES}
# Scryfall's codes, and MTGJSON's names in lower case.
_LANGUAGES = """
    en:english, es:spanish, fr:french, de:german, it:italian, pt:portuguese (brazil), ja:japanese, ko:korean,
    ru:russian, zhs:chinese simplified, zht:chinese traditional, he:hebrew, la:latin, grc:ancient greek,
    ar:arabic, sa:sanskrit, ph:phyrexian, qya:quenya, jp:japanese, kr:korean, portuguese:portuguese (brazil)
"""
LANGUAGES = dict(pair.strip().split(":") for pair in _LANGUAGES.split(","))

_SYMBOL = re.compile(
    r"[ ,]*(?:\{(?P<braced>[^{}]+)\}"
    r"|(?P<bare>[WUBRGC2](?:/[WUBRG])?/?P|[WUBRGC2]/[WUBRG]|[0-9]{1,9}|[WUBRGCXYZS]))"
)


def one_of(word: str, known: Iterable[str], what: str) -> str:
    """The known word that this is, whatever its case and whatever stands between its parts."""
    spellings = {squeezed(each): each for each in known}
    if squeezed(word) in spellings:
        return spellings[squeezed(word)]
    choices = f"There are: {', '.join(spellings.values())}." if 0 < len(spellings) <= 25 else ""
    raise BadValueError(f"There is no {what} '{word}'.{did_you_mean(word, spellings.values(), choices)}")


def squeezed(word: str) -> str:
    return re.sub(r"[\s_,'’!()-]", "", word.lower())


def number(text: str) -> float | None:
    return float(text) if re.fullmatch(r"[+-]?(?:[0-9]{1,15}\.?|[0-9]{0,15}\.[0-9]{1,15})", text) else None


def color_letters(text: str) -> str:
    """Some of WUBRGC in that order, or M for multicoloured."""
    word = re.sub("[{}]", "", text.lower())
    letters = COLOR_NAMES.get(word, word)
    if letters == "m":
        return "M"
    if not re.fullmatch("[wubrgc]+", letters):
        hint = did_you_mean(
            word, COLOR_NAMES, "Use letters of WUBRG, c, m, a number, or a name such as esper."
        )
        raise BadValueError(f"There is no colour '{text}'.{hint}")
    return "".join(letter for letter in "WUBRGC" if letter.lower() in letters)


def mana_symbols(text: str) -> list[str]:
    """Symbols as printed, without braces: "2ww" is 2, W, W, and "bp,bp" is B/P, B/P."""
    symbols: list[str] = []
    at, upper = 0, text.upper().rstrip(" ,")
    while at < len(upper) or not symbols:
        found = _SYMBOL.match(upper, at)
        written = (found["braced"] or found["bare"]) if found else ""
        # The slashes of a hybrid or Phyrexian symbol may be left out: {WU}, bp.
        if re.fullmatch("[WUBRGC2]/?[WUBRG]?/?P?", written):
            written = "/".join(written.replace("/", ""))
        symbol = mana.braced(written)[1:-1]
        if not found or not mana.is_mana(symbol) or len(symbol) > 9:
            raise BadValueError(f"'{text}' is not a mana cost. Write it as 2ww, {{2}}{{W/U}} or bp,bp.")
        symbols.append(symbol)
        at = found.end()
    return symbols


def rarity(text: str) -> str:
    return RARITY_INITIALS.get(text.lower()) or one_of(text, RARITIES, "rarity")


def days(text: str) -> tuple[date, date] | None:
    """The first and last day of a year, a month or a day; None if it is not written as one."""
    if text.lower() in ("now", "today"):
        return date.today(), date.today()
    if not (found := re.fullmatch(r"([0-9]{4})(?:-([0-9]{1,2})(?:-([0-9]{1,2}))?)?", text)):
        return None
    year, month, day = found.groups()
    try:
        first = date(int(year), int(month or 1), int(day or 1))
    except ValueError:
        raise BadValueError(f"There is no date {text}. Write it as year-month-day.") from None
    last_month = int(month or 12)
    return first, date(first.year, last_month, int(day or calendar.monthrange(first.year, last_month)[1]))
