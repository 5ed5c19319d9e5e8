"""Lines that are good Magic, but not on this card. grammar/meaning/whole_cards.txt says what is needed."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cardlex.cards.files.cards import Card, Face
from cardlex.cards.files.type_lines import card_types
from cardlex.meaning import from_json
from cardlex.meaning import model as m
from cardlex.meaning.passes import Line
from cardlex.meaning.vocabulary import UNDECLARED, Entry, load_vocabulary
from cardlex.syntax.tokens import blank_reminders

_ABILITIES = (m.Keyword, m.Spell, m.Static, m.Activated, m.Triggered)
_QUOTED = re.compile(r'"[^"]*"')
_CALLS_ITSELF = re.compile(
    r"\b[Tt]his (creature|artifact|enchantment|land|planeswalker|battle|permanent|emblem"
    r"|Aura|Equipment|Vehicle|Saga|Siege|Class|Case|Room|Spacecraft)\b"
)
_MAKES_IT = {"bestow": "Aura", "station": "Creature", "crew": "Creature", "living metal": "Creature"}


class Misfit(NamedTuple):
    line: int  # among the face's lines, from 0
    message: str
    words: str = ""  # those at fault, where it is not the whole line


def misfits(card: Card, face: Face, lines: Sequence[Line]) -> Iterator[Misfit]:
    """Nothing, unless every line is understood: another might supply what seems to be missing."""
    if not lines or any(line.is_understood is False for line in lines):
        return
    whole = _WholeFace(card, face, lines)
    for at, line in enumerate(lines):
        found = [*whole.wrong_names(at, line.reading.text), *whole.wrong_abilities(at)]
        yield from found[:1]


def _terms(term: Any, with_granted: bool = False) -> list[Any]:
    """A term and all that is in it. An ability that it grants is about another card."""
    found = [term]
    for each in found:
        found += [part for part in m.parts(each) if with_granted or type(part) not in _ABILITIES]
    return found


class _WholeFace:
    def __init__(self, card: Card, face: Face, lines: Sequence[Line]) -> None:
        self.face, self.vocabulary = face, load_vocabulary()
        self.abilities = [[from_json(each) for each in line.meanings] for line in lines]
        self.all = [ability for line in self.abilities for ability in line]
        self.first_said = {ability: ability for ability in reversed(self.all)}
        self.terms = [term for ability in self.all for term in _terms(ability, with_granted=True)]
        self.keywords = {term.name for term in self.terms if type(term) is m.Keyword}
        self.text = blank_reminders(face.text.replace("\n", " ")).lower()
        self.other_text = " ".join(each.text for each in card.faces if each is not face).lower()
        self.types = self._types(card)

    def _types(self, card: Card) -> set[str]:
        """Every word that its type line has, or that its text may give it."""
        types = {word for each in card.faces for word in (*each.type_line.words, *each.type_line.subtypes)}
        types |= {_MAKES_IT[name] for name in self.keywords & _MAKES_IT.keys()}
        if "Vehicle" in types:
            types.add("Creature")
        if not self.face.type_line.is_spell:
            types.add("Permanent")
        for clause in self.terms:
            if type(clause) is m.Do and clause.verb in ("become", "enter", "put", "return", "gain_type"):
                for term in (each for role in clause.roles for each in _terms(role)):
                    if type(term) in (m.CardType, m.Subtype):
                        types.add(term.name.capitalize())
                    elif type(term) is m.Role and term.name == "copy_of":
                        types |= card_types()
        return types

    def wrong_names(self, at: int, text: str) -> Iterator[Misfit]:
        for found in _CALLS_ITSELF.finditer(_QUOTED.sub("", blank_reminders(text))):
            if found[1].capitalize() not in self.types:
                yield Misfit(at, f'"{found[0]}" is on a card that is no {found[1]}', found[0])

    def wrong_abilities(self, at: int) -> Iterator[Misfit]:
        for ability in self.abilities[at]:
            if self.first_said[ability] is not ability and self._is_enough_once(ability):
                yield Misfit(at, "the card has this ability already, and a second adds nothing")
            if _is_a_loyalty_ability(ability) and "Planeswalker" not in self.types:
                yield Misfit(at, "a loyalty ability needs a card that is a planeswalker")
            for term in _terms(ability):
                for name, entry in self._needs(term):
                    if lack := self._lack(entry):
                        yield Misfit(at, f'"{name.replace("_", " ")}" needs {lack}')
            if self._chooses_in_vain(ability):
                yield Misfit(at, "nothing on the card uses what is chosen")
            if "shuffle" not in self.text and any(map(_searches_a_library, _steps(ability.effect))):
                yield Misfit(at, 'a search of a library needs "then shuffle"')
            if self._defines_a_printed_number(ability):
                yield Misfit(at, "a power or toughness that the text defines is printed as *")

    def _entry(self, section: str, name: str) -> tuple[str, Entry]:
        return name, self.vocabulary[section].get(name.replace(" ", "_"), UNDECLARED)

    def _needs(self, term: Any) -> Iterator[tuple[str, Entry]]:
        """The words in a term that are said of the card itself."""
        if type(term) is m.Keyword:
            yield self._entry("keywords_on_cards", term.name)
        elif type(term) is m.Host:
            yield self._entry("hosts_on_cards", term.how)
        elif type(term) in (m.Do, m.Happens):
            name, entry = self._entry("verbs_on_cards", term.verb)
            if "own" in entry.facts or m.This() in (term.subject, term.object):
                yield entry.facts.get("called", name), entry
            for each in (part for role in term.roles for part in _described(role.value)):
                if type(each) is m.State and term.subject == m.This():
                    yield self._entry("states_on_cards", each.name)
                elif type(each) is m.Keyword and term.verb == "gain_ability" and term.subject == m.This():
                    yield self._entry("keywords_on_cards", each.name)
                elif _is_a_bonus(each) and term.verb == "put_counter" and term.object == m.This():
                    is_kept = self.text.count("counter") > 1  # perhaps to move it to a creature
                    yield (
                        f"{each.kinds[0]} counter",
                        UNDECLARED if is_kept else self._entry("verbs_on_cards", "pump")[1],
                    )

    def _lack(self, entry: Entry) -> str | None:
        # Other cards so often make a land a creature that one may be printed ready for it.
        types = self.types | {"Creature"} if "Land" in self.types else self.types
        if "on" in entry.facts and types.isdisjoint(entry.sorts["on"]):
            return f"a card that is {_one_of(entry.facts['on'])}"
        if "with" in entry.facts:
            names = entry.facts["with"].split("|")
            if self.keywords.isdisjoint(names) and names[0] not in self.other_text:
                return f"a card with {names[0]}"
        if "modal" in entry.facts and not any(each.modes for each in self.all):
            return "a card with modes"
        return None

    def _is_enough_once(self, ability: m.Ability) -> bool:
        if type(ability) is m.Keyword:
            return "once" in self._entry("keywords_on_cards", ability.name)[1].facts
        return type(ability) is m.Activated and not ability.limits and not ability.heading

    def _chooses_in_vain(self, ability: m.Ability) -> bool:
        if self.other_text or "chose" in self.text or any(type(term) is m.Linked for term in self.terms):
            return False
        terms = _terms(ability, with_granted=True)
        return not any(type(term) is m.Ref for term in terms) and any(
            type(term) is m.Do and term.verb == "choose" and type(term.object) in (m.Property, m.Objects)
            for term in terms
        )

    def _defines_a_printed_number(self, ability: m.Ability) -> bool:
        effect = ability.effect
        if type(ability) is not m.Static or ability.level or type(effect) is not m.Do:
            return False
        printed = {"power": self.face.power, "toughness": self.face.toughness}
        value = effect.subject if effect.verb == "set_value" else None
        is_own = type(value) is m.Property and value.of == m.This()
        return is_own and any(printed.get(name, "").isdigit() for name in getattr(value, "names", ()))


def _steps(effect: Any) -> list[Any]:
    """The instructions in an effect, but not what a rule forbids."""
    if type(effect) in (m.Then, m.Together):
        return [step for part in m.parts(effect) for step in _steps(part)]
    return _steps(effect.effect) if type(effect) in (m.May, m.If) else [effect]


def _searches_a_library(term: Any) -> bool:
    return type(term) is m.Do and term.verb == "search" and term.from_zones == ("library",)


def _is_a_loyalty_ability(ability: m.Ability) -> bool:
    return type(ability) is m.Activated and getattr(ability.cost, "verb", "") == "change_loyalty"


def _described(value: Any) -> Sequence[Any]:
    return value.filters if type(value) is m.Kind else [value]


def _is_a_bonus(term: Any) -> bool:
    return type(term) is m.Counters and any("/" in kind for kind in term.kinds[:1])


def _one_of(types: str) -> str:
    first = types.replace("Instant|Sorcery", "Instant or sorcery").partition("|")[0]
    word = first.lower() if first.split()[0] in (*card_types(), "Permanent", "Legendary") else first
    return word if first == "Legendary" else f"{'an' if word[0] in 'AEIOUaeiou' else 'a'} {word}"
