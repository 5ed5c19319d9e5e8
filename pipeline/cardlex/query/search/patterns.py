"""Turns the text of a term into a regular expression for DuckDB, whose engine is RE2."""

import re

from cardlex.query.search.tree import Term

WORD_EDGE = r"\b"

# What a keyboard has, and what cards print in its place.
_ALIKE = {"-": "[-−—]", "−": "[-−]", "'": "['’]", "’": "['’]", "“": '"', "”": '"'}
_MISSING_FEATURES = {
    r"\(\?[=!]": "lookahead; join two terms instead, as in o:/draw/ -o:/discard/",
    r"\(\?<[=!]": "lookbehind; join two terms instead, as in o:/draw/ -o:/discard/",
    r"\\[1-9]|\\k<|\(\?P=": "backreferences",
    r"\(\?>|[*+?}]\+": "atomic groups or possessive quantifiers",
}

_HYBRID = r"\{[WUBRGC2]/[WUBRG](?:/P)?\}"
_PHYREXIAN = r"\{(?:[WUBRGC]/){1,2}P\}"
_COLORED = r"\{(?:H|[WUBRGC2]/)?[WUBRG](?:/P)?\}"
_STAT = r"[0-9XYZ*]+"
# Scryfall's additions to regular expressions, by what follows \s.
_SHORTHAND = {
    "m": rf"\{{(?:[0-9]+|[CSXYZ½∞]|C/P)\}}|{_COLORED}",
    "c": _COLORED,
    "mh": _HYBRID,
    "mp": _PHYREXIAN,
    "mr": "|".join(rf"\{{{symbol}\}}\{{{symbol}\}}" for symbol in "WUBRGCSX"),
    "s": r"\{[^{}]+\}",
    "pt": f"{_STAT}/{_STAT}",
    "pp": rf"\+{_STAT}/\+{_STAT}",
    "mm": f"[-−]{_STAT}/[-−]{_STAT}",
}
# In \scard the \s is still a space. Classes and other escapes are matched only to pass over them.
_ESCAPE = re.compile(rf"\\s({'|'.join(_SHORTHAND)})(?![A-Za-z])|\[(?:\\.|[^\]\\])+\]|\\.")


def pattern(term: Term, words: str | None = None, edge: str = "") -> str:
    """`words` stands in for the term's value. `edge` is what ^ and $ mean, if not the ends of a line."""
    if term.is_regex:
        return "(?im)" + _ESCAPE.sub(_written_out, term.value)
    text = words or term.value
    # AdventOfTheWurm: a capital may start a new word.
    parts = re.split(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", text) if term.is_sigil else [text]
    body = "[ ,-]*".join(map(literal, parts))
    is_whole = term.key == "words"
    start = (edge or "^") if term.at_start else r"\b" if is_whole and _is_letter(text[0]) else ""
    end = (edge or r"\.?$") if term.at_end else r"\b" if is_whole and _is_letter(text[-1]) else ""
    return f"(?im){start}{body}{end}"


def literal(text: str) -> str:
    return "".join(_ALIKE.get(c) or (f"\\{c}" if c in r"\.+*?()|[]{}^$" else c) for c in text)


def missing_feature(regex: str) -> str | None:
    """What a regular expression that RE2 refused was probably trying to use."""
    return next((name for sign, name in _MISSING_FEATURES.items() if re.search(sign, regex)), None)


def _written_out(escape: re.Match[str]) -> str:
    return f"(?:{_SHORTHAND[escape[1]]})" if escape[1] else escape[0]


def _is_letter(character: str) -> bool:
    return character.isascii() and character.isalnum()  # all that RE2's \b knows
