"""The noun by which a thing is named again: the "creature" of "that creature"."""

from typing import Any

from cardlex.engine.backwards.sketches import Field, Sketch, listed, maybe, one_of, said
from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch.telling import LESS_USUAL, UNUSUAL, Telling

_GENERAL = ("card", "spell", "permanent", "token", "source", "ability", "copy", "duplicate", "pile", "any")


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
    return Sketch(
        "property", one_of(*(Field("name", [name], at) for at, name in enumerate(names))), cost=LESS_USUAL
    )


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
    if all(type(each) is m.Kind for each in members):  # "Choose artifact, creature, or land."
        found = [_property("color" if any(type(each) is m.Color for each in members[0].filters) else "type")]
    elif any(type(each) in (m.Word, m.Named, int) for each in members):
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
