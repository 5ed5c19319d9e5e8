"""Keywords that a build learnt from the cards. A meaning has their names, and their use shows their shape."""

from collections.abc import Iterable, Iterator
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch.telling import role
from cardlex.meaning.writing.style import OracleStyle
from cardlex.syntax.english import VERB_FORMS
from cardlex.syntax.learnt import Entry, LearntWord


def new_words(terms: Iterable[Any], style: OracleStyle) -> tuple[LearntWord, ...]:
    """What the reader must be told, to read these terms back."""
    entries: dict[str, set[Entry]] = {}
    for entry in (each for term in terms for each in _entries(term, style)):
        if entry.value not in style.known_words:
            entries.setdefault(entry.words, set()).add(entry)
    return tuple(LearntWord.of(name, own) for name, own in entries.items())


def _entries(term: Any, style: OracleStyle) -> Iterator[Entry]:
    if isinstance(term, m.Ability) and term.heading:
        yield Entry("ability_keyword", term.heading, term.heading)
    if type(term) is m.Keyword and term.name.strip():
        shape = ["number"] * (term.amount is not None) + ["cost"] * (term.cost is not None)
        yield Entry(f"{'_and_'.join(shape) or 'plain'}_keyword", term.name, term.name)
    elif getattr(term, "verb", "") == "keyword_action" and type(name := role(term, "keyword")) is m.Named:
        words = name.name.replace("_", " ")
        if words.strip() == words != "":
            forms = " ".join(style.inflect(words.partition(" ")[0], form)[0] for form in VERB_FORMS)
            shape = (
                ["number"]
                if term.amount is not None
                else ["object"] * (term.object is not None or term.is_passive)
            )
            yield Entry(f"{''.join(shape) or 'plain'}_action", words, name.name, forms)
            yield Entry("_".join(["permanent", *shape, "action"]), words, name.name, forms)
