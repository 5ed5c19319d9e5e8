"""One listed word while it is being learnt: its guesses, the lines to try them on, and what is settled."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.learning import guesses
from cardlex.syntax.learning.declarations import fits, has_a_quality
from cardlex.syntax.learning.headings import heading_entries
from cardlex.syntax.learning.listings import Face, Line, Listing, Search, lines_with, usual_reminder
from cardlex.syntax.learning.shapes import ABILITY, ACTION, HEADINGS, SHAPES, SIDE_LISTS, STATE, sort_of
from cardlex.syntax.learnt import Entry, LearntWord, stems_of
from cardlex.syntax.tokens import blank_reminders

_DOUBT = 100  # more than the penalties of any reading that does without a guess
_A_PLAYER_BEFORE = re.compile(
    r"\b(?:you(?! control| own)|players?|opponents?|controllers?|owners?|they|who)\b[^,.]{0,14}$", re.I
)
_INFLECTED = re.compile(r"[\w-]*(?:s|ed)\b")
_A_SUBJECT_BEFORE = re.compile(r"\b(?:you|you've|would|may|can't|can|to|or|don't) $", re.I)


class Mention(NamedTuple):
    line: Line
    start: int
    end: int
    is_declared: bool

    @property
    def plainness(self) -> tuple[object, ...]:
        """A line that opens with the word shows its sort best, unless a designer may have slipped on it."""
        return (self.start > 0) != self.is_declared, len(self.line.text.rstrip()), self.line.text

    @property
    def frame(self) -> tuple[object, ...]:
        """The same for mentions that would teach the same."""
        text = self.line.text
        after = re.sub(r"(\{[^{}]*\})+", "{}", re.sub(r"\d+", "1", text[self.end :])).split()[:3]
        return *text[: self.start].split()[-1:], text[self.start : self.end], *after


class Candidate:
    def __init__(self, grammar: OracleGrammar, listing: Listing, search: Search) -> None:
        self.listing, self.name = listing, listing.name.lower()
        self.entries: dict[Entry, Face] = {}  # with the card that taught each
        self.card_ids = {face.card_id for face in listing.faces}
        self._grammar = grammar
        self._guesses: list[Entry] = []
        verb = guesses.verb_forms(grammar, self.name.partition(" ")[0])
        self._roots = stems_of([guesses.root(self.name), *"|".join(verb).split("|")])
        self._lines = lines_with(self._roots, listing.faces)
        self.reminder = listing.reminder or usual_reminder(guesses.root(self.name), self._lines)
        for entry, face in heading_entries(grammar, listing, self._lines, self.reminder, search):
            self.keep(entry, face)
        self._guess(self._lines)

    def _guess(self, lines: Sequence[Line]) -> None:
        self._text = "\n".join([self.listing.wording, *(line.printed for line in lines)])
        found = guesses.guesses(self._grammar, self.name, self._text, self.reminder)
        self._guesses = [each for each in found if fits(self.listing.wording, each.word_list)]
        self.stems = LearntWord.of(self.name, self._guesses).stems

    def own_mentions(self) -> Iterator[Mention]:
        return self._mentions(self.listing.faces)

    def other_mentions(self, search: Search) -> Iterator[Mention]:
        """On the cards that do not list the word. They may have forms of it that the others lack."""
        faces = [face for face in search([*self._roots, *self.stems]) if face.card_id not in self.card_ids]
        self._guess(self._lines + lines_with(self._roots, faces))
        return self._mentions(faces)

    def _mentions(self, faces: Sequence[Face]) -> Iterator[Mention]:
        spellings = {words for each in self._guesses for words, _ in each.spellings()}
        longest_first = "|".join(map(re.escape, sorted(spellings, key=lambda each: (-len(each), each))))
        pattern = re.compile(rf"(?i)(?<![\w-])(?:non-?)?(?:{longest_first})(?![\w-]| — )")
        for line in lines_with(self.stems, faces):
            yield from (
                Mention(line, *match.span(), bool(self.listing.wording))
                for match in pattern.finditer(line.text)
            )

    @property
    def sort(self) -> str:
        return sort_of({entry.word_list for entry in self.entries})

    def word(self) -> LearntWord:
        """What is settled."""
        facts = ""
        if self.sort == ACTION:
            facts = guesses.action_facts(self.reminder)
        elif self.sort == ABILITY:
            texts = [each.text for each in self.listing.faces if self.name in each.text.lower()]
            lines = map(blank_reminders, "\n".join([*texts, self._text]).splitlines())
            facts = guesses.ability_facts(self.name, self.reminder, "\n".join(lines))
        return LearntWord.of(self.name, self.entries, facts)

    def offer(self, text: str, is_listed: bool) -> LearntWord:
        """What is settled, and the guesses that this line may settle."""
        at = min((text.lower().find(stem) for stem in self.stems if stem in text.lower()), default=0)
        is_inflected = bool(_INFLECTED.match(text, at))
        subject = "permanent" if is_inflected and not _A_PLAYER_BEFORE.search(text[:at]) else "player"
        # A card that lists the word may show any use of it. Another may only speak of what is settled, as in
        # "Whenever you cycle"; and so may a designer's own, once the declaration has settled the sort.
        if is_listed and (not self.listing.wording or self.sort == STATE):
            sorts = [ABILITY, ACTION]
        elif is_listed and has_a_quality(self.listing.wording):
            sorts = [self.sort]
        elif self.sort == ABILITY:
            sorts = [ACTION] if is_inflected or _A_SUBJECT_BEFORE.search(text[:at]) else []
        else:
            sorts = [ACTION] if is_listed and self.sort == ACTION else []
        lists = _by_preference(sorts, subject) if is_listed or self.entries else []
        if self.sort != ACTION:
            lists = [each for each in lists if each != "done_to"]
        offered = [
            each._replace(doubt=_DOUBT + lists.index(each.word_list))
            for each in self._guesses
            if each.word_list in lists
        ]
        return LearntWord(self.name, (*self.entries, *offered), self.stems)

    def is_in_the_lexicon(self, entry: Entry) -> bool:
        return entry.words in self._grammar.definitions.word_lists[entry.word_list].entries

    def keep(self, entry: Entry, face: Face) -> None:
        entry = entry._replace(doubt=0)
        self.entries.setdefault(entry, face)
        for other in self._guesses:  # "Battle Song 2", and "has battle song 2"
            if (other.word_list, other.words.lower()) == (entry.word_list, entry.words.lower()):
                self.entries.setdefault(other, face)
        # Any text may name what it has learnt: "with affinity", "Whenever you scry".
        shape = SHAPES.get(entry.word_list)
        if not shape or entry.word_list in HEADINGS or shape.argument == "none":
            return
        if shape.sort == ABILITY and not set(shape.argument.split(" and ")) <= {"number", "cost"}:
            self.entries.setdefault(Entry("other_keyword", entry.words[: len(self.name)], self.name), face)
        elif shape.sort == ACTION and entry.value == guesses.value_of(entry.words):
            self.entries.setdefault(entry._replace(word_list="event_action"), face)


def _by_preference(sorts: Sequence[str], subject: str) -> list[str]:
    """Word lists. A trigger takes any verb whatever its subject, so the subject must choose among them."""
    lists = [name for name, shape in SHAPES.items() if shape.sort in sorts]
    verbs = sorted(
        (each for each in lists if SHAPES[each].subject), key=lambda each: SHAPES[each].subject != subject
    )
    return [*(each for each in lists if each not in verbs), *SIDE_LISTS, *verbs]
