"""The `qualifiers` of a row: what its text says that no other column holds, such as `during:your_turn`."""

from collections.abc import Iterable
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft
from cardlex.tables.rows.names import PLAIN_WORDS, SENTENCES, short_name, step_name

_WITH_ROWS = frozenset({m.You, m.This, m.Objects, m.Players, m.Host, m.PlayerOf, m.Rest, m.Gap})
_NAMED_PHRASES = frozenset({m.Zone, m.Property, m.Counters, m.Mana, m.Stuff})
_ONLY_HOLD = frozenset({m.That, m.And, m.Both, m.Kind})


def qualifiers(draft: Draft, terms: Iterable[Any]) -> list[str]:
    """Roles, traits and filters as plain values. What is inside a role follows its name and a colon."""
    found: list[str] = []
    _gather(draft, terms, "", found)
    return sorted(set(found)) if len(found) > 1 else found


def _gather(draft: Draft, terms: Iterable[Any], prefix: str, found: list[str]) -> None:
    for term in terms:
        if term is None:
            continue
        kind = type(term)
        if kind is m.Role:
            _gather(draft, (term.value,), f"{prefix}{term.name}:", found)
        elif kind in PLAIN_WORDS:
            found.append(prefix + term.name)
        elif kind in _WITH_ROWS:
            found.append(prefix + short_name(draft, term))  # the rest is in its own row of `objects`
        elif kind is str or kind is int:
            found.append(f"{prefix}{term}")
        elif kind in _NAMED_PHRASES:
            name = _phrase_name(term)
            found.append(prefix + name)
            _gather(draft, (term.count, getattr(term, "of", None), *term.filters), f"{prefix}{name}:", found)
        elif kind is m.Ref:
            found.append(prefix + _reference_name(draft, term))
        elif kind is m.Do or kind is m.Happens:
            found.append(prefix + term.verb)
            _gather(draft, _in_clause(term), f"{prefix}{term.verb}:", found)
        elif kind in _ONLY_HOLD:
            _gather(draft, getattr(term, "items", None) or m.parts(term), prefix, found)
        elif kind is m.Step:
            found.append(prefix + step_name(draft, term))
            rest = [each for each in term.filters if getattr(each, "name", "") != "of"]
            _gather(draft, (term.count, *rest), f"{prefix}{term.name}:", found)
        elif kind is m.Range:
            for name in m.Range.__struct_fields__:
                _gather(draft, (getattr(term, name),), f"{prefix}{name}:", found)
        elif kind is m.Not and type(term.item) is m.And:
            # What "isn't a mana ability" may well be an ability.
            telling = [each for each in term.item.items if type(each) is not m.Noun]
            _gather(draft, telling or term.item.items, f"{prefix}not:", found)
        elif kind in SENTENCES:
            found.append(f"{prefix}quoted")  # it has rows of its own
        else:
            name = getattr(term, "name", None) or term.__struct_config__.tag
            name, before = "and_or" if kind is m.Either and term.is_inclusive else name, len(found)
            _gather(draft, _in_fields(term), f"{prefix}{name}:", found)
            if len(found) == before:
                found.append(prefix + name)


def _phrase_name(phrase: Any) -> str:
    kind = type(phrase)
    if kind is m.Stuff:
        return str(phrase.name)
    if kind is m.Mana:
        return phrase.symbols or "mana"
    return "_or_".join(phrase.kinds if kind is m.Counters else phrase.names) or kind.__name__.lower()


def _reference_name(draft: Draft, reference: m.Ref) -> str:
    mention = draft.mention_of(reference)
    if not mention or mention.node.type in ("object", "player", "property", "it", "they"):
        return short_name(draft, reference)
    meant = mention.entity
    if meant.is_clause:
        return str(meant.term.verb)
    # "That many" goes by what it counts, and "lesser power" by what it compares with.
    return short_name(draft, meant.term if mention.wanted in ("amount", "topic") else reference)


def _in_clause(clause: Any) -> list[Any]:
    inside = [each for each in (clause.subject, clause.object, clause.to) if type(each) is not m.Gap]
    inside += (clause.amount, *clause.roles, *clause.traits, "passive" if clause.is_passive else None)
    if type(clause) is m.Happens:
        inside += ("past" if clause.is_past else None, clause.mood)
    return inside


def _in_fields(term: Any) -> list[Any]:
    inside: list[Any] = []
    for name in term.__struct_fields__:
        value = getattr(term, name)
        if type(value) is tuple:
            inside += value
        elif value is not None and type(value) is not bool and name not in ("name", "id"):
            inside.append(value)
    return inside
