"""One listed word while it is being learnt: its guesses, the lines to try them on, and what is settled."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.learning import guesses
from cardlex.syntax.learning.listings import Face, Line, Listing, Search, lines_with, usual_reminder
from cardlex.syntax.learning.shapes import ABILITY, ACTION, HEADINGS, SHAPES, SIDE_LISTS, sort_of
from cardlex.syntax.learnt import Entry, LearntWord, stems_of
from cardlex.syntax.tokens import blank_reminders

_DOUBT = 100  # more than the penalties of any reading that does without a guess
_CARDS_FOR_AN_ABILITY_WORD = 3  # a flavour word is for one card, and seldom comes back on a second
_A_PLAYER_BEFORE = re.compile(
    r"\b(?:you(?! control| own)|players?|opponents?|controllers?|owners?|they|who)\b[^,.]{0,14}$", re.I
)
_A_SUBJECT_BEFORE = re.compile(r"\b(?:you|you've|would|may|can't|can|to|or|don't) $", re.I)
_OPENS_AN_ABILITY = re.compile(r"(?:When|Whenever|At|As|This|If you cast|You may cast|\[cost\]|\{)(?!\w)")


class Mention(NamedTuple):
    line: Line
    start: int
    end: int

    @property
    def frame(self) -> tuple[object, ...]:
        """The same for mentions that would teach the same."""
        text = self.line.text
        after = re.sub(r"(\{[^{}]*\})+", "{}", re.sub(r"\d+", "1", text[self.end :])).split()[:3]
        return *text[: self.start].split()[-1:], text[self.start : self.end], *after


def may_be_flavor(grammar: OracleGrammar, heading: str, faces: Sequence[Face]) -> bool:
    """A flavour word is in title case. If it is one word, only its rarity tells it from an ability word."""
    later = heading.split()[1:]
    if later:
        return all(not word[0].islower() or word in grammar.slots.joiners for word in later)
    return len({face.card_name.removeprefix("A-") for face in faces[:20]}) < _CARDS_FOR_AN_ABILITY_WORD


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
        self._learn_heading(search)
        self._guess(self._lines)

    def _guess(self, lines: Sequence[Line]) -> None:
        self._text = "\n".join(line.printed for line in lines)
        found = guesses.guesses(self._grammar, self.name, self._text, self.reminder)
        self._guesses = [each for each in found if self._fits_the_wording(each)]
        self.stems = LearntWord.of(self.name, self._guesses).stems

    def _learn_heading(self, search: Search) -> None:
        """No parse tells a keyword before a dash from an ability word, nor that from a flavour word."""
        name, first = re.escape(self.name), self.name.partition(" ")[0]
        heading = re.compile(rf'(?i)(?:^|["•|—] ?)({name}) [—–-] ')
        found = [(match[1], line) for line in self._lines if (match := heading.search(line.text))]
        if not found or 4 * len(found) < sum(self.name in line.text.lower() for line in self._lines):
            return  # a keyword may be a flavour word too, on a card or two
        faces = [line.face for _, line in found]
        # An ability word has no rules meaning, so no text speaks of it, and it has no reminder of its own.
        uses = [f"{self.name} abilit", f"{self.name} cost", f"have {self.name}"]
        reminded = sum(f"({self.reminder})" in line.printed for _, line in found)
        is_keyword = (
            self.reminder.startswith("Activate ")
            or reminded > max(len(found) / 2, 2)
            or lines_with(uses, [*self.listing.faces, *search(uses)])
        )
        for words, line in found:
            if is_keyword or self.listing.wording or not may_be_flavor(self._grammar, words, faces):
                word_list = "ability_keyword" if is_keyword else "ability_word"
                self.keep(Entry(word_list, first + words[len(first) :], self.name), line.face)

    def _fits_the_wording(self, entry: Entry) -> bool:
        """A designer's "Tidal [number]" takes a number, whatever a card of theirs gives it."""
        kinds = {re.sub(r" \d+$", "", each) for each in re.findall(r"\[([^\]]+)\]", self.listing.wording)}
        if not kinds or entry.word_list in SIDE_LISTS:
            return True
        argument = set(SHAPES[entry.word_list].argument.split(" and "))
        if "{[" in self.listing.wording:  # "Toll {[number]}"
            return argument == {"cost"}
        is_open = not kinds <= {"number", "cost"}
        takes_more = not argument <= {"number", "cost", "none"}
        return argument & {"number", "cost"} == kinds & {"number", "cost"} and (is_open or not takes_more)

    def examples(self) -> Iterator[tuple[str, bool]]:
        """A designer's wording as lines of a card, each with whether to trust it more than their cards."""
        if not self.listing.wording or self.entries:
            return
        filled = self.listing.wording.replace("{[", "{2[")
        for kind, value in (
            (r"(?<=\{2)\[[^\]]*\]", ""),
            (r"\[number[^\]]*\]", "2"),
            (r"\[cost[^\]]*\]", "{2}"),
        ):
            filled = re.sub(kind, value, filled)
        is_ability = bool(_OPENS_AN_ABILITY.match(self.reminder))
        is_action = self.reminder.startswith("To ")
        for quality in ("a creature", "creature", "creatures"):
            line = re.sub(r"\[[^\]]*\]", quality, filled[:1].upper() + filled[1:])
            yield line + "." * is_action, is_ability or is_action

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
            yield from (Mention(line, *match.span()) for match in pattern.finditer(line.text))

    @property
    def sort(self) -> str:
        return sort_of({entry.word_list for entry in self.entries})

    def word(self) -> LearntWord:
        """What is settled."""
        facts = ""
        if self.sort == ACTION:
            facts = guesses.action_facts(self.reminder)
        elif self.sort == ABILITY:
            own = (
                blank_reminders(each.text) for each in self.listing.faces if self.name in each.text.lower()
            )
            blanked = map(blank_reminders, self._text.splitlines())
            facts = guesses.ability_facts(self.name, self.reminder, "\n".join([*own, *blanked]))
        return LearntWord.of(self.name, self.entries, facts)

    def offer(self, text: str, is_listed: bool) -> LearntWord:
        """What is settled, and the guesses that this line may settle."""
        lowered = text.lower()
        at = min((lowered.find(stem) for stem in self.stems if stem in lowered), default=0)
        before, word = text[:at], re.match(r"[\w-]*", lowered[at:])[0]  # type: ignore[index]
        by_a_permanent = word.endswith(("s", "ed")) and not _A_PLAYER_BEFORE.search(before)
        # A card that lists the word may show any use of it. Another may only speak of what is settled, as in
        # "Whenever you cycle"; and so may a designer's own, once the declaration has settled the sort.
        is_free = is_listed and not (self.listing.wording and self.entries)
        may_be_a_verb = self.sort == ABILITY and (
            word.endswith(("s", "ed")) or _A_SUBJECT_BEFORE.search(before)
        )
        offered = list(self.entries)
        for entry in self._guesses if is_listed or self.entries else ():
            shape = SHAPES.get(entry.word_list)
            if entry.word_list == "done_to" and self.sort != ACTION:
                continue
            if not shape:
                rank = 2 + SIDE_LISTS.index(entry.word_list)
            elif is_free or (shape.sort == ACTION and (may_be_a_verb or (is_listed and self.sort == ACTION))):
                rank = list(SHAPES).index(entry.word_list) + 20 * (shape.sort == ACTION)
                rank -= 12 * (shape.subject == "permanent" and by_a_permanent)
            else:
                continue
            offered.append(entry._replace(doubt=_DOUBT + rank))
        return LearntWord(self.name, tuple(offered), self.stems)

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
