"""Words before a dash. No parse tells a keyword there from an ability word, nor that from a flavour word."""

import re
from collections.abc import Iterator, Sequence

from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.learning.listings import Face, Line, Listing, Search
from cardlex.syntax.learnt import Entry

_CARDS_FOR_AN_ABILITY_WORD = 3  # a flavour word is for one card, and seldom comes back on a second
_NUMBER = r"(?: \d+(?! . \{[^:]*$))?"  # as in "Descend 4 —", but not before a cost: "Awaken 4 — {5}{U}"


def is_flavor_word(grammar: OracleGrammar, listing: Listing) -> bool:
    """A quick test that most unknown words meet: it heads a line of each of its cards, as one would."""
    heading = f"{listing.name.lower()} — "
    headed = [
        face for face in listing.faces if heading in face.text.lower() and "(Activate " not in face.text
    ]
    if not headed or {face.card_id for face in headed} != {face.card_id for face in listing.faces}:
        return False
    printed = (face.text[face.text.lower().index(heading) :][: len(listing.name)] for face in headed)
    return all(_may_be_flavor(grammar, each, headed) for each in printed)


def heading_entries(
    grammar: OracleGrammar, listing: Listing, lines: Sequence[Line], reminder: str, search: Search
) -> Iterator[tuple[Entry, Face]]:
    name = listing.name.lower()
    numbered = "" if listing.wording else _NUMBER
    heading = re.compile(rf'(?i)(?:^|["•|—] ?)({re.escape(name)}{numbered}) [—–-] ')
    found = [(match[1], line) for line in lines if (match := heading.search(line.text))]
    if not found or 4 * len(found) < sum(name in line.text.lower() for line in lines):
        return  # a keyword may be a flavour word too, on a card or two
    # An ability word has no rules meaning, so no text speaks of it, and it has no reminder of its own.
    spoken_of = re.compile(rf"(?i)\b(?:{re.escape(name)} (?:abilit|cost)|have {re.escape(name)}\b)")
    is_keyword = (
        reminder.startswith("Activate ")
        or sum(f"({reminder})" in line.printed for _, line in found) > max(len(found) / 2, 2)
        or any(spoken_of.search(face.text) for face in (*listing.faces, *search([name])))
    )
    first, faces = name.partition(" ")[0], [line.face for _, line in found]
    for words, line in found:
        number = words[len(name) :]
        if is_keyword or number or listing.wording or not _may_be_flavor(grammar, words, faces):
            word_list = "ability_keyword" if is_keyword else "ability_word"
            yield Entry(word_list, first + words[len(first) :], name + number), line.face


def _may_be_flavor(grammar: OracleGrammar, heading: str, faces: Sequence[Face]) -> bool:
    """A flavour word is in title case. If it is one word, only its rarity tells it from an ability word."""
    if later := heading.split()[1:]:
        return all(not word[0].islower() or word in grammar.slots.joiners for word in later)
    return len({face.card_name.removeprefix("A-") for face in faces[:20]}) < _CARDS_FOR_AN_ABILITY_WORD
