"""What a description says of a thing."""

from collections.abc import Sequence
from typing import Any

from cardlex.engine.backwards.sketches import Field, Option, Part, Sketch, listed, maybe, one_of, said
from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch import amounts, statements
from cardlex.meaning.writing.sketch import fields as f
from cardlex.meaning.writing.sketch.telling import LESS_USUAL, UNUSUAL, Telling, walk

_LABEL_OF_QUALITY: dict[type, str] = {
    m.CardType: "type",
    m.Subtype: "subtype",
    m.Supertype: "supertype",
    m.Color: "color",
    m.State: "state",
    m.Noun: "noun",
}
_VERB_OF_STATE = {"attacking": "attack", "blocking": "block"}
_AND, _OR = maybe("joined", "and", cost=-LESS_USUAL), maybe("joined", "and", cost=LESS_USUAL)
_AND_OR = m.Trait("and_or")

Ways = list[Field | list[Field]]


def described(telling: Telling, filters: Sequence[Any], kind: str, is_all: bool = False) -> list[Part]:
    """`kind` is the type of the node that these are fields of. Of all there are, "and" is said for "or"."""
    is_inclusive = _AND_OR in filters and any(type(each) is m.Or for each in filters)
    rest = [each for each in filters if not (is_inclusive and each == _AND_OR)]
    joined = said("joined", "and_or") if is_inclusive else _AND if is_all else _OR
    parts = []
    for group in (_stats(rest), [each for each in rest if type(each) is m.Has], _lacked(rest)):
        if len(group) > 1:
            rest = [each for each in rest if not any(each is member for member in group)]
            parts += _features(telling, group)
    for quality in (m.Color, m.Subtype, m.CardType):
        if len(same := [each.name for each in rest if type(each) is quality]) > 2:
            rest = [each for each in rest if type(each) is not quality]
            parts.append(f.in_any_order(telling, _LABEL_OF_QUALITY[quality], ([name] for name in same)))
    own = [each for each in rest if type(each) is m.Role and each.name not in ("name_of", "among")]
    parts += f.roles(telling, own)
    for each in rest:
        if not any(each is other for other in own):
            parts.append(one_of(*_ways(telling, each, kind, joined)))
    return parts


def _stats(filters: list[Any]) -> list[Any]:
    found = [each for each in filters if type(each) is m.Compare and is_test(each)]
    return found if len(found) == 2 else []


def _lacked(filters: list[Any]) -> list[Any]:
    return [each for each in filters if type(each) is m.Not and type(each.item) is m.Has]


def _features(telling: Telling, group: list[Any]) -> list[Part]:
    """ "With flying and haste", "without flying or reach"."""
    if type(group[0]) is m.Not:
        lacked = f.in_any_order(telling, "option", (_feature(telling, each.item) for each in group))
        return [said("without", Sketch("either", lacked))]
    members = [_feature(telling, each) for each in group]
    together = [
        Sketch("both", f.in_any_order(telling, "item", members)),
        *tests(telling, m.And(tuple(group))),
    ]
    ways: Ways = [
        Field("with", together),
        Field("that", [Sketch("have", said("object", *together))], UNUSUAL),
    ]
    if len(members) < 5:
        ways.append([Field("ability", each) for each in members])
        ways += [[Field("with", each, LESS_USUAL) for each in members]] * (len(members) == 2)
    return [one_of(*ways)]


def _ways(telling: Telling, term: Any, kind: str, joined: Part) -> Ways:
    match term:
        case m.Noun(name=name):
            return [Field("who" if kind == "player" else "noun", [name])]
        case m.State(name=name) | m.Color(name=name) | m.Supertype(name=name):
            own = Field(_LABEL_OF_QUALITY[type(term)], [name])
            clauses = [Sketch("be", said("is", Sketch("kind", one_of(own))))]
            clauses += [Sketch(_VERB_OF_STATE[name])] if name in _VERB_OF_STATE else []
            return [own, Field("that", clauses, UNUSUAL)] if kind in ("object", "player") else [own]
        case m.CardType(name=name) | m.Subtype(name=name):
            return [Field(_LABEL_OF_QUALITY[type(term)], [name])]
        case m.Named(name=name):
            return [Field("name", [name])]
        case m.Trait(name="other"):
            return [Field("other", [True]), Field("except", [Sketch("self")], UNUSUAL)]
        case m.Trait(name=name):
            return [*f.trait_fields(telling, name)]
        case m.Role(name="name_of", value=value):
            return [Field(label, f.operand(telling, value, "name")) for label in ("name", "of")]
        case m.Role(name="among", value=m.Either(options=options) | m.Both(items=options)) if (
            len(options) < 9
        ):
            several = [Field("among", f.operand(telling, each, "among")) for each in options]
            both = [Field("joined", ["and"])] * (type(term.value) is m.Both)
            return [Field("among", f.operand(telling, term.value, "among")), several + both]
        case m.Role(name=name, value=value):
            return [Field(name, f.operand(telling, value, name))]
        case m.That(clause=clause):
            return [Field("that", statements.statement(telling, clause))]
        case m.Has() | m.Most() | m.Compare():
            return _having(telling, term)
        case m.Not(item=item):
            return _opposite(telling, item, kind)
        case m.Or(options=options):
            return _any_of(telling, options, kind, joined)
    return [Field("is", [_kind(telling, term)])]


def _having(telling: Telling, term: Any) -> Ways:
    feature = _feature(telling, term)
    clauses = [Sketch("have", said("object", *feature))]
    clauses += statements.statement(telling, term) if type(term) is m.Compare else []
    return [Field("with", feature), Field("ability", feature), Field("that", clauses, LESS_USUAL)]


def _feature(telling: Telling, term: Any) -> list[Option]:
    match term:
        case m.Has(what=what):
            return f.operand(telling, what, "with")
        case m.Most():
            return [most(telling, term)]
        case m.Compare():
            return [*tests(telling, term)]
        case m.And(items=members) | m.Or(options=members):
            if not all(_feature(telling, each) for each in members):
                return []
            node, label = ("both", "item") if type(term) is m.And else ("either", "option")
            group = Sketch(
                node, f.in_any_order(telling, label, (_feature(telling, each) for each in members))
            )
            return [group, *tests(telling, term)]
    return []


def _opposite(telling: Telling, term: Any, kind: str) -> Ways:
    negated = said("negated", True)
    ways: Ways = [Field("that", [Sketch("be", said("is", *_complement(telling, term)), negated)], UNUSUAL)]
    match term:
        case m.State(name=name) if name in _VERB_OF_STATE:
            ways += [Field("non", [name]), Field("that", [Sketch(_VERB_OF_STATE[name], negated)], LESS_USUAL)]
        case m.Trait(name=name):
            ways.append(Field("non", [name.removeprefix("kind_")]))
        case m.Role(name=name, value=value):
            ways.append(Field(f"not_{name.removesuffix('_of')}", f.operand(telling, value, name)))
        case m.Named(name=name):
            ways.append(Field("not_name", [name]))
        case m.Has() | m.Compare() | m.Most():
            feature = _feature(telling, term)
            having = Sketch("have", said("object", *feature), negated)
            return [Field("without", feature), Field("that", [having], LESS_USUAL)]
        case _ if type(term) in _LABEL_OF_QUALITY:
            ways.append(Field("non", [term.name]))
    return [*ways[1:], ways[0]]


def _complement(telling: Telling, term: Any) -> list[Sketch]:
    """What stands after "that's"."""
    parts = described(telling, term.items if type(term) is m.And else [term], "kind")
    return [
        Sketch("kind", *parts),
        Sketch("object", one_of(Field("count", [1]), Field("all", [True]), []), *parts),
    ]


def _any_of(telling: Telling, options: tuple[Any, ...], kind: str, joined: Part) -> Ways:
    members = [[_kind(telling, each), _kind(telling, each, "object")] for each in options]
    either = Sketch("either", f.in_any_order(telling, "option", members), joined)
    also = [Field("joined", ["and_or"])] * (not joined.is_optional)
    ways: Ways = [Field("is", [either])]
    if all(_feature(telling, each) for each in options):
        ways += _having(telling, m.Or(options))
    if len(options) > 5:
        return ways
    ways.append([Field("option", each, 1.0) for each in members])
    kinds = {type(each) for each in options}
    if kinds == {m.Named}:
        ways.append([*(Field("name", [each.name]) for each in options), *also])
    elif kinds == {m.Trait}:
        ways.append([*(Field("kind", [each.name.removeprefix("kind_")]) for each in options), *also])
    elif kinds == {m.Color} and kind == "mana":
        ways.append([*(Field("color", [each.name]) for each in options), *also])
    if kind == "object" and kinds <= set(_LABEL_OF_QUALITY):
        complements = [
            Sketch("kind", said("is", either)),
            Sketch("object", said("is", either), maybe("count", 1)),
        ]
        ways.append(Field("that", [Sketch("be", said("is", *complements))], UNUSUAL))
    return ways


def _kind(telling: Telling, term: Any, kind: str = "kind") -> Sketch:
    return Sketch(kind, *described(telling, term.items if type(term) is m.And else [term], "kind"))


def is_test(term: Any) -> bool:
    if type(term) is m.And:
        return all(map(is_test, term.items))
    value = term.value if type(term) is m.Compare else None
    return (type(value) is m.Property and type(value.of) is m.Gap) or (
        type(value) is m.Count and term.bound == m.Range(min=1) and bool(term.roles)
    )


def tests(telling: Telling, term: Any) -> list[Sketch]:
    """ "Power 2 or less", as a feature of what is being described."""
    if not is_test(term):
        return []
    if type(term) is m.And:
        members: tuple[Any, ...] = term.items
        bounds = {each.value.names[0]: each.bound for each in members if type(each.value) is m.Property}
        if {name.removeprefix("base_") for name in bounds} != {"power", "toughness"}:
            return []
        parts = [said(name.removeprefix("base_"), *f.operand(telling, each)) for name, each in bounds.items()]
        return [Sketch("test", *parts, *[said("base", True)] * ("base_power" in bounds))]
    own = [*f.roles(telling, term.roles), *f.traits(telling, term.traits)]
    if type(term.value) is m.Count:
        return [Sketch("test", *f.stated(telling, "symbol", term.value.of), *own)]
    names = listed("of", ([name] for name in term.value.names))
    own += described(telling, term.value.filters, "test")
    found = [
        Sketch(
            "test", names, amounts.bound(telling, term.bound), *own, maybe("joined", "and_or", cost=UNUSUAL)
        )
    ]
    if relation := amounts.bare_relation(term.bound, term.value.names):
        is_usual = relation != "equal" and not any(type(each) is m.This for each in walk(term.bound))
        found.append(
            Sketch(
                "test", names, said("relation", relation), *own, cost=-LESS_USUAL if is_usual else LESS_USUAL
            )
        )
    return found


def most(telling: Telling, term: m.Most) -> Sketch:
    return Sketch(
        "most", said("extreme", term.extreme), *f.roles(telling, term.roles), *f.traits(telling, term.traits)
    )
