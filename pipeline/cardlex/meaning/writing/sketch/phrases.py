"""Noun phrases: things, players, zones, steps, properties and the rest."""

from typing import Any

from msgspec.structs import replace

from cardlex.engine.backwards.sketches import Field, Option, Part, Sketch, listed, maybe, one_of, said
from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch import amounts, filters, references
from cardlex.meaning.writing.sketch import fields as f
from cardlex.meaning.writing.sketch.nouns import heads
from cardlex.meaning.writing.sketch.telling import LESS_USUAL, UNUSUAL, Telling, role, without

_EACH_PLAYER = m.Players(count=m.Every(), filters=(m.Noun("player"),))
_THE = maybe("reference", "the")
_NODES_OF_STUFF = {"vote": ("votes",), "coin": ("coin", "coins"), "flip": ("flips",)}


def phrase(telling: Telling, term: Any, place: str) -> list[Option]:
    """`place` is the role that the phrase has."""
    found: list[Option] = []
    match term:
        case m.PlayerOf(role=whose, of=of):
            in_full = Sketch("player", said("role", whose), *f.stated(telling, "of", of))
            found += references.player_again(telling, term, in_full)
        case m.Rest():
            found += _rest(telling, term)
        case m.Both() | m.Either():
            found += _group(telling, term, place)
        case m.Objects():
            found += _objects(telling, term, place)
        case m.Kind():
            found += _kind(telling, term)
        case m.Players():
            found += _players(telling, term, place)
        case m.Zone(names=names):
            found += _variants(telling, term, "zone", place, _names(names))
        case m.Step():
            found += _step(telling, term, place)
        case m.Property():
            found += _property(telling, term, place)
        case m.Counters():
            found += _counters(telling, term, place)
        case m.Mana():
            found += _variants(telling, term, "mana", place, *mana_symbols(term))
            found += [term.symbols] if term.symbols and term.count is None and not term.filters else []
        case m.Stuff():
            found += _stuff(telling, term, place)
    if not (bit := getattr(term, "id", 0) and 1 << term.id % 64):
        return found
    return [each.plus(introduces=bit) if isinstance(each, Sketch) else each for each in found]


def _names(names: tuple[str, ...]) -> Part:
    return listed("name", ([name] for name in names), is_ordered=len(names) > 4)


def mana_symbols(term: m.Mana) -> list[Part]:
    return [said("mana", term.symbols)] if term.symbols else []


def _variants(telling: Telling, term: Any, kind: str, place: str, *own: Part) -> list[Sketch]:
    """A phrase with its count and filters. One that picks from something earlier may begin with "that"."""
    labels = ("count",) if kind in ("object", "player", "zone", "step", "property") else ("amount", "count")
    parts = [*own, *amounts.quantity(telling, term.count, *labels), *[said("target", True)] * term.is_target]
    if term.count is None and place in ("counted", "each counted"):
        every = Field("all", [True], -0.1 if place == "counted" and kind in ("object", "player") else UNUSUAL)
        parts.append(one_of(every, Field("count", [1], UNUSUAL), Field("amount", [1], UNUSUAL), []))
    parts.append(
        maybe("plural", True, cost=-0.1 if place == "object" and references.is_some_cards(term) else 0.0)
    )
    is_all = type(term.count) is m.Every or (term.count is None and place in ("counted", "each counted"))
    found = [
        Sketch(
            kind,
            *parts,
            *filters.described(telling, term.filters, kind, is_all),
            *[_THE] * _may_have_the(term),
        )
    ]
    among = role(term, "among")
    if type(among) in (m.Ref, m.Linked):
        rest = filters.described(telling, without(term, "among").filters, kind)
        found.append(Sketch(kind, *parts, *rest, said("reference", "previous"), cost=LESS_USUAL))
        found.append(Sketch(kind, *parts, *rest, references.pointing(telling, among), cost=LESS_USUAL))
        if type(term.count) is m.Every:
            found += [Sketch(pronoun, *rest, cost=LESS_USUAL) for pronoun in ("they", "it")]
    return found


def _may_have_the(term: Any) -> bool:
    return not term.is_target and (
        term.count is None or (type(term.count) in (int, m.Variable) and term.count != 1)
    )


def _rest(telling: Telling, term: m.Rest) -> list[Sketch]:
    whole = telling.meant(term.of)
    is_one = getattr(whole, "count", None) in (2, m.Range(max=2))
    rest = Sketch("object", said("reference", "rest"), said("plural", True), cost=UNUSUAL * is_one)
    other = Sketch("object", said("reference", "other"), cost=UNUSUAL * (not is_one))
    found = [rest.plus(*f.stated(telling, "among", term.of), cost=LESS_USUAL)]
    if type(term.of) in (m.Ref, m.Linked):
        named = [
            each.plus(said("reference", "other", "rest"), cost=UNUSUAL) for each in heads(telling, whole)
        ]
        found = [rest, other, *found, *named]
    return found


def _group(telling: Telling, term: m.Both | m.Either, place: str) -> list[Sketch]:
    members = term.items if isinstance(term, m.Both) else term.options
    found = []
    for each in (members, *_with_one_controller(members)):
        options = [f.operand(telling, member, place) for member in each]
        if isinstance(term, m.Both):
            found.append(Sketch("both", f.in_any_order(telling, "item", options)))
            found.append(Sketch("either", f.in_any_order(telling, "option", options), said("joined", "and")))
        else:
            parts = [
                f.in_any_order(telling, "option", options),
                *[said("joined", "and_or")] * term.is_inclusive,
            ]
            found += [Sketch("either", *parts), Sketch("choice", *parts)]
    return found


def _with_one_controller(members: tuple[Any, ...]) -> list[tuple[Any, ...]]:
    """In "a Shaman or another Wizard you control", you control the Shaman too."""
    controllers = {role(each, "controller") for each in members if type(each) is m.Objects}
    if controllers != {m.You()} or len(members) != 2 or any(type(each) is not m.Objects for each in members):
        return []
    return [(without(members[0], "controller"), members[1]), (members[0], without(members[1], "controller"))]


def _objects(telling: Telling, term: m.Objects, place: str) -> list[Sketch]:
    found = _variants(telling, term, "object", place)
    if type(term.count) is m.Every and term.id:  # "each creature" goes with "it", and "creatures" with "they"
        for each in found:
            each.avoids = "many" if term.id in telling.one_by_one else "one"
    if place in ("counted", "each counted") and _is_anywhere_in_play(term):
        zone = said("zone", Sketch("zone", said("name", "battlefield")), cost=-LESS_USUAL)
        found.insert(0, found[0].plus(zone))
    among = role(term, "among")
    if term.count is None and type(among) in (m.Both, m.Either):  # a group with words of its own
        rest = filters.described(telling, without(term, "among").filters, "object")
        found += [each.plus(*rest) for each in _group(telling, among, place)]
    if place == "controller":
        found += _variants(telling, term, "player", place)
    return found


def _is_anywhere_in_play(term: m.Objects) -> bool:
    """Oracle counts "Crabs on the battlefield", where nothing else says which."""
    plain = (m.CardType, m.Subtype, m.Color, m.Supertype)
    return any(type(each) in plain for each in term.filters) and all(
        type(each) in plain or each == m.Trait("other") for each in term.filters
    )


def _kind(telling: Telling, term: m.Kind) -> list[Option]:
    parts = [
        *filters.described(telling, term.filters, "kind"),
        *amounts.quantity(telling, term.count, "count"),
    ]
    has_a_noun = any(type(each) in (m.Noun, m.CardType, m.Subtype, m.Or) for each in term.filters)
    found: list[Option] = [Sketch("object", *parts), Sketch("kind", *parts)]
    if term.count is None:
        found.insert(0, Sketch("object", *parts, said("count", 1), cost=-1.0 if has_a_noun else UNUSUAL))
    if len(term.filters) == 1 and term.count is None and hasattr(term.filters[0], "name"):
        found.append(term.filters[0].name)
    return found


def _players(telling: Telling, term: m.Players, place: str) -> list[Sketch]:
    found = _variants(telling, term, "player", place)
    among = role(term, "among")
    if m.Noun("opponent") in term.filters and among is None and not term.is_target:
        yours = Sketch("player", said("who", "opponent"), said("all", True), said("of", references.YOU))
        if type(term.count) is m.Every:
            is_yours = place == "controller" or any(each is term for each in telling.restrained)
            found.insert(
                0 if is_yours else 1,
                found[0].plus(said("of", references.YOU), cost=-UNUSUAL if is_yours else 1.0),
            )
        rest = replace(term, filters=tuple(each for each in term.filters if each != m.Noun("opponent")))
        found += _variants(telling, rest, "player", place, said("among", yours, cost=LESS_USUAL))
    if type(among) is m.PlayerOf:
        own = [said("role", among.role), *f.stated(telling, "of", among.of)]
        found += _variants(telling, without(term, "among"), "player", place, *own)
    return found


def _step(telling: Telling, term: m.Step, place: str) -> list[Option]:
    name = said("name", term.name)
    if term.name == "precombat_main_phase":
        name = one_of(
            [Field("name", ["main_phase"]), Field("ordinal", [1])], Field("name", [term.name], UNUSUAL)
        )
    is_owned = role(term, "of") is not None or role(term, "during") is not None
    each = [maybe("all", True)] * (is_owned and term.count is None)
    found: list[Option] = [*_variants(telling, term, "step", place, name, *each)]
    if term.filters == (m.Role("of", _EACH_PLAYER),) and place == "step":
        found.append(Sketch("step", name, said("all", True), cost=-1.0))
    return [*found, term.name] if term == m.Step(term.name) else found


def _property(telling: Telling, term: m.Property, place: str) -> list[Option]:
    of = f.stated(telling, "of", term.of)
    match term:
        case m.Property(names=("value",), of=m.Count(), filters=(m.Most(extreme=extreme),)):
            counts = amounts.amount(telling, term.of)
            return [each.plus(said("extreme", extreme)) for each in counts if isinstance(each, Sketch)]
        case m.Property(names=("difference",), of=m.Both(items=items)):
            return [Sketch("difference", listed("of", (f.operand(telling, each) for each in items)))]
        case m.Property(names=("difference",)):
            return [Sketch("difference", *([] if type(term.of) in (m.Ref, m.Linked) else of))]
        case m.Property(names=("devotion",)):
            return [*_variants(telling, term, "devotion", place, *of)]
    found: list[Option] = []
    if type(between := role(term, "value")) is m.Range:
        bounds = [said("min", between.min or 0), *f.stated(telling, "max", between.max)]  # type: ignore[arg-type]
        term, of = without(term, "value"), [*of, *bounds]
    if type(term.of) in (m.Ref, m.Linked) and type(telling.meant(term.of)) in (m.Do, m.Happens):
        found += _variants(telling, term, "property", place, _names(term.names))  # "the result"
    same = [maybe("reference", "same", cost=-LESS_USUAL)] * (
        term.of is not None and place in ("with", "property")
    )
    found += _variants(telling, term, "property", place, _names(term.names), *of, *same)
    if term.names == ("color",) and type(telling.meant(term.of)) is m.Mana:
        found += _variants(telling, term, "colors", place, *of)
    return [*found, term.names[0]] if term == m.Property(term.names[:1]) and term.names else found


def _counters(telling: Telling, term: m.Counters, place: str) -> list[Sketch]:
    kinds = [[kind] for kind in term.kinds]
    own = [listed("kind", kinds, is_ordered=len(kinds) > 4)] if kinds else []
    found = _variants(telling, term, "counters", place, *own)
    if len(kinds) > 2:
        among = [listed("among", kinds, is_ordered=True), maybe("joined", "and")]
        found += _variants(telling, term, "counters", place, *among)
    if scaled := amounts.for_each(telling, term.count):
        found += _variants(telling, replace(term, count=scaled[0]), "counters", place, *own, scaled[1])
    return found


def _stuff(telling: Telling, term: m.Stuff, place: str) -> list[Sketch]:
    if term.name == "this_ability":
        return [Sketch("object", said("noun", "ability"), said("reference", "this"))]
    renamed = {"cost_name": "name", "by": "subject"}
    own = [part for old, new in renamed.items() for part in f.stated(telling, new, role(term, old))]
    rest = without(term, *renamed)
    found = [
        each
        for kind in _NODES_OF_STUFF.get(term.name, (term.name,))
        for each in _variants(telling, rest, kind, place, *own)
    ]
    if not term.filters and term.count is None:
        found += [Sketch(kind, said("name", term.name)) for kind in ("contest", "designation")]
    return found
