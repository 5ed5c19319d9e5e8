"""A verb with what takes part in it, whether as an instruction or a statement."""

from typing import Any

from msgspec.structs import replace

from cardlex.engine.backwards.sketches import HEAD, Field, Part, Sketch, maybe, one_of, said
from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch import amounts, filters, phrases, references
from cardlex.meaning.writing.sketch import fields as f
from cardlex.meaning.writing.sketch.telling import (
    LAST_RESORT,
    LESS_USUAL,
    UNUSUAL,
    Recall,
    Sketched,
    Telling,
    once,
    role,
    without,
)

Clause = m.Do | m.Happens

_AMOUNT_LABELS = {
    "pay_energy": ("energy",),
    "get_energy": ("energy",),
    "pay_tickets": ("tickets",),
    "get_tickets": ("tickets",),
}
_NODE_OF_VERB = {"pay_mana": "pay", "pay_energy": "pay", "pay_tickets": "pay", "play_additional_land": "play"}
_THEIR: Any = Sketched(references.THEY)
_STATS = ("power", "toughness")


@once
def clause(telling: Telling, term: Clause) -> list[Sketch]:
    forms = _rearranged(telling, term)
    found = [each.plus(cost=cost) if cost else each for form, cost in forms for each in _plain(telling, form)]
    scales = "scales" in telling.vocabulary["verbs"][term.verb].facts
    if scales and type(term) is m.Do and (scaled := _for_each(telling, term)):
        is_equal = term.verb == "deal_damage" and scaled[0].amount == 1  # "damage equal to the number of"
        is_equal |= (
            type(term.amount) is m.Count and type(term.amount.of) is m.Stuff
        )  # "equal to the life lost"
        found += [
            each.plus(scaled[1], cost=UNUSUAL if is_equal else -LESS_USUAL)
            for each in _plain(telling, scaled[0])
        ]
    if not term.id:
        return found
    return [each.plus(introduces=1 << term.id % 64) for each in found]


def _rearranged(telling: Telling, term: Clause) -> list[tuple[Clause, float]]:
    """The clause, and others that give the same meaning, each with its cost."""
    found = [(term, 0.0)]
    thing = term.object
    if term.verb == "return" and type(term) is m.Do:
        is_put = term.to_zones == ("battlefield",) and role(term, "controller") == m.You()
        is_put |= term.to_zones == ("hand",) and term.from_zones == ("exile",)
        found.append((replace(term, verb="put"), -LESS_USUAL if is_put else UNUSUAL))
    elif term.verb == "put" and type(term) is m.Do and not term.from_zones:
        found.append((replace(term, verb="return"), UNUSUAL))
    elif term.verb == "sacrifice" and type(term) is m.Do and type(thing) is m.Objects:
        is_open = type(thing.count) is not m.Every and role(thing, "among") is None and not thing.is_target
        if is_open and _is_by_another_player(telling, thing):
            chosen = replace(thing, filters=(*thing.filters, m.Role("chooser", _THEIR)))
            found.append((replace(term, object=chosen), -UNUSUAL))
    elif (
        term.verb == "put_counter" and term.subject is None and type(term) is m.Do and role(term, "counters")
    ):
        passive = replace(without(term, "counters"), subject=role(term, "counters"), is_passive=True)
        found.append((passive, LESS_USUAL))  # "that many counters are put on it instead"
    elif term.verb == "enter" and role(term.subject, "controller") not in (None, m.You()):
        under = m.Role("controller", role(term.subject, "controller"))
        found.append(
            (
                replace(term, subject=without(term.subject, "controller"), roles=(*term.roles, under)),
                LESS_USUAL,
            )
        )
    return found


def _is_by_another_player(telling: Telling, thing: m.Objects) -> bool:
    """A clause that shares its subject has lost it, so this asks the whole ability."""
    return any(each.object is thing and each.subject not in (None, m.You()) for each in telling.clauses)


def _plain(telling: Telling, term: Clause) -> list[Sketch]:
    parts = [*f.stated(telling, "subject", term.subject), *f.stated(telling, "to", term.to)]
    parts += [said("passive", True)] * term.is_passive
    if isinstance(term, m.Happens):
        parts += [said("tense", "past")] * term.is_past + ([said("mood", term.mood)] if term.mood else [])
    node = _NODE_OF_VERB.get(term.verb, term.verb)
    if term.verb == "keyword_action" and type(learnt := role(term, "keyword")) is m.Named:
        node, term = learnt.name, without(term, "keyword")
    parts += f.roles(telling, term.roles)
    parts += _number_of_its_pronouns(telling, term)
    head = one_of(Field(HEAD, [node]), [Field(HEAD, ["act"]), Field("action", [node])])
    if term.verb == "die":  # only creatures and planeswalkers are said to die
        head = said(HEAD, "die") if _cannot_die(telling, term.subject) else head
    traits = f.traits(telling, term.traits)
    found = [
        Sketch(node, head, *parts, *traits, *amount, *thing)
        for amount in _amounts(telling, term)
        for thing in _objects(telling, term)
    ]
    if term.verb == "choose_modes":  # only the bullets below tell that "Choose one." means one of them
        chosen = Sketch(
            "object", *amounts.quantity(telling, term.amount, "count"), said("reference", "previous")
        )
        found.append(Sketch("choose", *parts, *traits, said("object", chosen), cost=LAST_RESORT))
    elif term.verb == "redirect":
        found = [each.plus(maybe("instead", True, cost=-UNUSUAL)) for each in found]
    if term.verb == "pay_life" and term.object is None:
        life = said("life", Sketch("life", *amounts.quantity(telling, term.amount, "amount"), *traits))
        found.insert(0, Sketch("pay", *parts, life))
    if term.verb == "put_counter" and (odd := _counters_around_their_object(telling, term)):
        found.append(Sketch(node, *f.stated(telling, "subject", term.subject), odd))
    return found


def _cannot_die(telling: Telling, thing: Any) -> bool:
    if type(thing) is m.This:
        return telling.recalls.get(id(thing), Recall()).noun not in ("", "creature", "token", "card")
    filters = getattr(thing, "filters", ())
    nouns = {each.name for each in filters if type(each) in (m.CardType, m.Noun)}
    return bool(nouns) and nouns.isdisjoint(("creature", "planeswalker", "token", "commander"))


def _number_of_its_pronouns(telling: Telling, term: Clause) -> list[Part]:
    """The tree does not keep the "their" of "without paying their mana costs"."""
    if "free" not in term.traits and not (role(term, "counters") and term.verb != "put_counter"):
        return []
    thing = telling.meant(term.subject if term.object is None else term.object)
    is_many = references.is_plural(thing)
    return [maybe("_", references.THEY if is_many else references.IT, cost=-UNUSUAL)]


def _amounts(telling: Telling, term: Clause) -> list[list[Part]]:
    labels = _AMOUNT_LABELS.get(term.verb, ("amount", "count", "number"))
    found = [amounts.quantity(telling, term.amount, *labels)]
    match term.amount:
        case m.ThatMany() if term.verb in ("deal_damage", "add_mana"):
            found.append([said("reference", "that", cost=UNUSUAL)])
        case m.Product(factors=(int(factor), m.ThatMany())):  # "double that damage"
            found.append([said("reference", "that"), said("factor", factor)])
        case m.Product(factors=(int(factor), other)) if term.verb == "pay_mana":
            found.append([said("factor", factor), *f.stated(telling, "amount", other)])
        case m.Fraction(rounded=str(rounded)):
            bare = amounts.quantity(telling, replace(term.amount, rounded=None), *labels)
            found.append([*bare, said("rounded", rounded, cost=LESS_USUAL)])
    return found


def _objects(telling: Telling, term: Clause) -> list[list[Part]]:
    thing = term.object
    found = [f.stated(telling, "object", thing)]
    if type(thing) is m.Mana:  # its words are fields of the verb
        count = amounts.quantity(telling, thing.count, "amount")
        own = [*phrases.mana_symbols(thing), *count, *filters.described(telling, thing.filters, "mana")]
        is_flat = (
            term.verb in ("add_mana", "pay_mana", "change_cost") and type(term) is m.Do and thing.symbols
        )
        found = [own] if is_flat else [own, *found]
    elif term.verb in ("add_mana", "produce") and type(thing) in (m.Either, m.Both):
        members = (f.operand(telling, each) for each in m.parts(thing))
        found.insert(0, [f.in_any_order(telling, "option" if type(thing) is m.Either else "item", members)])
    return found


def _counters_around_their_object(telling: Telling, term: Clause) -> Part | None:
    """ "Put +1/+1 counters on it equal to its power"."""
    counters = role(term, "counters")
    if len(term.roles) > 1 or term.traits or type(counters) is not m.Counters:
        return None
    if isinstance(counters.count, int | m.Variable | m.Range | m.ThatMany | None):
        return None
    thing = f.stated(telling, "object", term.object)
    return said(
        "counters", *(each.plus(*thing) for each in f.operand(telling, counters) if isinstance(each, Sketch))
    )


def _for_each(telling: Telling, term: m.Do) -> tuple[m.Do, Part] | None:
    """One draw of as many cards as there are Islands is "draw a card for each Island"."""
    if term.amount is not None:
        scaled = amounts.for_each(telling, term.amount)
        return scaled and (replace(term, amount=scaled[0]), scaled[1])
    if term.verb == "pump":
        stats = {
            each.name: amounts.for_each(telling, each.value) for each in term.roles if each.name in _STATS
        }
        if not any(stats.values()) or any(
            not scaled and role(term, name) != 0 for name, scaled in stats.items()
        ):
            return None
        roles = [m.Role(name, scaled[0] if scaled else 0) for name, scaled in stats.items()]
        rest = without(term, *_STATS)
        return replace(rest, roles=(*rest.roles, *roles)), next(filter(None, stats.values()))[1]
    name = next((each.name for each in term.roles if each.name in ("counters", "life")), None)
    thing: Any = role(term, name) if name else term.object
    if not (scaled := amounts.for_each(telling, getattr(thing, "count", None))):
        return None
    is_one_lot = type(thing) is m.Mana and thing.symbols and scaled[0] == 1
    thing = replace(thing, count=None if is_one_lot else scaled[0])
    if name is None:
        return replace(term, object=thing), scaled[1]
    rest = without(term, name)
    return replace(rest, roles=(*rest.roles, m.Role(name, thing))), scaled[1]
