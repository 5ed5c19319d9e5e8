"""The repairs that are worth trying on a line: those of grammar/mistakes.toml, and respellings."""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from cardlex.cards.files import mana
from cardlex.common import resources
from cardlex.common.errors import CardlexError
from cardlex.common.spelling import near_spellings
from cardlex.syntax.context import Context
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.kinds import KEYWORD_LISTS
from cardlex.syntax.tokens import blank_reminders

_FILE = "mistakes.toml"
_PLACEHOLDER = re.compile(r"\$(?:(\d)|([a-z]+)\((\d)\))")
# A match may not start or end inside a word.
_EDGE = r"(?:(?<![\w'])|(?![\w']))"


@dataclass(frozen=True)
class Repair:
    """Write `text` for the characters from `start` to `end`. `at` is where the faulty words begin."""

    at: int
    start: int
    end: int
    text: str
    message: str
    is_retired: bool = False
    is_sure: bool = False
    is_slip: bool = False  # the line reads the same without it


@dataclass(frozen=True)
class Mistake:
    """An entry of the file, whose first lines explain the fields."""

    pattern: re.Pattern[str]
    write: list[str]
    is_retired: bool
    example: list[str]
    why: str = ""
    say: str = ""
    sure: bool = False
    parses: bool = False

    def repairs(self, match: re.Match[str]) -> Iterator[Repair]:
        found = match[0]
        for template in self.write:
            text = _PLACEHOLDER.sub(lambda part: _fill(part, match), template)
            if self.pattern.flags & re.IGNORECASE and found[:1].isupper():
                text = _capital(text)
            if text != found:
                message = self.say or _should_be(found, text) + (f": {self.why}" if self.why else "")
                at = match.end() if self.say else match.start()
                yield Repair(
                    at, *_difference(match.start(), found, text), message, self.is_retired, self.sure
                )


def _should_be(found: str, text: str) -> str:
    return f'"{found}" should be "{text}"'


def _difference(start: int, old: str, new: str) -> tuple[int, int, str]:
    """The least that must be rewritten, so that two repairs of one phrase keep out of each other's way."""
    same = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[same:], new[same:])
    return start + same, start + len(old) - tail, new[same : len(new) - tail]


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _numbers() -> dict[str, str]:
    return {
        word: str(value)
        for word, value in load_grammar().definitions.word_lists["number_word"].entries.items()
    }


def _without_s(word: str) -> str:
    """Of a noun, the singular. Of a verb, the form that goes with "they"."""
    return {"has": "have", "is": "are", "does": "do", "sorceries": "sorcery"}.get(
        word, word.removesuffix("s")
    )


_FILTERS: dict[str, Callable[[str], str]] = {
    "word": lambda text: next((word for word, digits in _numbers().items() if digits == text), text),
    "digits": lambda text: _numbers().get(text.lower(), text),
    "lower": str.lower,
    "capital": _capital,
    "singular": _without_s,
    "plural": lambda text: "has" if text == "have" else text.removesuffix("s") + "s",
    "symbols": lambda text: mana.from_mse(text.replace(" ", "")).replace(",", ", "),
}


def _fill(placeholder: re.Match[str], match: re.Match[str]) -> str:
    group = match[int(placeholder[1] or placeholder[3])] or ""
    return _FILTERS[placeholder[2]](group) if placeholder[2] else group


class Mistakes(NamedTuple):
    entries: list[Mistake]
    current: re.Pattern[str]  # wording that only looks retired


@cache
def load_mistakes() -> Mistakes:
    try:
        file = tomllib.loads((resources.GRAMMAR_DIR / _FILE).read_text(encoding="utf-8-sig"))
        entries = [
            _mistake(entry, kind == "retired") for kind in ("retired", "mistake") for entry in file[kind]
        ]
        return Mistakes(entries, re.compile("|".join(file["current"])))
    except (OSError, ValueError, KeyError, TypeError, re.error) as error:
        raise CardlexError(f"grammar/{_FILE} cannot be used: {error!r}") from error


def _mistake(entry: dict[str, Any], is_retired: bool) -> Mistake:
    find = re.sub(r"<([a-z_]+)>", lambda name: _any_entry(name[1]), entry.pop("find"))
    pattern = re.compile(f"{_EDGE}(?:{find}){_EDGE}", 0 if entry.pop("case", False) else re.IGNORECASE)
    write = entry.pop("write")
    return Mistake(pattern, [write] if isinstance(write, str) else write, is_retired, **entry)


def _any_entry(word_list: str) -> str:
    names = KEYWORD_LISTS if word_list == "keyword" else (word_list,)
    words = {word for name in names for word in load_grammar().words(name)}
    return "(?:" + "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) + ")"


def known_repairs(line: str, context: Context, *, has_parsed: bool = False) -> Iterator[Repair]:
    """With `has_parsed`, only those for a line that the ordinary rules have read."""
    text = blank_reminders(line)
    names = [found.span() for name in context.names for found in re.finditer(re.escape(name), text)]
    for mistake in load_mistakes().entries:
        if has_parsed and not (mistake.is_retired and mistake.parses):
            continue
        for match in mistake.pattern.finditer(text):
            for repair in mistake.repairs(match):
                if not any(start <= repair.start < end and repair.end <= end for start, end in names):
                    yield repair


def respellings(line: str, stop: int, context: Context) -> Iterator[Repair]:
    """Repairs of an unknown word at or about the stop, the nearest spelling first."""
    learnt = (words for word in context.words for entry in word.entries for words, _ in entry.spellings())
    own = {
        word
        for phrase in (*context.names, *context.subtypes, *learnt)
        for word in re.findall(r"[\w-]+", phrase)
    }
    # The grammar reads "swampwalk" as two words.
    joined = {land.lower() + ending for land in mana.BASIC_LAND_COLORS for ending in ("walk", "cycling")}
    vocabulary = load_grammar().parser.vocabulary | own | joined
    words = list(re.finditer(r"(?<!\{)[^\W\d_]{2,}", blank_reminders(line)))
    at = sum(word.start() <= stop for word in words)
    # A misspelt name stops the parse at its first word.
    for word in [*reversed(words[max(at - 3, 0) : at]), *words[at : at + 3]]:
        typed = word[0]
        if typed in vocabulary or typed.lower() in vocabulary or line.startswith("'t", word.end()):
            continue
        near = near_spellings(typed, vocabulary)
        for spelling in dict.fromkeys(map(_capital, near) if typed[0].isupper() else near):
            message = _should_be(typed, spelling)
            yield Repair(word.start(), *_difference(word.start(), typed, spelling), message)
        return
