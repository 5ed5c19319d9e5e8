"""What a designer's wording, such as "Tidal [number]", tells before any card is read."""

import re
from collections.abc import Iterator

from cardlex.syntax.learning.listings import Listing
from cardlex.syntax.learning.shapes import SHAPES

_PARAMETER = re.compile(r"(\{)?\[([^\]]*?)(?: \d+)?\]\}?")
_VALUES = {"number": "2", "cost": "{2}"}
_OPENS_AN_ABILITY = re.compile(
    r"(?:When|Whenever|At|As|This|If you cast|You may cast)\b|\[cost\]|\{[A-Z\d\[]"
)
# An example may stand for the object or the quality: "Submerge target creature", "Fondness for [type]".
_AFTER_THE_NAME = re.compile(r" ?[—\[{].*| (?:target|another|up to|it)\b.*")
_PREPOSITION = re.compile(r" (?:for|from|with|onto|into|to|an?)$")


def declared_name(listing: Listing) -> str:
    """The words that cards have. Magic Set Editor's name for a keyword need not be among them."""
    words = _AFTER_THE_NAME.sub("", listing.wording)
    if listing.name.lower() in words.lower() or not words:
        words = listing.name
    return _PREPOSITION.sub("", words) if words != listing.wording else words


def fits(wording: str, word_list: str) -> bool:
    """ "Tidal [number]" takes a number, whatever a card gives it."""
    kinds = set(map(_kind, _PARAMETER.finditer(wording)))
    if not kinds or word_list not in SHAPES:
        return True
    parts = set(SHAPES[word_list].argument.split(" and ")) - {"none"}
    takes_more, may_take_more = (bool(each - set(_VALUES)) for each in (parts, kinds))
    return parts & set(_VALUES) == kinds & set(_VALUES) and (may_take_more or not takes_more)


def settles_the_sort(listing: Listing) -> bool:
    """Its reminder shows an ability or an action. If not, the cards must show which it is."""
    return _is_an_action(listing) or bool(_OPENS_AN_ABILITY.match(listing.reminder))


def examples(listing: Listing) -> Iterator[str]:
    """The wording as a line of a card, with one quality or another."""
    wording = listing.wording[:1].upper() + listing.wording[1:]
    template = _PARAMETER.sub(lambda each: _VALUES.get(_kind(each), "\0"), wording)
    for quality in ("a creature", "creature", "creatures") if wording else ():
        yield template.replace("\0", quality) + "." * _is_an_action(listing)


def has_a_quality(wording: str) -> bool:
    return "other" in map(_kind, _PARAMETER.finditer(wording))


def _is_an_action(listing: Listing) -> bool:
    return bool(listing.wording) and (listing.reminder.startswith("To ") or " target " in listing.wording)


def _kind(parameter: re.Match[str]) -> str:
    """A number in braces is a cost."""
    return "cost" if parameter[1] else parameter[2] if parameter[2] in _VALUES else "other"
