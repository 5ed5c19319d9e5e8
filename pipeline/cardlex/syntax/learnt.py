"""A keyword that the lexicon lacks, as the entries that it would have there. syntax/learning/ finds them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from cardlex.engine import Edge, Token
from cardlex.syntax.english import VERB_FORMS, Inflector
from cardlex.syntax.tokens import split_words


class Entry(NamedTuple):
    word_list: str
    words: str
    value: str
    forms: str = ""  # of a verb's first word, as in the list `irregular_verb`
    doubt: int = 0  # a penalty, while the entry is only a guess

    def spellings(self) -> Iterator[tuple[str, str]]:
        """Each spelling, with the slot that it fills."""
        if not self.forms:
            yield self.words, self.word_list
            return
        inflect = Inflector({self.words.partition(" ")[0]: self.forms}, {})
        for form in VERB_FORMS:
            yield from ((each, f"{self.word_list}<{form}>") for each in inflect(self.words, form))


class LearntWord(NamedTuple):
    name: str  # in lower case
    entries: tuple[Entry, ...]
    stems: tuple[str, ...]  # any text that uses the word has one of these, in lower case
    facts: str = ""  # what else the cards tell of it, in the notation of grammar/meaning/

    @classmethod
    def of(cls, name: str, entries: Iterable[Entry], facts: str = "") -> "LearntWord":
        entries = tuple(sorted(entries))
        return cls(name, entries, stems_of(words for each in entries for words, _ in each.spellings()), facts)

    @classmethod
    def from_json(cls, text: str) -> "LearntWord":
        return msgspec.json.decode(text, type=cls)

    def edges(self, tokens: Sequence[Token]) -> Iterator[Edge]:
        return (edge for edge, _ in self.matches(tokens))

    def matches(self, tokens: Sequence[Token]) -> Iterator[tuple[Edge, Entry]]:
        by_first = _by_first_token(self.entries)
        for first, token in enumerate(tokens):
            for rest, slot, entry in (each for word in token.spellings for each in by_first.get(word, ())):
                after = first + 1 + len(rest)
                if after <= len(tokens) and all(
                    word in tokens[at].spellings for at, word in enumerate(rest, first + 1)
                ):
                    yield Edge(slot, first, after, entry.value, entry.doubt), entry


def perhaps_in(text: str, words: Sequence[LearntWord]) -> tuple[LearntWord, ...]:
    """Those of the words that the text may use."""
    lowered = text.lower()
    return tuple(dict.fromkeys([word for word in words for stem in word.stems if stem in lowered]))


def stems_of(spellings: Iterable[str]) -> tuple[str, ...]:
    longest = {max(re.findall(r"\w+", each.lower()) or [each], key=len) for each in set(spellings)}
    return tuple(sorted(each for each in longest if not any(other in each for other in longest - {each})))


@lru_cache(maxsize=2048)
def _by_first_token(entries: tuple[Entry, ...]) -> dict[str, list[tuple[list[str], str, Entry]]]:
    found: dict[str, list[tuple[list[str], str, Entry]]] = {}
    for entry in entries:
        for words, slot in entry.spellings():
            first, *rest = split_words(words)
            found.setdefault(first, []).append((rest, slot, entry))
    return found
