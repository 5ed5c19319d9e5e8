"""What an ability means, in a closed vocabulary. docs/meaning.md walks through it.

The sorts are the unions at the end. A field whose type names a word list, such as `Verb`, holds one of the
words that grammar/meaning/ declares. Names are the only open strings.
"""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal, TypeAlias, get_args

from msgspec import Meta, Struct
from msgspec.structs import astuple

VERSION = 1


def _one_of(section: str) -> Meta:
    return Meta(extra_json_schema={"$ref": f"#/$defs/{section}"}, extra={"section": section})


Verb = Annotated[str, _one_of("verbs")]
RoleName = Annotated[str, _one_of("roles")]
TraitName = Annotated[str, _one_of("traits")]
ZoneName = Annotated[str, _one_of("zones")]
StepName = Annotated[str, _one_of("steps")]
PropertyName = Annotated[str, _one_of("properties")]
StuffName = Annotated[str, _one_of("stuff")]
Name = Annotated[str, Meta(description="A name: of a card, subtype, keyword, counter or vote.")]
Symbols = Annotated[str, Meta(pattern=r"^(\{[^{}]+\})*$")]


def _tag(class_name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", class_name).lower()


class Term(Struct, frozen=True, tag_field="node", tag=_tag, omit_defaults=True, forbid_unknown_fields=True):
    """Any part of a meaning."""


class Mentionable(Term, frozen=True, kw_only=True):
    """A term that a `Ref` can stand for. It has an id, from 1 within its ability, only if one does."""

    id: int = 0


# Abilities


class _Ability(Term, frozen=True, kw_only=True):
    modes: tuple[Mode, ...] = ()
    limits: tuple[Limit, ...] = ()
    heading: Name | None = None  # a keyword before a dash, such as boast
    level: Range | None = None
    tickets: int | None = None
    cleaved: tuple[str, ...] = ()  # the words in brackets, which count unless the cleave cost was paid


class Keyword(_Ability, frozen=True):
    """A keyword ability. `effect` is what further sentences add to it."""

    name: Name
    amount: Operand | None = None
    cost: Cost | None = None
    qualities: tuple[Operand, ...] = ()
    effect: Effect | None = None
    roles: tuple[Role, ...] = ()


class Spell(_Ability, frozen=True):
    """What an instant or sorcery does as it resolves."""

    effect: Effect | None = None


class Static(_Ability, frozen=True):
    """What is simply true."""

    effect: Effect | None = None


class Activated(_Ability, frozen=True):
    """What a player may pay for."""

    cost: Cost
    effect: Effect | None = None


class Triggered(_Ability, frozen=True):
    """What happens after an event. `condition` is its intervening "if"."""

    event: Event
    condition: Condition | None = None
    effect: Effect | None = None


class Mode(Term, frozen=True):
    """A bullet, or a row of a die-roll table. `value` is the number, result or paws that pick it."""

    cost: Cost | None = None
    value: Operand | None = None
    effect: Effect | None = None
    abilities: tuple[Ability, ...] = ()
    roles: tuple[Role, ...] = ()
    limits: tuple[Limit, ...] = ()


class Limit(Term, frozen=True):
    """When, how often or by whom an ability may be used."""

    name: Annotated[str, _one_of("limits")]
    roles: tuple[Role, ...] = ()
    traits: tuple[TraitName, ...] = ()


# Clauses


class _Clause(Mentionable, frozen=True):
    verb: Verb
    subject: Operand | None = None
    object: Operand | None = None
    to: Operand | None = None
    amount: Operand | None = None
    roles: tuple[Role, ...] = ()
    traits: tuple[TraitName, ...] = ()
    is_passive: bool = False  # the subject undergoes it, and the role `by` does it
    from_zones: tuple[ZoneName, ...] = ()  # worked out, where the text does not say
    to_zones: tuple[ZoneName, ...] = ()


class Do(_Clause, frozen=True):
    """An instruction, or a part of a cost."""


class Happens(_Clause, frozen=True):
    """A statement: that something happens or is so."""

    is_past: bool = False
    mood: Literal["would", "could", "can"] | None = None


class Role(Term, frozen=True):
    """Something that takes part in a clause, or that a described thing is related to."""

    name: RoleName
    value: Operand | Effect | Condition | Filter | Duration


# Effects


class Then(Term, frozen=True):
    """One after another."""

    steps: tuple[Effect, ...]


class Together(Term, frozen=True):
    """Joined by "and": the parts of a cost, or effects of which none waits for another."""

    effects: tuple[Effect, ...]


class Choice(Term, frozen=True):
    """One of these."""

    options: tuple[Effect, ...]


class May(Term, frozen=True):
    """The player chooses whether it happens."""

    player: Operand | None
    effect: Effect


class Have(Term, frozen=True):
    """A player has something else act: "have target creature block"."""

    player: Operand | None
    effect: Effect


class Rule(Term, frozen=True):
    """What something can't, can, must, doesn't or chooses not to do."""

    mood: Literal["cant", "can", "must", "doesnt", "decline"]
    action: Do


class If(Term, frozen=True):
    """The condition is checked once."""

    condition: Condition
    effect: Effect
    otherwise: Effect | None = None


class While(Term, frozen=True):
    """The effect applies whenever the condition holds: "as long as"."""

    condition: Condition
    effect: Effect
    otherwise: Effect | None = None


class Unless(Term, frozen=True):
    """The effect happens unless a player pays the cost, or the condition holds."""

    effect: Effect
    cost: Cost | None = None
    condition: Condition | None = None


class ForEach(Term, frozen=True):
    """Done once for each. Where "for each" only multiplies an amount, the amount is a `Product` instead."""

    each: Operand
    effect: Effect


class Repeat(Term, frozen=True):
    """Done so many times."""

    effect: Effect
    times: Operand


class Until(Term, frozen=True):
    """An effect with a duration."""

    effect: Effect
    duration: Duration


class During(Term, frozen=True):
    """An effect that applies only in some steps or turns."""

    time: Operand
    effect: Effect


class Instead(Term, frozen=True):
    """Done in place of an earlier instruction, or of what would otherwise be done."""

    effect: Effect
    of: Operand | Effect


class RatherThan(Term, frozen=True):
    """Another way to pay or act."""

    effect: Effect
    of: Operand | Effect


class Replace(Term, frozen=True):
    """A replacement effect: the event does not happen, and the effect does."""

    event: Event
    effect: Effect
    condition: Condition | None = None
    only: Literal["next", "first"] | None = None  # "the next time"


class As(Term, frozen=True):
    """Done as the event happens: "As this land enters"."""

    event: Event
    effect: Effect


class Delayed(Term, frozen=True):
    """A delayed or reflexive trigger."""

    event: Event
    effect: Effect
    condition: Condition | None = None


class Lasts(Term, frozen=True):
    """A duration that Magic has a stock phrase for."""

    name: Annotated[str, _one_of("durations")]


class Ends(Term, frozen=True):
    """A duration that an event ends."""

    event: Event


class AsLongAs(Term, frozen=True):
    """A duration that ends, for good, once the condition fails."""

    condition: Condition


# Events and conditions


class Moment(Term, frozen=True):
    """The beginning of a step, or its end."""

    step: Operand
    is_end: bool = False


class Did(Term, frozen=True):
    """An earlier instruction was followed, or an earlier statement holds: "if you do"."""

    of: Reference
    subject: Operand | None = None
    is_ability: bool = False  # it could be followed: "if able"


class Compare(Term, frozen=True):
    """A value is, or is within, a bound. Among filters, `value` is a property of the thing described."""

    value: Operand
    bound: Operand
    is_past: bool = False
    roles: tuple[Role, ...] = ()
    traits: tuple[TraitName, ...] = ()


class And(Term, frozen=True):
    """All of these conditions or filters."""

    items: tuple[Condition | Filter, ...]


class Or(Term, frozen=True):
    """Any of these events, conditions or filters."""

    options: tuple[Condition | Filter, ...]


class Not(Term, frozen=True):
    """The opposite of a condition or filter."""

    item: Condition | Filter


# Selectors


class This(Term, frozen=True):
    """What has the ability. Inside quotation marks the card's own name is the grantor, which gave it."""

    is_grantor: bool = False


class You(Term, frozen=True):
    """Whoever controls what has the ability."""


class Gap(Term, frozen=True):
    """Among filters, the thing that is being described."""


class Ref(Term, frozen=True):
    """What has this id. The id of a clause stands for the act, or for what it yielded."""

    id: int


class Linked(Term, frozen=True):
    """What another ability of the same face picked or did, as that ability says it."""

    what: Operand | Effect | Condition


class Host(Term, frozen=True):
    """What this card is attached to."""

    how: Literal["enchanted", "equipped", "fortified"]
    filters: tuple[Filter, ...] = ()


class PlayerOf(Term, frozen=True):
    """The controller or the owner of something."""

    role: Literal["controller", "owner"]
    of: Operand


class Rest(Mentionable, frozen=True):
    """Those of a group that have not been picked out: "the rest", "the other"."""

    of: Operand


class Both(Mentionable, frozen=True):
    """All of these things."""

    items: tuple[Operand, ...]


class Either(Mentionable, frozen=True):
    """One of these things or, with "and/or", any of them."""

    options: tuple[Operand, ...]
    is_inclusive: bool = False


class _Phrase(Mentionable, frozen=True, kw_only=True):
    count: Operand | None = None  # None where "the" or a possessive settles it
    is_target: bool = False
    filters: tuple[Filter, ...] = ()


class Objects(_Phrase, frozen=True):
    """Permanents, cards, spells or abilities that fit a description."""


class Players(_Phrase, frozen=True):
    """Players that fit a description."""


class Kind(_Phrase, frozen=True):
    """A description that picks nothing out: what something is or becomes, or a keyword's quality."""


class Zone(_Phrase, frozen=True):
    """A zone. With several names it is any of them, unless it has the trait `jointly`."""

    names: tuple[ZoneName, ...]


class Step(_Phrase, frozen=True):
    """A step, phase or turn."""

    name: StepName


class Property(_Phrase, frozen=True):
    """A statistic or characteristic. With several names it is any of them, unless `jointly`."""

    names: tuple[PropertyName, ...]
    of: Operand | None = None


class Counters(_Phrase, frozen=True):
    """Counters of one of these kinds, or with none given of any kind."""

    kinds: tuple[Name, ...] = ()


class Mana(_Phrase, frozen=True):
    """Mana: `count` times these symbols, or without symbols that much."""

    symbols: Symbols = ""


class Stuff(_Phrase, frozen=True):
    """What else text speaks of: damage, life, energy, costs, coins and so on."""

    name: StuffName


class Word(Term, frozen=True):
    """A value that is only a word: heads, day, this_turn."""

    name: Annotated[str, _one_of("words")]


# Filters


class Noun(Term, frozen=True):
    """The sort of thing: card, spell, token, opponent."""

    name: Annotated[str, _one_of("nouns")]


class CardType(Term, frozen=True):
    """Has this card type."""

    name: Annotated[str, _one_of("card_types")]


class Subtype(Term, frozen=True):
    """Has this subtype."""

    name: Name


class Supertype(Term, frozen=True):
    """Has this supertype."""

    name: Annotated[str, _one_of("supertypes")]


class Color(Term, frozen=True):
    """Is this colour, or colourless."""

    name: Annotated[str, _one_of("colors")]


class State(Term, frozen=True):
    """Is tapped, attacking, multicolored or the like."""

    name: Annotated[str, _one_of("states")]


class Named(Term, frozen=True):
    """Has this name; or, as a value, the name itself."""

    name: Name


class Trait(Term, frozen=True):
    """A word that narrows a phrase: other, random, additional."""

    name: TraitName


class Has(Term, frozen=True):
    """Has this ability, these counters or this feature."""

    what: Operand


class Most(Term, frozen=True):
    """Has the greatest or the least of something."""

    extreme: Literal["greatest", "least"]
    roles: tuple[Role, ...] = ()
    traits: tuple[TraitName, ...] = ()


class That(Term, frozen=True):
    """A relative clause, in which a `Gap` stands for the thing described."""

    clause: Condition


# Amounts


class Variable(Term, frozen=True):
    """A number chosen on paying a cost. One that the text defines is replaced by its value."""

    name: Literal["X", "Y"]


class Count(Term, frozen=True):
    """How many or how much there is of something, or how often it happened."""

    of: Operand | Condition


class ThatMany(Term, frozen=True):
    """The amount in an earlier clause or phrase."""

    of: Reference


class Sum(Term, frozen=True):
    """The terms added up."""

    terms: tuple[Operand, ...]


class Product(Term, frozen=True):
    """The factors multiplied."""

    factors: tuple[Operand, ...]


class Difference(Term, frozen=True):
    """One amount less another."""

    of: Operand
    minus: Operand


class Fraction(Term, frozen=True):
    """An amount divided by a number."""

    of: Operand
    divisor: int
    rounded: Literal["up", "down"] | None = None


class Greatest(Term, frozen=True):
    """Whichever is greater."""

    options: tuple[Operand, ...]


class Range(Term, frozen=True):
    """Bounds on an amount. With none, it is any number."""

    min: Operand | None = None
    max: Operand | None = None
    above: Operand | None = None
    below: Operand | None = None


class Every(Term, frozen=True):
    """As a count: all that there are."""


class Unlowered(Term, frozen=True):
    """Stands in for words that the model cannot hold. No meaning that is stored or printed has one."""


Ability: TypeAlias = Keyword | Spell | Static | Activated | Triggered

Effect: TypeAlias = (
    Do | Then | Together | Choice | May | Have | Rule | If | While | Unless | ForEach | Repeat | Until
    | During | Instead | RatherThan | Replace | As | Delayed
)  # fmt: skip
Cost: TypeAlias = Effect
Duration: TypeAlias = Lasts | Ends | AsLongAs
Condition: TypeAlias = Happens | Moment | Did | Compare | And | Or | Not
Event: TypeAlias = Condition
Reference: TypeAlias = Ref | Linked
Phrase: TypeAlias = Objects | Players | Kind | Zone | Step | Property | Counters | Mana | Stuff
Selector: TypeAlias = This | You | Gap | Reference | Host | PlayerOf | Rest | Both | Either | Phrase
Filter: TypeAlias = (
    Noun | CardType | Subtype | Supertype | Color | State | Named | Trait | Has | Most | That | Role | Compare
    | And | Or | Not
)  # fmt: skip
Amount: TypeAlias = (
    int
    | Variable
    | Count
    | ThatMany
    | Sum
    | Product
    | Difference
    | Fraction
    | Greatest
    | Range
    | Every
    | Property
)
Operand: TypeAlias = Selector | Amount | Ability | Word | Named | Most | Compare | Happens | Or

CLASSES: tuple[type, ...] = tuple(
    {*get_args(Operand), *get_args(Effect), *get_args(Condition), *get_args(Filter)} - {int}
)
CLASSES += (*get_args(Duration), Mode, Limit)


_PLAIN = frozenset({str, int, bool, type(None)})  # all that a field can hold besides terms


def parts(term: Any) -> list[Any]:
    """The terms directly inside a term, in the order of its fields."""
    found = []
    for value in filter(None, astuple(term)):
        if type(value) is tuple:
            for each in value:
                if type(each) not in _PLAIN:
                    found.append(each)
        elif type(value) not in _PLAIN:
            found.append(value)
    return found


def role_value(clause: Do | Happens, name: str) -> Any:
    """What has the first role of that name, or None."""
    for role in clause.roles:
        if role.name == name:
            return role.value
    return None
