"""The card itself, and each later mention of something: "it", "that creature", "the chosen color"."""

from typing import Any

from cardlex.engine.backwards.sketches import Field, Part, Sketch, listed, maybe, one_of, said
from cardlex.meaning import model as m
from cardlex.writing.sketch import filters
from cardlex.writing.sketch.telling import LAST_RESORT, LESS_USUAL, UNUSUAL, Recall, Telling, role

# The same objects each time, so that the generator works on them once.
YOU, IT, THEY = Sketch("you"), Sketch("it"), Sketch("they")
_THEY_THE_PLAYERS = Sketch("they")
_THEY_THE_PLAYERS.avoids = "one"  # "each of they"
STAND_INS = (IT, THEY, YOU, 1, 2, Sketch("most", said("extreme", "greatest")))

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
    is_many = is_plural(telling, meant) and getattr(meant, "id", 0) not in telling.one_by_one
    pronouns = [THEY] if is_many else [IT]
    is_sure = type(meant) is m.Objects and type(meant.count) is int and not is_many
    if _is_player(telling, meant):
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
        done = "exiled" if type(meant) in (m.Objects, m.Keyword, m.Both) else "chosen"
        costs = {done: 0.0, "that": LESS_USUAL, "the": UNUSUAL}
        costs |= {
            each: LESS_USUAL
            for each in ("chosen", "exiled", "noted", "sacrificed", "discarded")
            if each != done
        }
        return one_of(*(Field("reference", [word], cost) for word, cost in costs.items()))
    costs = {"that": 0.0, "the": LESS_USUAL, "this": -1.0}
    if type(meant) is m.Do and meant.verb == "copy":
        costs["the"] = -1.0
    for clause in telling.clauses:
        if clause is meant or any(each is meant for each in _acted_on(clause)):
            for word, entry in telling.vocabulary["references"].items():
                if clause.verb in entry.sorts.get("did", ()):
                    costs.setdefault(
                        word,
                        -1.0
                        if clause.verb == "sacrifice"
                        else -0.5
                        if telling.recalls.get(id(term), Recall()).has_a_rival
                        else 1.0,
                    )
    if type(meant) is not m.Mana:
        del costs["this"]
    return one_of(
        *(Field("reference", [word], cost) for word, cost in sorted(costs.items(), key=lambda each: each[1]))
    )


def _acted_on(clause: Any) -> list[Any]:
    found = [clause.object, clause.subject, *(each.value for each in clause.roles if each.name == "counters")]
    return found + (m.parts(clause.object) if type(clause.object) in (m.Both, m.Either) else [])


def heads(telling: Telling, meant: Any, noun_now: str = "") -> list[Sketch]:
    """The nouns that could name it again, without their "that"."""
    match meant:
        case m.Players() | m.PlayerOf():
            return [
                Sketch("player", one_of(Field("who", ["player"]), Field("who", ["opponent"], LESS_USUAL)))
            ]
        case m.Zone(names=names):
            return [Sketch("zone", said("name", *names, "pile"))]
        case m.Step(name=name):
            return [Sketch("step", said("name", name, "turn"))]
        case m.Property(names=names):
            short = [name.rpartition("_")[2] for name in names if name.endswith("_type")]
            ways = [
                Field("name", short or names),
                Field("name", names, 1.0),
                Field("name", ["number", "value"], UNUSUAL),
            ]
            return [Sketch("property", one_of(*ways))]
        case m.Counters():
            return [Sketch("counters", maybe("all", True)), _property("kind")]
        case m.Mana():
            return [Sketch("mana"), _property("color", "type")]
        case m.Stuff(name=name):
            return [Sketch(name), _property("number", "amount", "damage", "excess_damage")]
        case m.Kind():
            return [_property("type", "color", "name", "quality")]
        case m.Do() | m.Happens():
            return _yielded(telling, meant)
        case m.Keyword(name=name):
            return (
                [_property("name")] if name.endswith("agenda") else _things("card", "creature", "permanent")
            )
        case m.Either(options=members) | m.Both(items=members):
            return _of_a_group(telling, members, noun_now)
        case m.Rest(of=whole):
            return heads(telling, telling.meant(whole), noun_now)
        case m.Objects() | m.Host():
            return _of_objects(telling, meant, noun_now)
    return []


def _property(*names: str) -> Sketch:
    return Sketch("property", one_of(*(Field("name", [name], at) for at, name in enumerate(names))), cost=LESS_USUAL)


def _things(*nouns: str) -> list[Sketch]:
    ways = [
        Field(
            "subtype" if noun[:1].isupper() else "noun" if noun in _GENERAL else "type",
            [noun],
            min(at, 3) * 1.5 + at / 10,
        )
        for at, noun in enumerate(dict.fromkeys(filter(None, nouns)))
    ]
    return [Sketch("object", one_of(*ways))]


_GENERAL = ("card", "spell", "permanent", "token", "source", "ability", "copy", "duplicate", "pile", "any")


def _of_objects(telling: Telling, meant: m.Objects | m.Host, noun_now: str) -> list[Sketch]:
    nouns = [each.name for each in meant.filters if type(each) is m.Noun and each.name in _GENERAL]
    types = sorted((each.name for each in meant.filters if type(each) is m.CardType), key="creature".__ne__)
    subtypes = [each.name for each in meant.filters if type(each) is m.Subtype]
    among = next(
        (each.value for each in meant.filters if type(each) is m.Role and each.name == "among"), None
    )
    if among is not None and not nouns and not types and type(whole := telling.meant(among)) is m.Objects:
        return _of_objects(telling, whole, noun_now) if whole is not meant else []
    if nouns == ["any"]:
        return [
            _either("permanent", "player"),
            *_things("creature", "any", "permanent"),
            *heads(telling, m.Players()),
        ]
    options = [
        each.name
        for one in meant.filters
        if type(one) is m.Or
        for each in one.options
        if hasattr(each, "name")
    ]
    if noun_now == "permanent":
        words = [*(each for each in nouns if each == "token"), *types, *subtypes[:1], "permanent", *nouns]
    else:
        words = [noun_now, *nouns, *types, *(each for each in options if each == "spell")]
        words += ["creature"] * bool(subtypes) + ["permanent", *subtypes[:1]]
    found = _things(*words, "creature", "card")
    if "player" in options or {"spell", "ability"} <= set(options):
        found.insert(0, _either(*options))
    return found + [each.plus(cost=UNUSUAL) for each in heads(telling, m.Players()) if "player" in options]


def _either(*nouns: str) -> Sketch:
    kinds = [[Sketch("kind", one_of(Field("noun", [noun]), Field("type", [noun])))] for noun in nouns]
    return Sketch("object", said("is", Sketch("either", listed("option", kinds))), cost=-UNUSUAL)


def _of_a_group(telling: Telling, members: tuple[Any, ...], noun_now: str) -> list[Sketch]:
    found = [each for member in members[:2] for each in heads(telling, telling.meant(member), noun_now)]
    if any(type(each) in (m.Word, m.Named, int) for each in members):
        found.append(_property("number" if type(members[0]) is int else "quality", "name", "type"))
    if {"player", "object"} <= {each.type for each in found}:
        found.insert(0, _either("permanent", "player"))
    return found


def _yielded(telling: Telling, clause: m.Do | m.Happens) -> list[Sketch]:
    sort = telling.vocabulary["verbs"][clause.verb].facts.get("yields")
    if clause.verb == "copy":
        return [Sketch("object", said("noun", "copy"), cost=-1.0)]
    if sort in ("card", "permanent", "spell"):
        subtypes = ["Army"] if clause.verb == "amass" else []
        return _things(*subtypes, *(["creature", "token", "land"] if sort == "permanent" else []), sort)
    found = [Sketch("step", said("name", "turn", "combat", "phase")), Sketch("damage"), Sketch("coin")]
    found.append(Sketch("zone", said("name", "library", "pile")))
    return [*found, _property("number", "result", "amount", "value", "damage", "color", "type", "name")]


def _is_player(telling: Telling, meant: Any) -> bool:
    return type(meant) in (m.Players, m.PlayerOf)


def is_some_cards(term: Any) -> bool:
    """ "Reveal cards from the top of your library until ..." does not say how many."""
    is_uncounted = type(term) is m.Objects and term.count is None and m.Noun("card") in term.filters
    return is_uncounted and role(term, "zone") is not None


def is_plural(telling: Telling, meant: Any) -> bool:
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
