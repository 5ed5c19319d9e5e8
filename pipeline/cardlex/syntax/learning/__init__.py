"""Learns the keywords that the lexicon lacks, from the cards that list them. docs/new-sets.md explains.

Each word gets every entry that it might have in the lexicon, as guesses that carry a heavy penalty. A line
that parses only with a guess settles that guess. So the grammar itself tells a word's sort and its argument,
and a line that parses as it is teaches nothing.
"""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from cardlex.syntax.context import Context
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.learning.candidate import Candidate, Mention
from cardlex.syntax.learning.declarations import declared_name, examples, settles_the_sort
from cardlex.syntax.learning.headings import is_flavor_word
from cardlex.syntax.learning.listings import Face, Listing, Search, lines_with
from cardlex.syntax.learning.shapes import ABILITY_WORD, SHAPES, STATE, shapes_of, sort_of
from cardlex.syntax.learning.trials import TryLine, try_line
from cardlex.syntax.learnt import LearntWord, perhaps_in
from cardlex.syntax.tokens import blank_cleave_brackets, blank_reminders, split_words, tokenise

__all__ = ["Face", "Lesson", "Listing", "learn", "lexicon_keywords"]

_NAME = re.compile(r"[^\W\d_][\w'!-]*(?: [\w'!-]+){0,6}")  # no more than a word list can hold
_TRIES = 3  # lines with one frame, or cards with one word, since any one may fail for another reason
_NOWHERE = Face("", "", "", "", (), ())


class Lesson(NamedTuple):
    word: LearntWord
    reminder: str
    face: Face  # the first that taught it
    cards: int  # how many list it or, if it is declared, use it

    @property
    def sort(self) -> str:
        return sort_of(self._lists)

    @property
    def argument(self) -> str:
        return " or ".join(dict.fromkeys(each.argument for each in shapes_of(self._lists))) or "none"

    @property
    def _lists(self) -> set[str]:
        return {each.word_list for each in self.word.entries}


def lexicon_keywords(grammar: OracleGrammar) -> set[str]:
    """In lower case."""
    return {
        words.lower()
        for name in (*SHAPES, "other_keyword", "keyword_in_rules")
        for words in grammar.words(name)
    }


def learn(
    grammar: OracleGrammar,
    listings: Sequence[Listing],
    search: Search,
    known: Context,
    read: TryLine | None = None,
) -> list[Lesson]:
    """`search` finds cards that use a word without listing it. `known` has what was learnt before.

    `read` stands in for `try_line`, for a caller that remembers its results.
    """
    read = read or partial(try_line, grammar)
    named = [each._replace(name=declared_name(each)) if each.wording else each for each in listings]
    candidates = [
        Candidate(grammar, each, search)
        for each in sorted(named, key=lambda each: each.name)
        if _NAME.fullmatch(each.name)
        and (
            each.wording
            or not (is_flavor_word(grammar, each) or _is_in_the_rules(grammar, read, each, known))
        )
    ]
    _try_examples(read, [each for each in candidates if settles_the_sort(each.listing)], known)
    _try_all(read, candidates, [each.own_mentions() for each in candidates], known)
    _try_examples(read, candidates, known)
    learnt = [each for each in candidates if each.entries]
    others = [each.other_mentions(search) for each in learnt if each.sort != ABILITY_WORD]
    _try_all(read, learnt, others, known)
    return list(map(_lesson, learnt))


def _is_in_the_rules(grammar: OracleGrammar, read: TryLine, listing: Listing, known: Context) -> bool:
    """The rules have all its words, as they have "mill", and most of its simplest cards parse as they are."""
    words = split_words(listing.name.lower())
    if (
        len(words) == 2
        and words[1] in ("walk", "cycling")
        and words[0].capitalize() in grammar.words("known_subtype")
    ):
        return True
    if not all({word, word.capitalize()} & grammar.parser.vocabulary for word in words):
        return False
    simplest = sorted(listing.faces, key=lambda face: (len(face.text), face.card_name))[:_TRIES]
    parsed = 0
    for face in simplest:
        parsed += all(
            f"{listing.name} — " not in line.printed
            and read(line.printed, _context(face, known)).status != "failed"
            for line in lines_with([words[0].rstrip("-")], [face])
        )
        if 2 * parsed > len(simplest):
            return True
    return False


def _context(face: Face, known: Context) -> Context:
    return face.context(known.subtypes)._replace(words=known.words)


def _try_examples(read: TryLine, candidates: Sequence[Candidate], known: Context) -> None:
    """For the declared keywords whose sort is not yet settled."""
    for candidate in candidates:
        for line in examples(candidate.listing):
            if candidate.sort == STATE:
                _try(read, [candidate], line, _NOWHERE, known)


def _try_all(
    read: TryLine,
    candidates: Sequence[Candidate],
    mentions: Sequence[Iterable[Mention]],
    known: Context,
) -> None:
    """Tries a line for each way in which a word is used, the plainest first."""
    frames: dict[object, dict[str, Mention]] = {}
    for mention in chain(*mentions):
        frames.setdefault(mention.frame, {}).setdefault(mention.line.text, mention)

    plainness = attrgetter("plainness")
    groups = [sorted(each.values(), key=plainness)[:_TRIES] for each in frames.values()]
    for group in sorted(groups, key=lambda group: plainness(group[0])):
        for mention in group:
            if _try(read, candidates, mention.line.printed, mention.line.face, known):
                break


def _try(read: TryLine, candidates: Sequence[Candidate], line: str, face: Face, known: Context) -> bool:
    """Whether the line parses. The guesses that it needs for that are kept."""
    text = blank_cleave_brackets(blank_reminders(line))[0]
    lowered = text.lower()
    offers = [
        (each, each.offer(text, face is _NOWHERE or face.card_id in each.card_ids))
        for each in candidates
        if any(map(lowered.__contains__, each.stems))
    ]
    context = _context(face, known)
    trial = read(line, context._replace(words=(*context.words, *(word for _, word in offers))))
    used = set(trial.uses)
    tokens = tokenise(text)
    for candidate, word in offers:
        for edge, entry in sorted(word.matches(tokens), key=lambda match: match[0].penalty):
            if (use := (entry.word_list, tokens[edge.first].start, tokens[edge.after - 1].end)) in used:
                used.remove(use)
                if not candidate.is_in_the_lexicon(entry):
                    candidate.keep(entry, face)
    return trial.status == "parsed"


def _lesson(candidate: Candidate) -> Lesson:
    word = candidate.word()
    users = [each for each in candidate.listing.faces if perhaps_in(each.text, [word])]
    face = next((each for each in (*candidate.entries.values(), *users) if each is not _NOWHERE), _NOWHERE)
    return Lesson(word, candidate.reminder, face, len({each.card_id for each in users}))
