"""Splits a line of card text into word tokens, with their places in the line."""

import re
from functools import lru_cache

from cardlex.engine import Token

OPEN_QUOTE, CLOSE_QUOTE = "“", "”"

_LETTER = r"[^\W\d_]"
_STAT = r"[+\-−]?(?:\d+(?:\+\*)?|[XY*])"
_TOKEN = re.compile(
    rf"""
      \{{[^{{}}\s]+\}}
    | {_STAT}/{_STAT}
    | [+−][\dX]+ | (?<![\w])-[\dX]+
    | d\d+ | \d+(?:,\d{{3}})*
    | and/or
    | [Nn]on(?:-|(?=[a-z]{{3}}))                       # nonblack, non-Human
    | (?![Pp]laneswalk){_LETTER}{{3,}}?(?=(?:walk|cycling)\b)  # forestwalk, Slivercycling
    | {_LETTER}+n't
    | '(?:s|re|ve|d)\b
    | {_LETTER}+(?:(?:-|'(?!(?:s|re|ve|d)\b)){_LETTER}+)*
    | \S
    """,
    re.VERBOSE,
)
_REMINDER = re.compile(r"\([^()]*\)")
_CLEAVE = re.compile(r"\[([^\[\]]*[a-z][^\[\]]*)\]")
# A known one may be in title case: "Max Speed —".
_SHORT_HEADING = re.compile(r"(?:[A-Z][\w']* ){2,3}(?:\d+ )?— ")
_SENTENCE_BREAKS = frozenset({".", ":", "—", "•", "|", "!", OPEN_QUOTE})


def blank_reminders(line: str) -> str:
    """Put spaces for reminder text, so that offsets still hold. An unclosed parenthesis runs to the end."""
    if not line.isascii():
        line = line.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"')
    if "(" not in line:
        return line
    count = 1
    while count and "(" in line:
        line, count = _REMINDER.subn(lambda match: " " * len(match[0]), line)
    return line.partition("(")[0].ljust(len(line))


def blank_cleave_brackets(text: str) -> tuple[str, list[str]]:
    """The text with its bracketed words read in full, and those words."""
    return (_CLEAVE.sub(r" \1 ", text), _CLEAVE.findall(text)) if "[" in text else (text, [])


def split_words(phrase: str) -> list[str]:
    """The tokens of a literal in the grammar."""
    return ["non-" if word == "non" else word for word in _TOKEN.findall(phrase)]


def tokenise(text: str) -> list[Token]:
    tokens: list[Token] = []
    # The parts of a cost start with capitals, and a few lists of keywords do.
    capital_after_comma = ":" in text or "—" in text or (not text[:1].islower() and "." not in text)
    open_quotes: list[str] = []
    at = 0
    for run in text.rstrip().split(" "):
        for spellings, start, end, is_settled in _tokens_of(run):
            if is_settled:
                tokens.append(Token(spellings, at + start, at + end))
                continue
            word, start, end = spellings[0], at + start, at + end
            before = tokens[-1].spellings[0] if tokens else "."
            if word in "\"'":
                touches = bool(tokens) and not text[start - 1].isspace() and before not in ("—", OPEN_QUOTE)
                if not touches:
                    open_quotes.append(word)
                    spellings = (OPEN_QUOTE,)
                elif (
                    word == "'" and before.endswith("s") and (open_quotes[-1:] != ["'"] or "'" in text[end:])
                ):
                    spellings = ("'s",)  # owners'
                else:
                    del open_quotes[-1:]
                    _close_quote(tokens, start, end)
                    continue
            elif word in "-–":
                if text[start - 1 : end + 1] == f" {word} ":
                    spellings = ("—",)
            elif (
                before in _SENTENCE_BREAKS
                or (before == "," and capital_after_comma)
                or (len(tokens) <= 2 and _SHORT_HEADING.match(text))
            ):
                spellings = (word.lower(), word)
            tokens.append(Token(spellings, start, end))
        at += len(run) + 1
    if ". " in text and text.rstrip().endswith("!"):  # a name such as "Charge!" stands for the last stop too
        tokens.append(Token((".",), tokens[-1].end, tokens[-1].end))
    return tokens


@lru_cache(maxsize=8192)
def _tokens_of(run: str) -> tuple[tuple[tuple[str, ...], int, int, bool], ...]:
    """The tokens between two spaces, each with whether its spellings hold wherever the run stands."""
    tokens = []
    for match in _TOKEN.finditer(run):
        word, (start, end) = match[0], match.span()
        spellings: tuple[str, ...] = (word,)
        is_settled = True
        if word.lower() in ("non", "non-"):
            spellings = ("non-",)
        elif run.startswith(("walk", "cycling"), end) and word not in "\"'":
            spellings = (word.lower(), word.capitalize())
        elif word[0].isupper() or word in ('"', "'", "-", "–"):
            is_settled = False
        tokens.append((spellings, start, end, is_settled))
    return tuple(tokens)


def _close_quote(tokens: list[Token], start: int, end: int) -> None:
    """English puts the outer sentence's stop or comma inside the quotes; the grammar wants it outside."""
    last = tokens[-1]
    if last.spellings[0] in (".", ","):
        tokens[-1:] = [Token((CLOSE_QUOTE,), last.start, end), Token(last.spellings, end, end)]
    else:
        tokens.append(Token((CLOSE_QUOTE,), start, end))
