"""An ability that speaks of another, as "the chosen color" does, can be read back only below such another."""

import re
from collections.abc import Iterator
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.vocabulary import Vocabulary
from cardlex.meaning.writing.sketch.telling import rewritten, walk

_ENTERS = m.Happens("enter", subject=m.This())


def is_linked(ability: m.Ability) -> bool:
    return any(type(term) is m.Linked for term in walk(ability))


def linking_verbs(text: str, vocabulary: Vocabulary) -> list[str]:
    """What another ability may have done to the thing that a text points to."""
    entries = (
        vocabulary["references"].get(word) for word in re.findall(r"\bthe (?:last )?(\w+)", text.lower())
    )
    said = [entry.facts["did"].split("|")[0] for entry in entries if entry and "did" in entry.facts]
    return list(dict.fromkeys(said)) or ["choose", "exile"]


def abilities_above(ability: m.Ability, verb: str) -> Iterator[m.Ability]:
    """An ability for each thing or act that this one is linked to."""
    described = {term.id: term for term in walk(ability) if isinstance(term, m.Mentionable) and term.id}
    linked = [term.what for term in walk(ability) if type(term) is m.Linked]
    said: set[int] = set()
    for what in dict.fromkeys(sorted(linked, key=lambda each: type(each) is not m.Do)):
        if getattr(what, "id", 0) in said:
            continue
        whole = _standing_alone(what, described, said)
        if type(whole) is m.Keyword:
            yield whole
        elif type(whole) is m.Happens:
            yield m.Triggered(whole, effect=m.Do("shuffle", subject=m.You()))
        elif type(whole) is m.Do and whole.verb in ("pump", "gain_ability") and type(ability) is m.Static:
            yield m.Static(whole)
        else:
            own = verb if type(whole) is m.Objects or verb in ("note", "name") else "choose"
            effect = whole if type(whole) is m.Do else m.Do(own, subject=m.You(), object=whole)
            yield m.Spell(effect) if type(ability) is m.Spell else m.Triggered(_ENTERS, effect=effect)


def _standing_alone(term: Any, described: dict[int, Any], said: set[int]) -> Any:
    """With a description for the first mention of each thing."""
    own: set[int] = set()

    def spelled_out(each: Any) -> Any:
        if type(each) is m.Linked:
            return rewritten(each.what, spelled_out)
        if type(each) is m.Ref:
            return None if each.id in own else rewritten(described[each.id], spelled_out)
        if number := getattr(each, "id", 0):
            if number in own:
                return m.Ref(number)
            own.add(number)
        return None

    whole = rewritten(term, spelled_out)
    said |= own
    return whole
