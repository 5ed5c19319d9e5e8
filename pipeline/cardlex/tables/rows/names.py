"""Terms as the short values that columns hold, such as `each_opponent` and `during:your_turn`."""

from collections.abc import Iterable, Iterator
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.sorts import PLAYER, is_plural, members, sorts_of

_WHO_POINTS = ("it", "they")
_WITH_ROWS = frozenset({m.You, m.This, m.Objects, m.Players, m.Host, m.PlayerOf, m.Rest, m.Gap})


def role(term: Any, name: str) -> Any:
    """The value of a clause's or a phrase's first role of that name."""
    for each in term.roles if hasattr(term, "roles") else getattr(term, "filters", ()):
        if type(each) is m.Role and each.name == name:
            return each.value
    return None


def listed(term: Any) -> list[Any]:
    """The members of "A and B" or "A or B", or the term itself."""
    if type(term) in (m.Both, m.Either):
        return [member for each in getattr(term, "items", None) or term.options for member in listed(each)]
    return [] if term is None else [term]


def is_self(draft: Draft, term: Any) -> bool:
    """Whether a phrase is, includes or stands for the card itself."""
    mention = draft.mention_of(term)
    return bool(mention and m.This in [type(each.entity.term) for each in members(mention, draft)])


def zone_name(zones: Iterable[str], joiner: str = "_or_") -> str | None:
    return joiner.join(zones) or None


def short_name(draft: Draft, term: Any, keeps_pronouns: bool = False) -> str:
    """you, self, each_opponent, target_creature, that_player, controller and the like."""
    kind = type(term)
    if kind is m.You:
        return "you"
    if kind is m.This:
        return "self"
    if kind is m.Both or kind is m.Either:
        joiner = "_and_" if kind is m.Both else "_or_"
        parts = [short_name(draft, each, keeps_pronouns) for each in listed(term)]
        is_one_phrase = len({draft.origin(each) for each in listed(term)}) == 1  # "those creatures"
        return joiner.join(dict.fromkeys(parts) if is_one_phrase else parts)
    mention = draft.mention_of(term)
    if kind is m.Or:
        return "_or_".join(short_name(draft, each) for each in term.options)
    if mention is None:
        return "it" if kind is m.Gap else str(getattr(term, "name", kind.__name__.lower()))
    node = mention.node
    if node.type in _WHO_POINTS and kind is m.Ref:
        meant = mention.entity
        if type(meant.term) in (m.This, m.Host) and not (keeps_pronouns and type(meant.term) is m.Host):
            return short_name(draft, meant.term)
        return node.type if keeps_pronouns or meant is mention else f"that_{_noun_meant(draft, mention)}"
    if kind is m.Ref and node.type in ("property", "zone", "step"):  # chosen_color, that_hand
        said = node.fields.get("name", ()) if node.get("name") != "there" else ()
        names = said or getattr(mention.entity.term, "names", None) or [node.type]
        return f"{'chosen' if mention.wanted == 'chosen' else 'that'}_{'_or_'.join(map(str, names))}"
    if node.type not in ("player", "object", *_WHO_POINTS):
        return node.type
    is_all = type(getattr(term, "count", None)) is m.Every or bool(node.get("all"))
    prefix = "target" if getattr(term, "is_target", False) else "each" if is_all else node.get("reference")
    noun = noun_of(draft, mention)
    if (prefix, noun) == ("each", "player") and node.get("other"):
        return "each_other_player"
    return f"{prefix}_{noun}" if prefix else noun


def noun_of(draft: Draft, mention: Mention) -> str:
    if type(mention.term) is m.PlayerOf:
        return str(mention.term.role)
    filters = mention.filters or getattr(mention.term, "filters", ())
    if m.Noun("card") in filters and m.Noun("permanent") in filters:
        return "card"  # a permanent card is no permanent
    for kind in (m.Noun, m.CardType):
        if name := next((each.name for each in filters if type(each) is kind), None):
            return str(name)
    for options in (each.options for each in filters if type(each) is m.Or):
        # "Red creatures and white creatures" are all creatures.
        shared = set.intersection(*({*getattr(each, "items", [each])} for each in options))
        if types := sorted(each.name for each in shared if type(each) is m.CardType):
            return str(types[0])
    among = mention.parts.get("among")
    if (
        among
        and among.entity is not mention
        and type(among.entity.term) in (m.Objects, m.Players, m.PlayerOf)
    ):
        return noun_of(draft, among.entity)
    sorts = sorts_of(draft, mention)
    if sorts == {"spell", "ability"}:
        return "spell_or_ability"
    if sorts == {"permanent", "player"}:
        return "permanent_or_player"
    return next(iter(sorts)) if len(sorts) == 1 and "any" not in sorts else "permanent"


def is_a_player(draft: Draft, pronoun: Mention) -> bool:
    """Of "any target", the player is "they" and the permanent is "it"."""
    sorts = sorts_of(draft, pronoun)
    is_one = is_plural(draft, pronoun.entity) is False
    return sorts == PLAYER or ("player" in sorts and pronoun.node.type == "they" and is_one)


def _noun_meant(draft: Draft, pronoun: Mention) -> str:
    meant = pronoun.entity
    if is_a_player(draft, pronoun):
        return "player"
    nouns = {
        noun_of(draft, each.entity) for each in members(meant, draft) if type(each.entity.term) is not m.This
    }
    return nouns.pop() if len(nouns) == 1 and nouns != {"any"} else "permanent"


def step_name(draft: Draft, step: m.Step) -> str:
    """your_turn, opponent_upkeep, combat."""
    whose = role(step, "of")
    return step.name if whose is None else f"{short_name(draft, whose).replace('you', 'your')}_{step.name}"


def qualifiers(draft: Draft, terms: Iterable[Any]) -> list[str]:
    """Roles, traits and filters as plain values. What is inside a role follows its name and a colon."""
    return sorted({value for term in terms for value in _values(draft, term)}) if terms else []


def _under(draft: Draft, name: str, *terms: Any) -> list[str]:
    return [f"{name}:{value}" for term in terms if term is not None for value in _values(draft, term)]


def _values(draft: Draft, term: Any) -> Iterator[str]:
    kind = type(term)
    if kind is str or kind is int:
        yield str(term)
    elif kind is m.Role:
        yield from _under(draft, term.name, term.value)
    elif kind in _WITH_ROWS:
        yield short_name(draft, term)  # the rest is in its own row of `objects`
    elif kind is m.Ref:
        mention = draft.mention_of(term)
        meant = mention.entity if mention else None
        if not (mention and meant) or mention.node.type in ("object", "player", "property", *_WHO_POINTS):
            yield short_name(draft, term)
        elif meant.is_clause:
            yield meant.term.verb
        else:  # "that many" goes by what it counts, and "lesser power" by what it compares with
            yield short_name(draft, meant.term if mention.wanted in ("amount", "topic") else term)
    elif kind is m.Do or kind is m.Happens:
        yield term.verb
        tense = ("passive",) * term.is_passive + ("past",) * getattr(term, "is_past", False)
        own = [each for each in (term.subject, term.object, term.to) if type(each) is not m.Gap]
        yield from _under(
            draft,
            term.verb,
            *own,
            term.amount,
            *term.roles,
            *term.traits,
            *tense,
            getattr(term, "mood", None),
        )
    elif kind is m.Step:
        yield step_name(draft, term)
        yield from _under(
            draft,
            term.name,
            term.count,
            *(each for each in term.filters if getattr(each, "name", "") != "of"),
        )
    elif kind in (m.Zone, m.Property, m.Counters, m.Mana, m.Stuff):
        own = getattr(term, "names", None) or getattr(term, "kinds", None) or [getattr(term, "symbols", "")]
        name = "_or_".join(own) or getattr(term, "name", kind.__name__.lower())
        yield name
        yield from _under(draft, name, term.count, getattr(term, "of", None), *term.filters)
    elif kind is m.Not and type(term.item) is m.And:
        # What "isn't a mana ability" may well be an ability.
        telling = [each for each in term.item.items if type(each) is not m.Noun]
        yield from _under(draft, "not", *(telling or term.item.items))
    elif kind is m.Range:
        yield from (
            value for name in m.Range.__struct_fields__ for value in _under(draft, name, getattr(term, name))
        )
    elif kind in (m.That, m.And, m.Both, m.Kind):
        yield from (value for each in m.parts(term) for value in _values(draft, each))
        yield from (str(each) for each in getattr(term, "items", ()) if type(each) is int)
    elif kind in (m.Spell, m.Static, m.Activated, m.Triggered):
        yield "quoted"  # it has rows of its own
    else:
        name = str(getattr(term, "name", None) or term.__struct_config__.tag)
        name = "and_or" if kind is m.Either and term.is_inclusive else name
        plain = [getattr(term, each) for each in term.__struct_fields__ if each not in ("name", "id")]
        inner = [
            each
            for value in plain
            for each in (value if type(value) is tuple else [value])
            if type(each) is not bool
        ]
        yield from _under(draft, name, *inner) or [name]
