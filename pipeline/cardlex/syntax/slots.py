"""Finds what no word list can hold: numbers, mana, the card's own name, and Magic's few open slots."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from operator import attrgetter

from msgspec.structs import replace

from cardlex.engine import Edge, Token
from cardlex.engine.notation import Atom
from cardlex.syntax.english import NOUN_FORMS
from cardlex.syntax.mana import is_mana

SLOTS = (
    "number",  # 3
    "large_number",  # cards spell out smaller counts: "two cards", "200 or more cards"
    "signed",  # +1, −X
    "die",  # d20
    "mana",  # {2}{U/R}
    "energy",  # {E}{E}
    "tickets",  # {TK}{TK}
    "paws",  # {P}{P}
    "name",  # named Llanowar Elves
    "option_name",  # choose Khans or Dragons
    "given_name",  # a token that the line has named, where it comes again
    "flavor_word",
    "counter_name",
    "vote",  # votes for time or money
    "offered",  # one of the options of such a choice, where it comes again
    "title_word",  # the first or last word of a flavor_word
    *(f"new_subtype<{form}>" for form in NOUN_FORMS),
)
FIELD_SLOTS = (
    "stats",  # 2/2
    "boost",  # +1/-1
    "own_name",
    "own_plural_name",  # Mina & Denn attack
)

_COUNTED_SYMBOLS = {"{E}": "energy", "{TK}": "tickets", "{P}": "paws"}
_AROUND_A_VOTE = frozenset({"or", ",", "chose", "vote", "votes", "gets"})
_TITLE = r"[A-Z][\w'-]*(?:,? (?:of |the )*[A-Z][\w'-]*)*"
_GIVEN_NAME = re.compile(rf"[Cc]reates? ({_TITLE}), an? |tokens? named ({_TITLE})")
_ALSO_IN_A_NAME = re.compile(r"[a-z]{1,3}['-][A-Z]|[0-9]{2,}$")  # il-Dal, l'Cie, Vault 76
_ABBREVIATION = re.compile(r"[A-W]|Dr|Mr|Mrs|Ms|St")
_NUMERALS = re.compile(r"[IV][IVX, ]*|[\d/+]+(?: or \d+)?")  # of a chapter or a result
# A word out of place in a title: "Cantor of Zef the Refrain", "Krav, Zef the Unredeemed", "Zef The Animus".
_NO_TITLE = re.compile(
    r"(?:,| of| for| in| from| with| on| by| at) [A-Z][a-z]{2,}(?<!ing) (?:the|an?) "
    r"|^[^\s,:]+ (?:The|An?|For|Of|To|And) "
)
_NO_HEADING = re.compile(r'^[^\w."]|[{:•|]|[!?] ')  # it has a symbol, or goes on after its end
_MAX_NAME_TOKENS = 12
_MAX_DIGITS = 9  # so that every number fits an INTEGER column


def own_names(name: str, is_legendary: bool) -> list[str]:
    """What a face's text may call it: its name, and for a legend some of the words before the comma."""
    names = {name, name.removeprefix("A-")}
    if is_legendary:
        words = name.removeprefix("A-").partition(",")[0].split()
        runs = (
            words[first:after] for first in range(len(words)) for after in range(first + 1, len(words) + 1)
        )
        names |= {" ".join(run) for run in runs if not run[0][0].islower() and not run[-1].islower()}
        if len(words) > 2:  # "Captain Orr" on Captain Mira Orr
            names |= set(map(" ".join, combinations((word for word in words if word[0].isupper()), 2)))
    return sorted(names - {"", "The", "A"})


def _number(text: str) -> int | str:
    text = text.replace("−", "-").replace(",", "").removeprefix("+")
    return int(text) if re.fullmatch(r"-?\d+", text) else text


class SlotFinder:
    def __init__(
        self,
        joiners: Collection[str],
        not_counter_names: Collection[str],
        inflect: Callable[[str, str], list[str]],
    ) -> None:
        self.joiners, self.not_counter_names, self.inflect = joiners, not_counter_names, inflect

    def edges(
        self, text: str, tokens: Sequence[Token], names: Sequence[str], subtypes: Sequence[str]
    ) -> list[Edge]:
        words = [text[token.start : token.end] for token in tokens]
        # Most words are plain, and start no figure, name or symbol.
        marked = [
            at
            for at, word in enumerate(words)
            if not (word.isalpha() and word.islower()) and word not in ".,"
        ]
        edges = []
        for at in marked:
            if not words[at].isalpha():
                for slot, value in _figures(words[at]):
                    edges.append(Edge(slot, at, at + 1, value))
        for at in marked:
            if at and words[at][0].isupper() and words[at - 1] not in (".", ":", "—", "•"):
                for edge in self._names(text, tokens, words, at):
                    if not _is_a_slip(str(edge.value), names):
                        edges.append(edge)
        for given in _GIVEN_NAME.finditer(text) if "reate" in text else ():
            name = given[1] or given[2]
            for short in own_names(name, is_legendary=True):
                later = _occurrences("given_name", short, name, text, tokens)
                edges += [
                    replace(edge, penalty=1) for edge in later if tokens[edge.first].start > given.end()
                ]
        if "{" in text:
            edges += _symbols(words, marked)
        if "counter" in text:
            edges += self._counter_names(words)
        if " — " in text:
            edges += self._flavor_words(text, tokens)
        if "vote" in text or "hoose" in text or "chose" in text:
            edges += self._votes(words)
        if names or "~" in text:
            edges += _own_names((*names, "~"), text, tokens)
        for subtype in filter(self._is_noun, subtypes):
            for form in NOUN_FORMS:
                for spelling in self.inflect(subtype, form):
                    edges += _occurrences(f"new_subtype<{form}>", spelling, subtype, text, tokens)
        return edges

    def _is_noun(self, subtype: str) -> bool:
        """Joke type lines have "subtypes" such as "of" and "The"."""
        return subtype[:1].isupper() and subtype.lower() not in self.joiners

    def _counter_names(self, words: Sequence[str]) -> Iterator[Edge]:
        for at, word in enumerate(words[:-1]):
            if "/" in word and word[0] in "+-−":
                yield Edge("counter_name", at, at + 1, word.replace("−", "-"))
            elif words[at + 1] in ("counter", "counters") and self._is_open_word(
                word if at else word.lower()
            ):
                yield Edge("counter_name", at, at + 1, word.lower(), penalty=1)

    def _votes(self, words: Sequence[str]) -> Iterator[Edge]:
        """The options of a vote or a choice: "votes for time or money", "for each time vote", "chose war"."""
        for at, word in enumerate(words[:-1]):
            neighbours = (words[at - 1], words[at + 1])
            if not _AROUND_A_VOTE.isdisjoint(neighbours) and self._is_open_word(word.lower()):
                yield Edge("vote", at, at + 1, word.lower(), penalty=3)
                if word[0].isupper():
                    yield Edge("option_name", at, at + 1, word, penalty=1)
                if any(word in pair and "or" in pair for pair in pairwise(words[:at])):
                    yield Edge("offered", at, at + 1, word, penalty=3)

    def _is_open_word(self, word: str) -> bool:
        return word.islower() and word.replace("-", "").isalpha() and word not in self.not_counter_names

    def _names(self, text: str, tokens: Sequence[Token], words: Sequence[str], first: int) -> Iterator[Edge]:
        """Runs of capitalised words. "and", "or" and commas more often part two names than sit in one."""
        penalty = 1
        for at in range(first, min(first + _MAX_NAME_TOKENS, len(words))):
            is_a_word_part = text[tokens[at].start - 1].isalpha() and words[at][:1].isalpha()
            if words[at][:1].isupper() or is_a_word_part or _ALSO_IN_A_NAME.match(words[at]):
                yield Edge("name", first, at + 1, text[tokens[first].start : tokens[at].end], penalty)
            elif words[at] == "," and "," in words[first:at]:
                break
            elif words[at] in ("and", "or", ","):
                penalty += 2
            elif words[at] == "." and _ABBREVIATION.fullmatch(words[at - 1]):
                continue
            elif words[at] not in self.joiners and words[at] not in ("'s", "'", "&"):
                break

    def _flavor_words(self, text: str, tokens: Sequence[Token]) -> Iterator[Edge]:
        """Words in title case that stand before a spaced dash, at the start of an ability or mode."""
        first = 0
        for at, token in enumerate(tokens):
            if token.spellings[0] == "—" and at > first and text.startswith(" — ", token.start - 1):
                phrase = text[tokens[first].start : token.start].strip()
                words = phrase.split()
                is_title = all(not word.islower() or word in self.joiners for word in words)
                is_odd = _is_numeral(phrase) or _NO_HEADING.search(phrase) or _NO_TITLE.search(phrase)
                if is_title and not phrase[0].islower() and not is_odd:
                    yield Edge("flavor_word", first, at, phrase, penalty=1)
                    if len(words) == 1:
                        yield Edge("option_name", first, at, phrase, penalty=1)
                    yield from (Edge("title_word", each, each + 1, "") for each in {first, at - 1})
            if token.spellings[0] in ("—", "•", "|", "“", "+", ":"):
                first = at + 1


def _is_numeral(phrase: str) -> bool:
    """That is no flavour word, even with a stray word in it."""
    return any(map(_NUMERALS.fullmatch, (phrase, *_less_one_word(phrase))))


def _less_one_word(phrase: str) -> list[str]:
    words = phrase.split()
    return [" ".join(words[:at] + words[at + 1 :]) for at in range(len(words))]


def _is_a_slip(name: str, own: Sequence[str]) -> bool:
    """It has a stray word, as its shape or the card's own name shows.

    A name of one word may well be part of another: Stangg makes Stangg Twin. So may one before a comma.
    """
    if name.isalpha() or name in own:
        return False
    whole = {each for each in own if " " in each}
    return bool(_NO_TITLE.search(name) or (whole and whole.intersection(_less_one_word(name))))


@lru_cache(maxsize=1024)
def _figures(word: str) -> Sequence[tuple[str, Atom | dict[str, Atom]]]:
    """The slots that a word fills as a figure, each with its value."""
    if sum(map(str.isdigit, word)) > _MAX_DIGITS:
        return ()
    if "/" in word[1:] and word[0] != "{" and word != "and/or":
        power, toughness = word.split("/")
        signs = (power[0] in "+-−") + (toughness[0] in "+-−")
        if signs != 1:
            return [
                ("boost" if signs else "stats", {"power": _number(power), "toughness": _number(toughness)})
            ]
    elif re.fullmatch(r"[0-9][0-9,]*", word):
        slots = ("number", "large_number") if len(word) > 2 else ("number",)
        return [(slot, _number(word)) for slot in slots]
    elif re.fullmatch(r"[+\-−](?:[0-9]+|X)", word):
        return [("signed", _number(word))]
    elif re.fullmatch(r"d[0-9]+", word):
        return [("die", int(word[1:]))]
    return ()


def _symbols(words: Sequence[str], marked: Sequence[int]) -> Iterator[Edge]:
    """A run of like symbols is one value."""
    after = 0
    for first in marked:
        if first >= after and (slot := _symbol_slot(words[first])):
            after = first + 1
            while after < len(words) and _symbol_slot(words[after]) == slot:
                after += 1
            yield Edge(slot, first, after, "".join(words[first:after]) if slot == "mana" else after - first)


@lru_cache(maxsize=1024)
def _symbol_slot(word: str) -> str | None:
    return ("mana" if is_mana(word[1:-1]) else _COUNTED_SYMBOLS.get(word)) if word[:1] == "{" else None


def _own_names(names: Sequence[str], text: str, tokens: Sequence[Token]) -> Iterator[Edge]:
    """Longer names first: in "Mira and Tolo attack", "Mira" is not the card a second time."""
    taken: set[int] = set()
    for name in sorted(names, key=len, reverse=True):
        for edge in _occurrences("own_name", name, {}, text, tokens):
            if taken.isdisjoint(range(edge.first, edge.after)):
                taken.update(range(edge.first, edge.after))
                yield edge
                if name.endswith("s") or " & " in name or " and " in name:
                    yield replace(edge, slot="own_plural_name")


def _occurrences(
    slot: str, phrase: str, value: str | dict[str, Atom], text: str, tokens: Sequence[Token]
) -> Iterator[Edge]:
    start = text.find(phrase)
    while start >= 0:
        end = start + len(phrase)
        first = bisect_left(tokens, start, key=attrgetter("start"))
        last = bisect_left(tokens, end, key=attrgetter("end"))
        if last < len(tokens) and tokens[last].end == end:
            while first < len(tokens) and tokens[first].start == start:  # a stop after a quote has no width
                yield Edge(slot, first, last + 1, value)
                first += 1
        start = text.find(phrase, start + 1)
