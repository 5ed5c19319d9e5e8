"""What may be typed next: a card's name, a type or a keyword."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardlex.cards.editor.catalogue import Catalogue
from cardlex.cards.editor.document import Document
from cardlex.cards.files import mana
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.kinds import KEYWORD_LISTS

MOST_NAMES = 100
_LONGEST_NAME = 12  # words


class Completion(NamedTuple):
    text: str
    kind: str  # card, type, subtype, keyword or ability word
    start: int  # the column from which it replaces what was typed


def complete(document: Document, catalogue: Catalogue, line: int, column: int) -> list[Completion]:
    typed = document.line(line)[:column].replace("’", "'")
    above = [text for text in document.lines_above(line) if not mana.from_braces(text.strip())]
    # A phrase may be several words in: "first str". The longest start that matches comes first.
    starts = [word.start() for word in re.finditer(r"(?<![\w'{])\w", typed)][-_LONGEST_NAME:]
    if not re.search(r"[\w']$", typed):
        starts.append(len(typed))
    if not above:
        starts = [len(typed) - len(typed.lstrip())]

    found: dict[str, Completion] = {}
    for start in starts:
        before, prefix = typed[:start], typed[start:]
        is_name_due = not above or before.endswith(("named ", "artner with "))
        words = (
            [] if is_name_due else _types(document, before) if len(above) == 1 else _words(document, before)
        )
        if is_name_due or (len(above) > 1 and prefix[:1].isupper() and len(prefix) > 2):
            own = [
                name
                for name in document.cards
                if above or name != document.line(line).partition("{")[0].strip()
            ]
            words = [*words, *((name, "card") for name in (*own, *catalogue.names(prefix, MOST_NAMES)))]
        for text, kind in words:
            if text.lower().startswith(prefix.lower()):
                found.setdefault(text, Completion(text, kind, start))
        if is_name_due and found:
            break
    return list(found.values())


def _subtypes(document: Document) -> Iterator[tuple[str, str]]:
    return ((word, "subtype") for word in (*load_grammar().words("known_subtype"), *document.learnt.subtypes))


def _entries(*word_lists: str) -> list[str]:
    return [word for name in word_lists for word in load_grammar().words(name)]


def _types(document: Document, before: str) -> Iterator[tuple[str, str]]:
    has_dash = re.search("[-–—]", before)
    if not has_dash:
        yield from ((word.capitalize(), "type") for word in _entries("supertype", "card_type"))
    if before.strip():
        yield from _subtypes(document)


def _words(document: Document, before: str) -> Iterator[tuple[str, str]]:
    starts_sentence = re.search(r'(?:^|[.:•—|"“])\s*$', before)
    kinds = {
        "keyword": [
            *_entries(*KEYWORD_LISTS, "ability_keyword"),
            *(each.name for each in document.learnt.words),
        ],
        "type": _entries("supertype", "card_type"),
    }
    if starts_sentence:
        kinds["ability word"] = _entries("ability_word")
    for kind, words in kinds.items():
        yield from ((word[0].upper() + word[1:] if starts_sentence else word, kind) for word in words)
    yield from _subtypes(document)
