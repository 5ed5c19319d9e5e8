"""Writes a meaning as text: the first wording that reads back to it."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from cardlex.common.errors import CardlexError
from cardlex.engine import WorkLimitError
from cardlex.meaning import model as m
from cardlex.meaning.passes import Line, understand_text
from cardlex.meaning.vocabulary import load_vocabulary
from cardlex.meaning.writing import links
from cardlex.meaning.writing.meanings import read_abilities
from cardlex.meaning.writing.naming import Naming
from cardlex.meaning.writing.new_words import new_words
from cardlex.meaning.writing.sketch.telling import walk
from cardlex.meaning.writing.wordings import Phraser
from cardlex.syntax.context import Context
from cardlex.syntax.slots import own_names

MAX_TRIES = 60  # wordings that are read back for one ability
_FIRST_TRIES = 2
_TRIES_AS_ANOTHER_TYPE = 5
_WORKED_OUT = ("from_zones", "to_zones")
_IN_ORDER = ("steps", "modes", "abilities")


class Written(NamedTuple):
    text: str | None
    reason: str | None = None


def write_json(phraser: Phraser, meaning: str, naming: Naming) -> Written:
    try:
        return write(phraser, read_abilities(meaning), naming)
    except CardlexError as error:
        return Written(None, str(error))


def write(phraser: Phraser, abilities: Sequence[m.Ability], naming: Naming) -> Written:
    """Keywords share a line, and other abilities have their own."""
    if len(abilities) > 1 and not all(type(each) is m.Keyword and not each.modes for each in abilities):
        return _line_by_line(phraser, abilities, naming)
    if len(abilities) == 1 and _names_its_grantor(abilities[0]):
        return _as_granted(phraser, abilities[0], naming)
    try:
        written = _Search(phraser, abilities, naming).first()
    except (WorkLimitError, RecursionError):
        written = Written(None, "This is too intricate: its wordings take too much work to find")
    return _line_by_line(phraser, abilities, naming) if len(abilities) > 1 and not written.text else written


def _names_its_grantor(ability: m.Ability) -> bool:
    terms = walk(ability, lambda term: term is ability or not isinstance(term, m.Ability))
    return m.This(is_grantor=True) in terms


def _as_granted(phraser: Phraser, ability: m.Ability, naming: Naming) -> Written:
    """Only inside quotation marks do "this creature" and the card's name differ."""
    host = m.Host("equipped", (m.CardType("creature"),))
    grant = m.Static(m.Do("gain_ability", subject=host, roles=(m.Role("ability", ability),)))
    text, reason = write(phraser, [grant], naming)
    return Written(text and text.partition('"')[2].removesuffix('"'), reason)


def _line_by_line(phraser: Phraser, abilities: Sequence[m.Ability], naming: Naming) -> Written:
    texts = []
    for each in abilities:
        if not (written := write(phraser, [each], naming)).text:
            return written
        texts.append(written.text)
    return Written("\n".join(texts))


class _Search:
    def __init__(self, phraser: Phraser, abilities: Sequence[m.Ability], naming: Naming) -> None:
        self.phraser, self.abilities, self.naming = phraser, abilities, naming
        self.wanted = [json.loads(msgspec.json.encode(each)) for each in abilities]
        terms = [term for each in abilities for term in walk(each)]
        subtypes = {term.name for term in terms if type(term) is m.Subtype} - phraser.style.known_subtypes
        is_spell = type(abilities[0]) is m.Spell or bool(naming.is_spell)
        names = tuple(own_names(naming.name, is_legendary=False))
        self.context = Context(
            names, is_spell, tuple(sorted(subtypes)), words=new_words(terms, phraser.style)
        )
        self._is_linked = links.is_linked(abilities[0])
        self._above: dict[str, str | None] = {}
        # A meaning that was typed may leave out the zones that are worked out, and list things in any order.
        self._has_zones = any(getattr(term, name, None) for term in terms for name in _WORKED_OUT)

    def first(self) -> Written:
        tried: list[tuple[str, list[Line]]] = []
        for text in self._wordings():
            for lines in self._readings(text, self.context):
                if self._meanings(lines) == self.wanted:
                    return Written(text)
                tried.append((text, lines))
        if type(self.abilities[0]) is not m.Spell:  # "If you cast this spell, ..." may stand on either
            other = self.context._replace(is_spell=not self.context.is_spell)
            for text, _ in tried[:_TRIES_AS_ANOTHER_TYPE]:
                if any(self._meanings(lines) == self.wanted for lines in self._readings(text, other)):
                    return Written(text)
        for text, lines in tried:
            if self._loosely(self._meanings(lines)) == self._loosely(self.wanted):
                return Written(text)
        return Written(None, _why_not(*tried[0]) if tried else "The grammar has no wording for this meaning")

    def _wordings(self) -> Iterator[str]:
        """The usual ones are found much sooner, and the first of them is nearly always right."""
        seen = set()
        for only_usual, tries in ((True, _FIRST_TRIES), (False, MAX_TRIES)):
            for _, text in islice(self.phraser.wordings(self.abilities, self.naming, only_usual), tries):
                if text not in seen:
                    seen.add(text)
                    yield text

    def _readings(self, text: str, context: Context) -> Iterator[list[Line]]:
        grammar = self.phraser.grammar
        if not self._is_linked:
            yield understand_text(grammar, text, context)
            return
        for verb in links.linking_verbs(text, load_vocabulary(grammar.folder)):
            if above := self._text_above(verb):
                yield understand_text(grammar, f"{above}\n{text}", context)[above.count("\n") + 1 :]

    def _text_above(self, verb: str) -> str | None:
        if verb not in self._above:
            found = [self._understood(each) for each in links.abilities_above(self.abilities[0], verb)]
            self._above[verb] = "\n".join(filter(None, found)) if all(found) else None
        return self._above[verb]

    def _understood(self, ability: m.Ability) -> str | None:
        """The wording that loses least, of an ability whose zones nobody has worked out."""
        search = _Search(self.phraser, [ability], self.naming)
        search._has_zones, fallback = False, None
        for _, text in islice(self.phraser.wordings([ability], self.naming), MAX_TRIES // 4):
            meanings = search._meanings(understand_text(self.phraser.grammar, text, self.context))
            if search._loosely(meanings) == search._loosely(search.wanted):
                return text
            fallback = fallback or (text if meanings else None)
        return fallback

    def _meanings(self, lines: list[Line]) -> list[Any]:
        found = [json.loads(each) for line in lines for each in line.meanings]
        is_below_a_keyword = self.abilities[0].modes and len(found) == 2 and found[0]["node"] == "keyword"
        return found[1:] if is_below_a_keyword else found

    def _loosely(self, meanings: list[Any]) -> list[Any]:
        return [_loose(each, () if self._has_zones else _WORKED_OUT) for each in meanings]


def _loose(data: Any, left_out: Sequence[str]) -> Any:
    """With sets in one order, and for an id the description that has it."""
    described: dict[int, Any] = {}
    pointed_to: set[int] = set()
    terms = [data]
    for term in terms:
        if term["node"] == "ref":
            pointed_to.add(term["id"])
        elif "id" in term:
            described[term["id"]] = term
        values = (each for value in term.values() for each in (value if type(value) is list else [value]))
        terms += [each for each in values if type(each) is dict]
    numbers = {old: new for new, old in enumerate(each for each in described if each in pointed_to)}

    def tidy(term: Any) -> Any:
        if type(term) is not dict:
            return term
        found: dict[str, Any] = {}
        for name, value in term.items():
            if name == "id":
                found.update({name: numbers[value]} if value in numbers else {})
            elif type(value) is list and name not in left_out:
                found[name] = [*map(tidy, value)] if name in _IN_ORDER else sorted(map(tidy, value), key=repr)
            elif name not in left_out:
                found[name] = tidy(value)
        return found

    return tidy(data)


def _why_not(text: str, lines: list[Line]) -> str:
    reason = next((line.reason for line in lines if line.reason), "it means something else")
    return f"No wording reads back to this meaning. The nearest is “{text}”, but {reason}"
