"""From text as people type it to text as Oracle prints it. No word is changed."""

import re
import unicodedata
from functools import cache

from cardlex.cards.files.cards import MAX_NAME_LENGTH, Face, Line, MalformedCardError, Place
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.mana import SYMBOL, braced
from cardlex.syntax.reader import MAX_LINE_LENGTH

_PLAIN = (
    str.maketrans("’‘“”„‐‑―", '\'\'"""--—')
    | dict.fromkeys(map(ord, "\ufeff\u200b\u2060\xad"))
    | dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")
)
_TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]*m")
_OWN_NAME = re.compile(r"~|\bCARDNAME\b")
_LOYALTY_COST = re.compile(r"^\[?(?:(\+)|([-−–—]))? ?([0-9]+|X)\]? ?: ?")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^(?:[-–*·●] |•(?! ))", "• "),
        (r"[–−](?=[0-9X]+/[-+–−][0-9X])|(?<=/)[–−](?=[0-9X])", "-"),  # a minus, as in -1/-1
        (r"^(LEVEL [0-9]+) ?(?:--|[-–—]) ?", r"\1-"),
        (r"^([0-9]+)-(?=[0-9]+ \|)", r"\1—"),  # a row of a die roll
        (r"-{2,3}|–|(?<= )-(?= |$)|(?<=\w)-$|(?<=[\w}])-(?=\{)", "—"),
    )
]


def plain(text: str) -> str:
    """Straight quotes, single spaces, and nothing invisible."""
    text = unicodedata.normalize("NFC", _TERMINAL_COLOR.sub("", text))
    return " ".join(text.translate(_PLAIN).split())


def plain_lines(lines: list[str], file: str) -> list[Line]:
    return [Line(plain(source), Place(file, number), source) for number, source in enumerate(lines, 1)]


def is_nothing(text: str) -> bool:
    """Whether a field is empty, or holds only what people write to say that it is."""
    return text.strip(" -–—−/").lower() in ("", "no cost", "none", "n/a")


def tidy_stat(text: str) -> str:
    return re.sub("[–−—]", "-", text).replace(" ", "").upper().replace("D", "d")


def tidy_flavor(text: str) -> str:
    return re.sub(r'--|–|(?<= )-(?= )|(?:^|(?<=" )|(?<="))-(?=\w)', "—", text)


def check_name(name: str, place: Place) -> None:
    if not name:
        raise MalformedCardError(place, "a card has no name")
    if len(name) > MAX_NAME_LENGTH:
        raise MalformedCardError(place, f"a name is too long: the limit is {MAX_NAME_LENGTH} characters")


def add_rule(face: Face, line: Line) -> None:
    """Add a line of rules text to a face, tidied and with the face's name for ~."""
    text = _OWN_NAME.sub(lambda _: face.name, line.text[: MAX_LINE_LENGTH + 1])
    if len(text) > MAX_LINE_LENGTH:
        message = f"has a line that is too long: the limit is {MAX_LINE_LENGTH:,} characters"
        raise MalformedCardError(line.place, message, face.name)
    # A hyphen in the name is no dash.
    text = text.replace(face.name, "\0") if "-" in face.name[1:-1] or "–" in face.name[1:-1] else text
    text = _LOYALTY_COST.sub(_loyalty_cost, text) if _has_loyalty_cost(text, face) else text
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = _hyphen_after_keyword().sub(r"\1—", text) if "-" in text else text
    text = SYMBOL.sub(lambda symbol: braced(symbol[1]), text)
    face.rules.append(line.with_text(text.replace("\0", face.name)))


def _has_loyalty_cost(text: str, face: Face) -> bool:
    # Elsewhere, "2:" is a mana cost without its braces.
    cost = _LOYALTY_COST.match(text)
    return cost is not None and bool(
        cost[1] or cost[2] or (cost[3] == "0" and "Planeswalker" in face.type_line)
    )


def _loyalty_cost(cost: re.Match[str]) -> str:
    return f"[{'+' if cost[1] else '−' if cost[2] else ''}{cost[3]}]: "


@cache
def _hyphen_after_keyword() -> re.Pattern[str]:
    """The hyphen of "Ward-Pay 2 life" is a dash; that of "non-Human" or "Jump-start" is not."""
    lists = ("cost_keyword", "ability_keyword", "ability_word")
    words = [re.escape(word) for name in lists for word in load_grammar().words(name)]
    return re.compile(
        rf'((?:^|(?<=[ "]))(?i:{"|".join(words)}|partner|modular|\w+cycling)|^[IV, ]+)-(?=[A-Z])(?!\w+ —)'
    )
