"""What "that creature", "the player" and "the rest" stand for: the mention that fits the words best."""

from cardlex.meaning import model as m
from cardlex.meaning.bind.candidates import (
    best,
    enclosing,
    is_an_exception,
    is_repeated,
    is_taken_singly,
    only_best,
    sorts_now,
    takes_part,
    things,
)
from cardlex.meaning.bind.salience import clause_of, prominence, standing, visible
from cardlex.meaning.bind.values import for_value
from cardlex.meaning.draft import LISTS, Draft, Mention
from cardlex.meaning.sorts import PLAYER, Sorts, described_sorts, fit, heads, is_plural, members, sorts_of
from cardlex.meaning.vocabulary import THINGS

_THING_CLASSES = (m.Objects, m.This, m.Host, m.Rest, m.Both, m.Either, m.Do, m.Happens)
# Where a word implies the types. Any other subtype might be a creature's.
_TYPES_OF = {
    "any": ("creature", "planeswalker", "battle"),
    "Equipment": ("artifact",),
    "Aura": ("enchantment",),
}
# Nouns that say less than a type does.
_GENERAL = frozenset(
    {"card", "spell", "permanent", "token", "source", "ability", "object", "one", "any", "copy"}
)


def for_description(draft: Draft, pointer: Mention) -> Mention | None:
    if pointer.node.type not in ("object", "player"):
        return for_value(draft, pointer)
    said = heads(pointer.filters)
    if "copy" in said and (copying := _copying_excepted(pointer)):
        return copying
    wanted = described_sorts(draft, pointer.filters) or (PLAYER if pointer.node.type == "player" else THINGS)
    fitting = [each for each in things(draft, pointer) if _may_be_meant(draft, each, pointer, said, wanted)]
    if wanted == PLAYER and len(fitting) == 1:
        return fitting[0]
    if wanted == PLAYER:
        return best((_for_a_player(draft, each, pointer, said), each) for each in fitting)
    found = only_best(fitting, lambda each: _for_a_thing(draft, each, pointer, said, wanted))
    if (
        found
        and "token" in said
        and not found.entity.is_clause
        and "token" not in _all_heads(draft, found.entity)
    ):
        return _yielded_elsewhere(draft, pointer) or found
    if found is None and pointer.node.get("reference") == "same":
        return _same_defender(draft, pointer)
    if found is None or type(found.entity.term) is m.This:
        # "A creature with power greater than that creature's base power".
        described = (each for each in enclosing(pointer) if said & heads(each.term.filters) - _GENERAL)
        return next(described, None) or _yielded_elsewhere(draft, pointer) or found
    return found


def _copying_excepted(pointer: Mention) -> Mention | None:
    """In "copy it, except the copy is an artifact", the copy is still in the making."""
    clause = clause_of(pointer)
    main = clause.parent if clause and is_an_exception(clause) else None
    return main if main and main.is_clause and main.term.verb == "copy" else None


def _same_defender(draft: Draft, pointer: Mention) -> Mention | None:
    """In "attacking the same player or planeswalker", the one that an earlier attack left unnamed."""
    if getattr(pointer.parent and pointer.parent.term, "verb", "") != "attack":
        return None
    return best((0, each) for each in visible(draft, pointer) if getattr(each.term, "verb", "") == "attack")


def _may_be_meant(draft: Draft, mention: Mention, pointer: Mention, said: set[str], wanted: Sorts) -> bool:
    entity = mention.entity
    kind = type(entity.term)
    if kind is m.Zone:  # "Look at target player's hand and exile those cards."
        return mention.role == "object" and "card" in said and "plural" in pointer.node.fields
    if kind is m.This:  # the card never calls itself "that creature"
        return not said.isdisjoint(("card", "spell", "token"))
    if kind is m.Rest and pointer.wanted == "chosen":
        return False
    if mention.parent is pointer.parent and pointer.parent and type(pointer.parent.term) is m.Both:
        return False  # "its controller and that player" are two
    if kind is m.Kind or (kind not in _THING_CLASSES and "player" not in wanted):
        return False
    return fit(sorts_of(draft, entity), wanted | THINGS if wanted & THINGS else wanted)


def _disagrees(draft: Draft, mention: Mention, pointer: Mention) -> bool:
    """In number."""
    is_many = "plural" in pointer.node.fields or pointer.node.get("count") not in (None, 1)
    if type(mention.entity.term) is m.Zone or is_plural(draft, mention) in (None, is_many):
        return False
    return not (is_repeated(mention) if is_many else is_taken_singly(draft, mention, pointer))


def _for_a_player(draft: Draft, mention: Mention, pointer: Mention, said: set[str]) -> float:
    """Players are few, and one who is named only as an owner counts as much as any."""
    term = mention.entity.term
    score = -0.02 * (pointer.node.start - mention.node.end) - 3 * (pointer.scope.line - mention.scope.line)
    if "opponent" in said and "opponent" not in heads(getattr(term, "filters", ())):
        score -= 2
    if mention.scope.setting == "condition" and not mention.antecedent:
        score -= 1
    if mention.role in ("except", "among"):
        score -= 2  # "a player other than its owner", "one of them"
    if mention.role == "than" and "all" in mention.node.fields:
        score -= 4  # "more lands than each other player" is only a yardstick
    if getattr(term, "count", None) == 0 or "player" not in sorts_of(draft, mention):
        score -= 20  # "no opponent", or a thing of unknown sort
    if m.State("attacking") in pointer.filters and mention.role == "subject":
        score += 4  # "Whenever a player attacks an opponent, that attacking player"
    return score + 0.5 * bool(getattr(term, "is_target", False)) - 6 * _disagrees(draft, mention, pointer)


def _for_a_thing(draft: Draft, mention: Mention, pointer: Mention, said: set[str], wanted: Sorts) -> float:
    entity = mention.entity
    score = prominence(draft, mention, pointer) + _match_of_words(draft, mention, said)
    if type(entity.term) is m.Zone:
        return score
    sorts = sorts_of(draft, entity)
    is_now, was = fit(sorts_now(draft, mention, pointer), wanted), fit(sorts, wanted)
    score += 3 if is_now and was else 1 if is_now else 0 if was else -7
    if not is_now and not was and wanted == {"permanent"} and said.isdisjoint(_all_heads(draft, entity)):
        score -= 12  # a card that was only drawn or revealed is no "creature", however near it stands
    if "player" in wanted and wanted <= sorts:
        score += 12  # "that permanent or player" was named as both
    if draft.words(mention).lower().partition("target ")[2] == draft.words(pointer).lower().removeprefix(
        "the "
    ):
        score += 6  # "the creature you control" repeats the words of one target
    if pointer.wanted == "targeted" and not getattr(entity.term, "is_target", False):
        score -= 20
    if "non" in pointer.node.fields and pointer.node.get("non") == entity.node.get("non"):
        score += 12  # "that non-Crab creature" was called so before
    clause, _, depth = standing(pointer)
    # "A copy of that creature" and "one of those creatures" are no more the subject than "that creature" is.
    is_main = not depth or (pointer.parent is not None and type(pointer.parent.term) in (m.Objects, m.Kind))
    if clause and is_main and pointer.role != "with" and takes_part(draft, entity, clause, pointer):
        score -= 16
    return score - 6 * _disagrees(draft, mention, pointer) - 12 * (type(entity.term) is m.This)


def _match_of_words(draft: Draft, mention: Mention, said: set[str]) -> float:
    entity = mention.entity
    known = _all_heads(draft, entity) | heads(mention.filters)
    known = known.union(*(_TYPES_OF.get(each, ()) for each in known))
    clause, _, depth = standing(entity)
    if clause and not depth and clause.term.verb == "block":
        known.add("creature")  # "becomes blocked by a Vampire"
    score = -2.0 * ("token" in known - said)  # it would be "that token"
    if types := said - _GENERAL:
        other_types = {each for each in known - _GENERAL if each.islower()}
        score += 6 if types & known else -9 if other_types else 1
    if "copy" in said:
        score += 12 if "copy" in known else -12
    elif "spell" in said and "copy" in known and not entity.is_clause:
        score -= 12  # it would be "that copy"
    if "token" in said:
        score += 6 if "token" in known else -8
    if said & {"source", "ability", "any"}:
        score += 6 if said & known else 0
    return score


def _all_heads(draft: Draft, entity: Mention) -> set[str]:
    """What it is known to be, by its own words or those of what it copies or is picked from."""
    term = entity.term
    if entity.is_clause and term.verb == "paired":
        return {"creature"}
    if entity.is_clause:
        return (
            {"copy"} if term.verb == "copy" else {"token", "creature"} if term.verb == "populate" else set()
        )
    found = heads(getattr(term, "filters", ()))
    if "copy_of" in entity.parts:
        found |= {"copy", *_all_heads(draft, entity.parts["copy_of"].entity)} - {"card", "spell"}
    if type(term) in (m.Both, m.Either, m.Rest) or "among" in entity.parts:
        inner = [entity.parts["among"]] if "among" in entity.parts else map(draft.mention_of, m.parts(term))
        for each in filter(None, inner):
            found |= (
                _all_heads(draft, each.entity)
                if each.entity is not entity and not found - _GENERAL
                else set()
            )
            found |= heads(getattr(each.term, "filters", ())) if type(term) in LISTS else set()
    return found


def _yielded_elsewhere(draft: Draft, pointer: Mention) -> Mention | None:
    """ "That card" in a second ability is the one that the first exiled (Comprehensive Rules 607.2a)."""
    said = heads(pointer.filters)
    verb = "exile" if "card" in said else "create_token" if "token" in said else None
    for each in reversed(draft.clauses):
        is_above = each.scope.ability < pointer.scope.ability or each.scope.line < pointer.scope.line
        if each.term.verb == verb and is_above:
            return each.parts.get("object")
    return None


def for_part(draft: Draft, pointer: Mention) -> Mention | None:
    """The group that "one", "the other" or "the rest" is taken from."""
    is_of_players = pointer.node.type == "player"
    scored = []
    for each in things(draft, pointer):
        if type(each.entity.term) in (m.This, m.Kind, m.Step) or pointer.is_inside(each):
            continue
        is_players = sorts_of(draft, each) == PLAYER
        if is_players == is_of_players or (is_players and standing(pointer)[1] == "subject"):
            scored.append((prominence(draft, each, pointer) / 3 + _as_a_group(draft, each, pointer), each))
    return best(scored)


def _as_a_group(draft: Draft, mention: Mention, pointer: Mention) -> float:
    entity, clause = mention.entity, clause_of(mention)
    score = 0 if type(entity.term) in (*_THING_CLASSES, m.Players) else -8
    is_chosen = bool(
        clause and clause.term.verb == "choose" and clause.scope.sentence == pointer.scope.sentence
    )
    if is_chosen and mention.role == "among":
        return score + 8  # "chooses a land from among the permanents they control, then sacrifices the rest"
    if (is_plural(draft, mention) is False and not is_chosen) or entity.scope.setting == "duration":
        score -= 6  # one card, or those that a revealing stops at
    groups = (each.parts.get("among") for each in members(entity, draft))
    if any(each and each.antecedent for each in groups):
        score -= 5  # itself a part
    is_laid_out = entity.parent is not None and entity.parent.node.type in ("search", "look_at", "reveal")
    return score + 3 * (is_laid_out or "position" in entity.node.fields)
