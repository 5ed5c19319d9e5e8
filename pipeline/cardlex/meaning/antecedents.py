"""What a pronoun, "that creature" or "the rest" stands for: the fitting mention that stands out most."""

from collections.abc import Iterable, Iterator

from cardlex.meaning import model as m
from cardlex.meaning import zones
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.salience import prominence, standing, visible
from cardlex.meaning.sorts import (
    ANY,
    PLAYER,
    Sorts,
    described_sorts,
    fit,
    heads,
    is_plural,
    sorts_of,
    wanted_sorts,
)
from cardlex.meaning.vocabulary import THINGS

_PERSONAL = ("he", "she", "him", "her", "his", "himself", "herself")
_POSSESSIVE = ("its", "their", "his", "its own", "their own", "his or her")
_THING_CLASSES = (m.Objects, m.This, m.Host, m.Rest, m.Both, m.Either, m.Do, m.Happens)
_CLASS_OF_NODE = {
    "zone": m.Zone,
    "step": m.Step,
    "property": m.Property,
    "counters": m.Counters,
    "mana": m.Mana,
}
_GENERAL = frozenset(
    {"card", "spell", "permanent", "token", "source", "ability", "object", "one", "any", "copy"}
)


class AmbiguousError(Exception):
    """Two readings are as good as each other."""


def best(scored: Iterable[tuple[float, Mention]]) -> Mention | None:
    ranked = sorted(scored, key=lambda pair: (pair[0], pair[1].scope.line, pair[1].node.start), reverse=True)
    return ranked[0][1] if ranked else None


def _things(draft: Draft, pointer: Mention) -> Iterator[Mention]:
    """What a noun phrase could point to: phrases, and clauses that yield what they do not name."""
    for each in visible(draft, pointer):
        if each.is_clause:
            is_yielding = "yields" in draft.verb(each).facts and each.scope.setting in (
                "effect",
                "cost",
                "event",
            )
            if is_yielding and ("object" not in each.parts or each.term.verb in ("copy", "amass", "meld")):
                yield each
        elif each.wanted in ("", "it", "they", "that") or each.wanted in draft.vocabulary["references"]:
            is_unspoken = each.node.end == each.node.start and type(each.term) is not m.Players
            if not is_unspoken or (type(each.term) is m.This and pointer.wanted == "it"):
                yield each


def _sorts_now(draft: Draft, mention: Mention, pointer: Mention) -> Sorts:
    sorts = sorts_of(draft, mention)
    if sorts.isdisjoint(THINGS) or not draft.moves:
        return sorts
    declared = draft.vocabulary["zones"]
    now = [
        declared[zone].sorts.get("holds")
        for zone in zones.zone_of(draft, mention, pointer)
        if zone in declared
    ]
    return frozenset().union(*filter(None, now)) | (sorts & PLAYER) or sorts


def for_pronoun(draft: Draft, pointer: Mention) -> Mention | None:
    word = draft.words(pointer).lower()
    clause, role, depth = standing(pointer)
    if found := _by_grammar(draft, pointer, word):
        return found
    wanted = wanted_sorts(draft, pointer)
    scored = []
    for each in _things(draft, pointer):
        entity = each.entity
        sorts = sorts_of(draft, entity)
        if type(entity.term) in (m.You, m.Kind, m.Step, m.Keyword) or not _agrees(draft, each, pointer, word):
            continue
        score = prominence(draft, each, pointer)
        if sorts.isdisjoint(THINGS | PLAYER | ANY) and sorts.isdisjoint(wanted):
            continue
        if not fit(sorts, wanted) and (sorts.isdisjoint(THINGS) or wanted.isdisjoint(THINGS)):
            continue
        if not fit(_sorts_now(draft, each, pointer), wanted):
            score -= 2 if fit(sorts, wanted) else 7
        if type(entity.term) is m.Zone and wanted & THINGS and each.role != "object":
            continue
        theirs, their_role, their_depth = standing(each)
        if clause and not depth and word not in _POSSESSIVE and _takes_part(draft, entity, clause, pointer):
            continue  # "attach this Equipment to it": the same thing would be "itself"
        if theirs and not their_depth:
            score += _of_role(draft, theirs, their_role, entity)
            if (
                clause
                and role == their_role == "subject"
                and theirs.term.verb == clause.term.verb
                and not depth
            ):
                score += 8 if _is_instead(pointer) else 2  # "... deals 2 damage. If ..., it deals 4 instead."
        if type(entity.term) is m.This:
            score += _for_the_card_itself(draft, pointer, word)
        scored.append((score, each))
    return best(scored) or _looking_ahead(draft, pointer, clause)


def _by_grammar(draft: Draft, pointer: Mention, word: str) -> Mention | None:
    """Where the place of the pronoun settles it."""
    clause, role, depth = standing(pointer)
    parent = pointer.parent
    if clause and word.endswith(("self", "selves")):
        return clause.parts.get("subject")
    if clause and clause.role == "exception" and clause.parent and role == "subject" and not depth:
        copier = clause.parent
        if copier.term.verb == "copy":
            return copier
        return copier.parts.get("object") or copier.parts.get("subject")
    for above in pointer.ancestors():
        if above.role in ("with", "without", "that") and above.parent and not above.parent.is_clause:
            is_own = pointer.role == "on" or (pointer.role == "of" and parent and parent.role == "within")
            is_own = is_own or (pointer.role == "to" and above.role == "with")
            if is_own and above.parent.term is not None and type(above.parent.term) is not m.Players:
                return above.parent  # "a creature with a counter on it"
            if word in ("their", "they", "them") and type(above.parent.term) is m.Players:
                return above.parent  # "each player who has no cards in their hand"
    if parent and parent.role == "than" and parent.parent and _compares_its_own(parent.parent, parent):
        return parent.parent  # "a creature with toughness greater than its power"
    if clause and clause.term.verb == "have" and pointer.role == "on" and depth <= 1:
        return clause.parts.get("subject") if clause.parts.get("subject") is not pointer else None
    is_its_owner = role in ("to", "controller") and parent and type(parent.term) is m.PlayerOf
    if clause and is_its_owner and clause in draft.moves:
        return zones.moved(draft, clause)  # "return target creature to its owner's hand"
    return None


def _compares_its_own(thing: Mention, statistic: Mention) -> bool:
    tested = [each.value for each in getattr(thing.term, "filters", ()) if type(each) is m.Compare]
    names = {name for each in (*tested, statistic.term) for name in getattr(each, "names", ())}
    return len(names) == 2 and all(name.endswith(("power", "toughness")) for name in names)


def _agrees(draft: Draft, mention: Mention, pointer: Mention, word: str) -> bool:
    sorts = sorts_of(draft, mention)
    if pointer.wanted == "it":
        is_damage = sorts.isdisjoint(THINGS | PLAYER)
        return sorts != PLAYER and (
            is_damage or is_plural(draft, mention) is not True or _is_each(mention, pointer)
        )
    return "player" in sorts or is_plural(draft, mention) is not False or _is_repeated(mention)


def _is_each(mention: Mention, pointer: Mention) -> bool:
    """ "Creatures you control each deal damage equal to its power"; "for each of those creatures, ... it"."""
    clause = standing(pointer).clause
    return mention.role == "each" or (
        mention.scope.sentence == pointer.scope.sentence
        and (bool(clause and "each" in clause.term.traits) or _starts_with_each(mention))
    )


def _starts_with_each(mention: Mention) -> bool:
    return "each" in mention.node.fields


def _is_repeated(mention: Mention) -> bool:
    """ "Each player exiles a card" exiles several."""
    clause = standing(mention).clause
    if clause is None:
        return False
    counts = (getattr(each.term, "count", None) for each in clause.parts.values())
    return any(type(count) is m.Every for count in counts) or clause.scope.is_looped or _is_of_each(mention)


def _is_of_each(mention: Mention) -> bool:
    return any("all" in node.fields and node.type == "player" for node in mention.node.walk())


def _takes_part(draft: Draft, entity: Mention, clause: Mention, pointer: Mention) -> bool:
    for role in ("subject", "object", "to", "by"):
        other = clause.parts.get(role)
        if other is None or other is pointer or other in pointer.ancestors():
            continue
        if other.entity is entity or (
            type(entity.term) in (m.This, m.Host) and other.entity.term == entity.term
        ):
            return True
    return False


def _of_role(draft: Draft, clause: Mention, role: str, entity: Mention) -> float:
    """An event is about its subject, and an instruction about what it is done to."""
    if type(clause.term) is m.Happens:
        return 2 if role == "subject" else 1 if role == "object" else 0
    return 1 if role in ("subject", "object") else 0


def _is_instead(pointer: Mention) -> bool:
    return any(
        "instead" in node.fields or "otherwise" in node.fields or arm for node, arm in pointer.scope.branch
    )


def _for_the_card_itself(draft: Draft, pointer: Mention, word: str) -> float:
    if word in _PERSONAL:
        return 20
    parent = pointer.parent
    if parent and type(parent.term) is m.PlayerOf and parent.term.role == "controller":
        return -6  # that would be "you"
    return 0


def _looking_ahead(draft: Draft, pointer: Mention, clause: Mention | None) -> Mention | None:
    """In "As long as it's tapped, this creature ...", what is meant comes after."""
    for each in draft.mentions:
        is_near = each.scope[:4] == pointer.scope[:4] and not each.wanted and each.node.end > each.node.start
        is_later = is_near and pointer.is_before(each) and standing(each).clause is not clause
        if is_later and type(each.term) in (m.This, m.Host, m.Objects) and pointer.wanted == "it":
            return each if each.role == "subject" else None
    return None


def for_topic(draft: Draft, pointer: Mention) -> Mention | None:
    """What "with lesser power" compares with: the thing that the ability is about."""
    scored = [
        (prominence(draft, each, pointer), each)
        for each in _things(draft, pointer)
        if type(each.entity.term) in (m.Objects, m.This, m.Host) and each not in pointer.ancestors()
    ]
    return best(scored)


def for_description(draft: Draft, pointer: Mention) -> Mention | None:
    node = pointer.node
    if node.type in ("object", "player"):
        return _thing_or_player(draft, pointer)
    scored = []
    names = set(map(str, node.fields.get("name", ()))) - {"there"}
    for each in visible(draft, pointer):
        if (match := _match_of_other(draft, each.entity, node.type, names)) is not None:
            scored.append((match - 0.01 * (pointer.id - each.id), each))
    return best(scored) or _in_a_linked_ability(draft, pointer, names)


def _match_of_other(draft: Draft, entity: Mention, kind: str, names: set[str]) -> float | None:
    """How well an earlier mention fits "that color", "that turn", "those counters" or the like."""
    term = entity.term
    if entity.is_clause:
        acts = {
            "damage": ("deal_damage", "prevent"),
            "step": ("extra_turn", "extra_phase"),
            "coin": ("flip_coin",),
        }
        acts |= {
            "property": ("roll", "vote", "choose", "guess"),
            "zone": ("search", "shuffle"),
            "life": ("gain_life",),
        }
        if term.verb in acts.get(kind, ()):
            return 1 if kind in ("step", "damage") else -1
        return -2 if kind in ("step", "property") else None
    if kind in ("property", "cost") and type(term) in (m.Mana, m.Counters, m.Kind):
        return -1
    if type(term) is m.Stuff:
        return 1 if term.name == kind else -1 if kind == "property" else None
    if kind == "zone" and not names and type(term) is m.Objects:
        return -1  # a pile, or the cards looked at
    if type(term) is not _CLASS_OF_NODE.get(kind):
        return None
    own = set(term.names) if kind in ("zone", "property") else {term.name} if kind == "step" else set()
    if kind == "zone" and not names:
        return 1 if entity.role != "to" else 0
    is_like = not names or any(mine.endswith(name) or name.endswith(mine) for mine in own for name in names)
    return 1 if is_like else None if kind == "zone" else -0.5


def _in_a_linked_ability(draft: Draft, pointer: Mention, names: set[str]) -> Mention | None:
    chosen = (
        each for each in draft.mentions if each.parent and each.parent.is_clause and each.role == "object"
    )
    return next(
        (
            each
            for each in chosen
            if each.parent and each.parent.term.verb in ("choose", "note")
            and each.scope.ability < pointer.scope.ability
            and each.node.type == pointer.node.type
        ),
        None,
    )  # fmt: skip


def _thing_or_player(draft: Draft, pointer: Mention) -> Mention | None:
    said = heads(pointer.filters)
    wanted = described_sorts(draft, pointer.filters) or (PLAYER if pointer.node.type == "player" else THINGS)
    is_many = "plural" in pointer.node.fields or pointer.node.get("count") not in (None, 1)
    clause, _, depth = standing(pointer)
    scored = []
    for each in _things(draft, pointer):
        entity = each.entity
        kind = type(entity.term)
        sorts = sorts_of(draft, entity)
        if kind in (m.You, m.Kind) or not fit(sorts, wanted | THINGS if wanted & THINGS else wanted):
            continue
        score = prominence(draft, each, pointer)
        if wanted == PLAYER:
            score = _for_a_player(draft, each, pointer, said)
        elif kind not in _THING_CLASSES and "player" not in wanted:
            continue
        else:
            score += _match_of_thing(draft, each, pointer, said, wanted)
            if (
                clause
                and (not depth or pointer.role == "copy_of")
                and _takes_part(draft, entity, clause, pointer)
            ):
                score -= 10
        number = is_plural(draft, each)
        if (
            number is not None
            and number != is_many
            and not (_is_repeated(each) if is_many else _is_each(each, pointer))
        ):
            score -= 6
        if kind is m.This:
            score -= 12
        scored.append((score, each))
    if wanted == PLAYER and not scored:
        return None
    return best(scored) or _yielded_elsewhere(draft, pointer)


def _for_a_player(draft: Draft, mention: Mention, pointer: Mention, said: set[str]) -> float:
    """Players are few, and one who is named only as an owner counts as much as any."""
    term = mention.entity.term
    score = -0.02 * (pointer.node.start - mention.node.end) - 3 * (pointer.scope.line - mention.scope.line)
    if "opponent" in said and "opponent" not in heads(getattr(term, "filters", ())):
        score -= 2
    if mention.scope.setting == "condition" and not mention.antecedent:
        score -= 1
    if getattr(term, "count", None) == 0:
        score -= 20
    return score + bool(getattr(term, "is_target", False)) * 0.5


def _match_of_thing(draft: Draft, mention: Mention, pointer: Mention, said: set[str], wanted: Sorts) -> float:
    entity = mention.entity
    known = _all_heads(draft, entity) | heads(mention.filters)
    score = 0.0
    if types := said - _GENERAL:
        other_types = {each for each in known - _GENERAL if each.islower()}
        score += 6 if types & known else -5 if other_types else 1
    if "copy" in said:
        score += 12 if "copy" in known else -12
    if "token" in said:
        score += 6 if "token" in known else -8
    if said & {"source", "ability", "any"}:
        score += 6 if said & known else 0
    is_now, was = fit(_sorts_now(draft, mention, pointer), wanted), fit(sorts_of(draft, entity), wanted)
    return score + (3 if is_now and was else 1 if is_now else 0 if was else -7)


def _all_heads(draft: Draft, entity: Mention) -> set[str]:
    term = entity.term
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
            found |= heads(getattr(each.term, "filters", ())) if type(term) in (m.Both, m.Either) else set()
    return found


def _yielded_elsewhere(draft: Draft, pointer: Mention) -> Mention | None:
    """ "That card" in a second ability is the one that the first exiled (Comprehensive Rules 607.2a)."""
    said = heads(pointer.filters)
    verb = "exile" if "card" in said else "create_token" if "token" in said else None
    for each in reversed(draft.mentions):
        if each.is_clause and each.term.verb == verb and each.scope.ability < pointer.scope.ability:
            return each.parts.get("object")
    return None


def for_part(draft: Draft, pointer: Mention) -> Mention | None:
    """The group that "one", "the other" or "the rest" is taken from."""
    scored = []
    for each in _things(draft, pointer):
        entity = each.entity
        if type(entity.term) in (m.You, m.This, m.Kind, m.Step) or each in pointer.ancestors():
            continue
        is_players = sorts_of(draft, entity) == PLAYER
        if is_players != (pointer.node.type == "player") and not (
            is_players and standing(pointer).role == "subject"
        ):
            continue
        score = prominence(draft, each, pointer) / 3
        if type(entity.term) not in (*_THING_CLASSES, m.Players):
            score -= 4
        if is_plural(draft, each) is False:
            score -= 6
        if "among" in entity.parts and entity.parts["among"].antecedent:
            score -= 5  # itself a part
        if entity.node.get("position") or (
            entity.parent and entity.parent.node.type in ("search", "look_at", "reveal")
        ):
            score += 3
        scored.append((score, each))
    return best(scored)
