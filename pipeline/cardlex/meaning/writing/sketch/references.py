"""The card itself, and each later mention of something: "it", "that creature", "the chosen color"."""

from typing import Any

from cardlex.engine.backwards.sketches import Field, Part, Sketch, one_of, said
from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch import filters
from cardlex.meaning.writing.sketch.nouns import heads
from cardlex.meaning.writing.sketch.telling import LAST_RESORT, LESS_USUAL, UNUSUAL, Recall, Telling, role

# The same objects each time, so that the generator works on them once.
YOU, IT, THEY = Sketch("you"), Sketch("it"), Sketch("they")
_THEY_THE_PLAYERS = Sketch("they")
_THEY_THE_PLAYERS.avoids = "one"  # "each of they"
STAND_INS = (IT, THEY, YOU, 1, 2, Sketch("most", said("extreme", "greatest")))

_DONE_BY_ANOTHER_ABILITY = ("chosen", "exiled", "noted", "sacrificed", "discarded")
_PLURAL = said("plural", True)
_SECOND_BEST = 2.5
_TIE_BREAK = 0.1


def this(telling: Telling, term: m.This) -> list[Sketch]:
    recall = telling.recalls.get(id(term), Recall())
    own = "" if term.is_grantor else recall.noun
    nouns = [own] if term.is_grantor else dict.fromkeys([own, "card", "spell", "permanent", ""])
    found = [
        Sketch("self", *[said("_", noun)] * bool(noun), cost=0 if noun == own else 5.0)
        for noun in nouns
        if noun or term.is_grantor or not recall.is_quoted
    ]
    return _preferred([IT], found, recall.is_pronoun)


def _preferred(pronouns: list[Sketch], phrases: list[Sketch], is_pronoun: bool) -> list[Sketch]:
    """The weights alone would always take the shortest words, so here they only break ties."""
    better, worse = (pronouns, phrases) if is_pronoun else (phrases, pronouns)
    return [
        *(each.plus(weight=_TIE_BREAK) for each in better),
        *(each.plus(cost=_SECOND_BEST, weight=_TIE_BREAK) for each in worse),
    ]


def host(telling: Telling, term: m.Host) -> list[Sketch]:
    recall = telling.recalls.get(id(term), Recall())
    is_player = any(each in (m.Noun("player"), m.Noun("opponent")) for each in term.filters)
    kind = "player" if is_player else "object"
    parts = filters.described(telling, term.filters, kind)
    found = [Sketch(kind, said("reference", term.how), *parts)]
    found.append(Sketch(kind, said("reference", "that"), *parts, cost=-1.0))
    if not recall.is_repeated:
        return [found[0], IT.plus(cost=LAST_RESORT)]
    return _preferred([_THEY_THE_PLAYERS if is_player else IT], found[::-1], recall.is_pronoun)


def player_again(telling: Telling, term: m.PlayerOf, in_full: Sketch) -> list[Sketch]:
    that = Sketch("player", said("reference", "that"), said("who", "player"))
    recall = telling.recalls.get(id(term), Recall())
    if not recall.is_repeated:
        return [in_full, that.plus(cost=LAST_RESORT)]
    return [*_preferred([_THEY_THE_PLAYERS], [that], recall.is_pronoun), in_full.plus(cost=LESS_USUAL)]


def reference(telling: Telling, term: m.Ref | m.Linked) -> list[Sketch]:
    meant, recall = telling.meant(term), telling.recalls.get(id(term), Recall())
    is_many = is_plural(meant) and getattr(meant, "id", 0) not in telling.one_by_one
    pronouns = [THEY] if is_many else [IT]
    is_sure = type(meant) is m.Objects and type(meant.count) is int and not is_many
    if type(meant) in (m.Players, m.PlayerOf):
        pronouns, is_sure = [_THEY_THE_PLAYERS], meant.count == 1 if type(meant) is m.Players else True
    elif not is_sure:
        pronouns.append((IT if pronouns[0] is THEY else THEY).plus(cost=UNUSUAL))
    how = pointing(telling, term)
    nouns = heads(telling, meant, recall.noun)
    phrases = [each.plus(how, *[_PLURAL] * is_many) for each in nouns]
    phrases += [each.plus(how, *[_PLURAL] * (not is_many), cost=LAST_RESORT) for each in nouns if not is_sure]
    if named := next((each for each in getattr(meant, "filters", ()) if type(each) is m.Named), None):
        phrases.append(Sketch("object", said("name", named.name), said("reference", "that"), cost=1.0))
    if type(meant) is m.Zone:
        phrases.append(Sketch("zone", said("name", "there"), cost=LESS_USUAL))
    is_apart = _is_from_another_ability(telling, term) and not recall.is_repeated and not telling.is_spell
    is_cost = any(
        each.verb == "sacrifice" and each.subject is None and each.object is meant for each in telling.clauses
    )
    found = _preferred(pronouns, phrases, recall.is_pronoun and not is_apart and not is_cost)
    bit = 1 << term.id % 64 if type(term) is m.Ref else 0
    return [each.plus(points_to=bit) for each in found]


def _is_from_another_ability(telling: Telling, term: Any) -> bool:
    return type(term) is m.Linked or term.id in telling.linked


def pointing(telling: Telling, term: m.Ref | m.Linked) -> Part:
    """The word that points back: "that", "the", or what was done to it."""
    meant = telling.meant(term)
    if _is_from_another_ability(telling, term) and not telling.is_spell:
        costs = dict.fromkeys(("that", *_DONE_BY_ANOTHER_ABILITY), LESS_USUAL) | {"the": UNUSUAL}
        costs["exiled" if type(meant) in (m.Objects, m.Keyword, m.Both) else "chosen"] = 0.0
    else:
        costs = {"that": 0.0, "the": -1.0 if getattr(meant, "verb", "") == "copy" else LESS_USUAL}
        costs |= {"this": -1.0} if type(meant) is m.Mana else {}
        usual = -0.5 if telling.recalls.get(id(term), Recall()).has_a_rival else 1.0
        verbs = {each.verb for each in telling.clauses if any(part is meant for part in _acted_on(each))}
        for word, entry in telling.vocabulary["references"].items():
            if not verbs.isdisjoint(entry.sorts.get("did", ())):
                costs[word] = -1.0 if word == "sacrificed" else usual
    return one_of(*(Field("reference", [word], costs[word]) for word in sorted(costs, key=costs.__getitem__)))


def _acted_on(clause: Any) -> list[Any]:
    found = [clause, clause.object, clause.subject, role(clause, "counters")]
    return found + (m.parts(clause.object) if type(clause.object) in (m.Both, m.Either) else [])


def is_some_cards(term: Any) -> bool:
    """ "Reveal cards from the top of your library until ..." does not say how many."""
    is_uncounted = type(term) is m.Objects and term.count is None and m.Noun("card") in term.filters
    return is_uncounted and role(term, "zone") is not None


def is_plural(meant: Any) -> bool:
    match meant:
        case m.Both():
            return True
        case m.Rest():
            return True
        case m.Players():
            return meant.is_target and meant.count not in (1, m.Range(max=1))
        case m.Property():
            return type(meant.count) is int and meant.count > 1
        case m.Do() | m.Happens():
            return meant.amount not in (None, 1) and meant.verb in ("draw", "mill")
        case m.Objects() | m.Counters():
            count = meant.count
            if is_some_cards(meant):
                return True
            return count not in (None, 1) and not (type(count) is m.Range and count.max == 1)
    return False
