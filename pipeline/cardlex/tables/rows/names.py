"""Terms as the short values that columns hold, such as `each_opponent` and `your_turn`."""

from collections.abc import Iterable
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.draft import LISTS, Draft, Mention
from cardlex.meaning.sorts import PLAYER, is_plural, members, sorts_of

# Terms that are only a name.
PLAIN_WORDS = frozenset({m.Noun, m.CardType, m.Subtype, m.Supertype, m.Color, m.State, m.Trait, m.Word})
SENTENCES = frozenset({m.Spell, m.Static, m.Activated, m.Triggered})
_CARD, _PERMANENT = m.Noun("card"), m.Noun("permanent")
_WHO_POINTS = ("it", "they")


def role(term: Any, name: str) -> Any:
    """The value of a clause's or a phrase's first role of that name."""
    for each in term.roles if hasattr(term, "roles") else getattr(term, "filters", ()):
        if type(each) is m.Role and each.name == name:
            return each.value
    return None


def roles_of(clause: m.Do | m.Happens) -> dict[str, Any]:
    """The same for every name at once."""
    return {each.name: each.value for each in reversed(clause.roles)} if clause.roles else {}


def listed(term: Any) -> list[Any]:
    """The members of "A and B" or "A or B", or the term itself."""
    if type(term) in LISTS:
        return [member for each in getattr(term, "items", None) or term.options for member in listed(each)]
    return [] if term is None else [term]


def is_self(draft: Draft, term: Any) -> bool:
    """Whether a phrase is, includes or stands for the card itself."""
    mention = draft.mention_of(term)
    if mention and type(mention.term) in LISTS:
        return m.This in [type(each.entity.term) for each in members(mention, draft)]
    return mention is not None and type(mention.entity.term) is m.This


def has_own_rows(draft: Draft, term: Any) -> bool:
    """Whether a term inside an ability is an ability with rows of its own. A keyword is, if it is quoted."""
    if type(term) is m.Keyword:
        return bool((node := draft.origin(term)) and "quoted" in node.fields)
    return type(term) in SENTENCES


def zone_name(zones: Iterable[str]) -> str | None:
    return "_or_".join(zones) or None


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
    if _CARD in filters and _PERMANENT in filters:
        return "card"  # a permanent card is no permanent
    for kind in (m.Noun, m.CardType):
        for each in filters:
            if type(each) is kind:
                return str(each.name)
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
