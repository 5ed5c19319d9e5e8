"""What "it" and "they" stand for: by grammar where that settles it, or else what stands out most."""

from msgspec.structs import astuple

from cardlex.meaning import model as m
from cardlex.meaning import zones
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
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.sorts import ANY, PLAYER, Sorts, fit, heads, is_plural, sorts_of, wanted_sorts
from cardlex.meaning.vocabulary import THINGS

_PERSONAL = ("he", "she", "him", "her", "his", "himself", "herself")
_NO_THINGS = frozenset({m.Kind, m.Step, m.Keyword})
_THINGS_AND_PLAYERS = THINGS | PLAYER
_ANYTHING = _THINGS_AND_PLAYERS | ANY
_POSSESSIVE = ("its", "their", "his", "its own", "their own", "his or her")


def for_pronoun(draft: Draft, pointer: Mention) -> Mention | None:
    word = draft.words(pointer).lower()
    if found := _by_its_clause(draft, pointer, word) or _by_its_description(pointer):
        return found
    wanted = wanted_sorts(draft, pointer)
    fitting = [each for each in things(draft, pointer) if _may_be_meant(draft, each, pointer, word, wanted)]
    found = only_best(fitting, lambda each: _score(draft, each, pointer, word, wanted))
    # Nobody calls you "its controller", so in "a creature in its controller's party" the creature is meant.
    if found is None or (type(found.entity.term) is m.This and _asks_for_controller(pointer)):
        described = enclosing(pointer) if word in (*_POSSESSIVE, "them") else ()
        agreeing = (each for each in described if _agrees(draft, each, pointer))
        return next(agreeing, None) or found or _looking_ahead(draft, pointer)
    return found


def _by_its_clause(draft: Draft, pointer: Mention, word: str) -> Mention | None:
    clause, role, depth = standing(pointer)
    if clause is None:
        return None
    if word.endswith(("self", "selves")):
        return clause.parts.get("subject")
    if role == "subject" and not depth and (found := _as_subject(draft, pointer, clause)):
        return found
    if clause.term.verb == "have" and pointer.role == "on" and depth <= 1:  # "it has a counter on it"
        return clause.parts.get("subject")
    is_its_owner = role in ("to", "controller") and pointer.parent and type(pointer.parent.term) is m.PlayerOf
    if is_its_owner and clause in draft.moves:  # "return target creature to its owner's hand"
        return zones.moved(draft, clause)
    return None


def _as_subject(draft: Draft, pointer: Mention, clause: Mention) -> Mention | None:
    main = clause.parent
    if clause.term.verb == "comes_up":
        flips = (each for each in visible(draft, pointer) if getattr(each.term, "verb", "") == "flip_coin")
        return best((0, each) for each in flips)
    if main and is_an_exception(clause):  # "a copy of that card, except it has haste"
        return main if main.term.verb == "copy" else main.parts.get("object") or main.parts.get("subject")
    if main and main.is_clause and clause.role == "as_though":  # "can attack as though it had haste"
        for each in filter(None, map(main.parts.get, ("subject", "object"))):
            is_a_thing = not sorts_of(draft, each).isdisjoint(THINGS)
            if is_a_thing and is_plural(draft, each) in (None, pointer.wanted == "they"):
                return each
    return None


def _by_its_description(pointer: Mention) -> Mention | None:
    """Where the pronoun is the very thing that is being described."""
    parent = pointer.parent
    # In "target player who has more life than they do and is their opponent", someone else is meant.
    is_its_own = pointer.wanted == "they" and pointer.role != "than"
    is_its_own = is_its_own and not (parent and type(parent.term) is m.Players)
    for above in pointer.ancestors():
        if above.role not in ("with", "without", "that", "within"):
            continue
        described = above.parent
        if described is None or described.is_clause or type(described.term) in (m.Stuff, type(None)):
            continue
        if type(described.term) is m.Players:  # "each player who has no cards in their hand"
            if above.role in ("with", "without", "that") and is_its_own:
                return described
        elif above.role == "within" and above is parent:  # "a spell with {X} in its mana cost"
            return next(enclosing(pointer), described)
        elif above.role in ("with", "without", "that") and (
            pointer.role == "on" or (pointer.role == "to" and above.role == "with")
        ):
            return described  # "a creature with a counter on it", "with an Aura attached to it"
    if parent and parent.role == "than" and parent.parent and _compares_its_own(parent.parent, parent):
        return parent.parent
    return None


def _compares_its_own(thing: Mention, statistic: Mention) -> bool:
    """ "A creature with toughness greater than its power"."""
    tested = [each.value for each in getattr(thing.term, "filters", ()) if type(each) is m.Compare]
    names = {name for each in (*tested, statistic.term) for name in getattr(each, "names", ())}
    return len(names) == 2 and all(name.endswith(("power", "toughness")) for name in names)


def _may_be_meant(draft: Draft, mention: Mention, pointer: Mention, word: str, wanted: Sorts) -> bool:
    entity = mention.entity
    if type(entity.term) in _NO_THINGS or not _agrees(draft, mention, pointer):
        return False
    sorts = sorts_of(draft, mention)
    if sorts.isdisjoint(_ANYTHING) and sorts.isdisjoint(wanted):
        return False
    if not fit(sorts, wanted) and (sorts.isdisjoint(THINGS) or wanted.isdisjoint(THINGS)):
        return False  # one sort of thing may have become another, but not a player
    if type(entity.term) is m.Zone and wanted & THINGS and mention.role != "object":
        return False
    clause, _, depth = standing(pointer)
    if pointer.role == "among" and clause and clause_of(mention) is clause and mention.role == "object":
        return False  # in "a land card or a Crab card from among them", both are picked from elsewhere
    is_main = (not depth or pointer.role == "copy_of") and word not in _POSSESSIVE
    # In "attach this Equipment to it", the same thing would be "itself".
    return not (clause and is_main and takes_part(draft, entity, clause, pointer))


def _agrees(draft: Draft, mention: Mention, pointer: Mention) -> bool:
    """In number. One player is "they" too, but there is no "one of them" about one player."""
    sorts = sorts_of(draft, mention)
    if pointer.wanted == "it":
        return sorts != PLAYER and (
            sorts.isdisjoint(_THINGS_AND_PLAYERS)  # such as damage
            or is_plural(draft, mention) is not True
            or is_taken_singly(draft, mention, pointer)
        )
    if "player" in sorts:
        return pointer.role != "among" or is_plural(draft, mention) is True
    return is_plural(draft, mention) is not False or is_repeated(mention)


def _score(draft: Draft, mention: Mention, pointer: Mention, word: str, wanted: Sorts) -> float:
    entity = mention.entity
    sorts = sorts_of(draft, entity)
    score = (
        prominence(draft, mention, pointer) + _of_its_part(mention, pointer) + _of_the_topic(mention, pointer)
    )
    if "any" not in wanted and not fit(sorts_now(draft, mention, pointer), wanted):
        score -= 2 if fit(sorts, wanted) else 7
    if sorts == PLAYER:
        return score + _for_a_player(draft, mention, pointer)
    is_unattached = _is_unattached(pointer)
    if is_unattached and pointer.role == "subject" and _is_unattached(mention):
        score += 12  # "unless it was unattached from a Ninja" is about what an unattaching took off
    if _is_having_a_value_set(pointer) and _is_having_a_value_set(mention):
        score += 12  # "this creature's power becomes that card's power and its toughness becomes ..."
    if _remains_exiled(pointer) and zones.zone_of(draft, mention, pointer) == ("exile",):
        score += 12
    if type(entity.term) is m.This:
        return score + _for_the_card_itself(pointer, word)
    if type(entity.term) is m.Both and wanted == PLAYER:
        score -= 6  # of "that player and each creature", only the player has a hand
    if is_unattached:
        score += 5 * ("Equipment" in heads(getattr(entity.term, "filters", ())))
    return score


def _is_having_a_value_set(mention: Mention) -> bool:
    if mention.role != "of":
        return False
    clause, role, _ = standing(mention)
    return role == "subject" and clause is not None and clause.term.verb == "set_value"


def _remains_exiled(pointer: Mention) -> bool:
    clause = pointer.parent
    kind = clause.node.child("is") if clause and clause.node.type == "remain" else None
    return pointer.role == "subject" and kind is not None and kind.get("state") == "exiled"


def _is_unattached(mention: Mention) -> bool:
    return getattr(mention.parent and mention.parent.term, "verb", "") == "unattach"


def _of_the_topic(mention: Mention, pointer: Mention) -> float:
    """Text goes on about what it has just taken up, or what it is going through."""
    is_this_sentence = mention.scope.sentence == pointer.scope.sentence
    if mention.wanted == "that" and mention.role == "object":
        return 1
    if mention.role == "object" and mention.parent and mention.parent.node.type == "search":
        return 2
    if mention.wanted == pointer.wanted and mention.role == pointer.role == "of" and is_this_sentence:
        # "Its power is 2 and its toughness is 3."
        is_parallel = mention.parent and pointer.parent and type(mention.parent.term) is m.Property
        return 6 * bool(is_parallel and type(pointer.parent and pointer.parent.term) is m.Property)
    if is_this_sentence and mention.role == "each":
        return 4
    if mention.parent and mention.parent.role == "each" and getattr(mention.term, "is_target", False):
        return 8  # "for each kind of counter on target permanent, put another on it"
    is_awaited = (
        getattr(mention.parent and mention.parent.term, "mood", None) == "would" and mention.scope.branch
    )
    return 2 * bool(is_awaited and mention.scope.branch[-1] in pointer.scope.branch)


def _for_a_player(draft: Draft, player: Mention, pointer: Mention) -> float:
    """Things are "they" too, but it is players who act: "if they don't", "each card they exiled"."""
    if pointer.parent and pointer.parent.node.type == "remain":
        return -6
    is_did = not (pointer.parent and pointer.parent.parts.get("subject") is pointer)
    score = 6 * (pointer.role == "subject" and (is_did or pointer.parent in draft.moves))
    is_aside = pointer.scope.setting == "relative" or pointer.role == "of"
    return score + 4 * (is_aside and clause_of(player) is clause_of(pointer) is not None)


def _for_the_card_itself(pointer: Mention, word: str) -> float:
    clause = pointer.parent if pointer.role == "subject" else None
    if word in _PERSONAL:
        return 20
    if clause and clause.is_clause and _is_said_of_the_card(clause):
        return 6
    return -6 * _asks_for_controller(pointer)


def _is_said_of_the_card(clause: Mention) -> bool:
    """ "It was kicked", "it devoured"; "choose a creature. It becomes a copy of that creature"."""
    kind = clause.parts.get("is")
    if kind is None:
        return bool(clause.term.verb == "devour")
    original = kind.parts.get("copy_of")
    is_of_the_other = original is not None and original.wanted == "that" and "type" in original.node.fields
    return is_of_the_other or (kind.node.get("state") == "kicked" and clause.parent is not None)


def _of_its_part(mention: Mention, pointer: Mention) -> float:
    """An event or a rule is about its subject, an instruction about what it is done to."""
    theirs, role, depth = standing(mention)
    if theirs is None or depth:
        return 0
    if type(theirs.term) is m.Happens or theirs.scope.setting == "rule":
        score = 2 if role == "subject" else 1 if role == "object" else 0
    else:
        score = role in ("subject", "object")
    own = pointer.above_lists()
    if own and own.is_clause and role == pointer.role == "subject" and theirs.term.verb == own.term.verb:
        # The verb comes again: "it deals 4 damage instead", "the player it's attacking".
        is_echo = own.scope.setting == "relative" and theirs.scope.setting == "event"
        score += 8 if is_echo or _is_instead(pointer) else 2
    return score


def _is_instead(pointer: Mention) -> bool:
    return any(
        "instead" in node.fields or "otherwise" in node.fields or arm for node, arm in pointer.scope.branch
    )


def _asks_for_controller(pointer: Mention) -> bool:
    parent = pointer.parent
    return parent is not None and type(parent.term) is m.PlayerOf and parent.term.role == "controller"


def _looking_ahead(draft: Draft, pointer: Mention) -> Mention | None:
    """In "As long as it's tapped, this creature ...", what is meant comes after."""
    clause = clause_of(pointer)
    for each in draft.mentions if pointer.wanted == "it" else ():
        is_near = (
            astuple(each.scope)[:4] == astuple(pointer.scope)[:4]
            and not each.wanted
            and each.node.end > each.node.start
        )
        is_later = is_near and pointer.is_before(each) and clause_of(each) is not clause
        if is_later and type(each.term) in (m.This, m.Host, m.Objects):
            return each if each.role == "subject" or getattr(each.term, "is_target", False) else None
    return None


def for_topic(draft: Draft, pointer: Mention) -> Mention | None:
    """What "with lesser power" compares with: the thing that the ability is about."""
    scored = [
        (prominence(draft, each, pointer), each)
        for each in things(draft, pointer)
        if type(each.entity.term) in (m.Objects, m.This, m.Host) and not pointer.is_inside(each)
    ]
    return best(scored)
