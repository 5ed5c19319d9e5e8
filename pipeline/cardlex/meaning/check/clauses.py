"""An instruction must have what its verb needs, and move things where they can go."""

import re

from cardlex.meaning import model as m
from cardlex.meaning.check.repeats import check_repeats
from cardlex.meaning.check.whereabouts import NEEDS_A_ZONE, is_a_card_from_nowhere
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.sorts import PERMANENT, heads, is_plural, members, sorts_of
from cardlex.meaning.zones import zone_of

# "They be still lands", "artifacts you control become a creature".
_DISAGREES = re.compile(r"\b(?:[Tt]hey|\w+s) be |(?<!each)(?<!both) become an? \d")
_NAMES_FOR_OTHER_ACTS = frozenset({"commit_crime", "descend", "expend"})
_EVENTS = _NAMES_FOR_OTHER_ACTS | {"die", "enter", "attack"}
_ATTACHABLE = ("Aura", "Role", "Equipment", "Fortification")
_GIVE_A_TOKEN_ITS_SIZE = frozenset({"power", "copy_of", "value", "property"})


def check_clause(draft: Draft, clause: Mention) -> None:
    term, verb = clause.term, clause.verb
    if not verb.name:
        return
    if term.amount is not None and "amount" not in verb.facts:
        draft.report(clause.node, f"{verb.name} takes no amount", clause.scope)
    if type(term.object) is m.Either and not draft.mention_of(term.object):
        check_repeats(draft, term.object.options, clause.node, clause.scope)
    if term.to_zones:
        _check_route(draft, clause)
    if type(term) is not m.Do or clause.scope.setting not in ("effect", "cost") or term.is_passive:
        return
    if term.verb in _EVENTS and _is_only_an_event(clause):
        draft.report(clause.node, f"{verb.name} is not something that can be ordered", clause.scope)
    if term.verb == "become" and _DISAGREES.search(draft.words(clause)) and not clause.scope.is_optional:
        draft.report(clause.node, "the verb does not agree with its subject", clause.scope)
    if (term.object or term.verb == "search") and (reason := _wrong_object(draft, clause)):
        draft.report(clause.node, reason, clause.scope)
    for parts in verb.needs:
        for part in parts:
            if _has(draft, clause, part):
                break
        else:
            draft.report(clause.node, f"{verb.name} lacks its {parts[0]}", clause.scope)
    if term.verb == "create_token" and (tokens := clause.parts.get("object")):
        for token in members(tokens, draft):
            _check_token(draft, token)
    elif term.verb == "sacrifice" and (thing := clause.parts.get("object")):
        controller = thing.parts.get("controller")
        sides = {type(term.subject), type(controller.term)} if controller else ()
        if sides in ({m.You, m.Players}, {m.You, m.PlayerOf}):
            draft.report(thing.node, "a player can sacrifice only what they control", clause.scope)


def _is_only_an_event(clause: Mention) -> bool:
    """ "This creature enters tapped" says how it enters. Without the "tapped", nothing is said."""
    term = clause.term
    is_bare = not (term.roles or term.traits or clause.scope.branch or clause.scope.is_optional)
    return term.verb in _NAMES_FOR_OTHER_ACTS or (is_bare and (term.verb != "attack" or term.object is None))


def _wrong_object(draft: Draft, clause: Mention) -> str | None:
    """What is of the verb's sort, and still cannot be its object."""
    verb, thing = clause.term.verb, clause.term.object
    if verb == "search" and (not clause.parts.get("from") or "battlefield" in clause.term.from_zones):
        return "search needs a zone with cards in it"
    if type(thing) is m.Mana and "{X}" in thing.symbols and not thing.filters:
        return "X is not defined" if _nobody_chooses_x(draft, clause) else None
    if type(thing) is not m.Objects:
        return None
    if verb == "choose" and thing.is_target and is_a_card_from_nowhere(draft, clause.parts["object"]):
        return None if clause.term.roles else NEEDS_A_ZONE
    if verb == "counter_spell" and "battlefield" in clause.term.from_zones:
        return "a permanent cannot be countered"
    if verb == "cast":
        return _wrongly_cast(draft, clause)
    if verb in ("draw", "mill") and thing.is_target:
        return f"{verb} takes no target"
    if verb == "attach" and (said := heads(thing.filters)) and said <= {"creature", "land", "planeswalker"}:
        return "only an Aura, Equipment or Fortification can be attached"
    if verb == "reveal" and sorts_of(draft, clause.parts["object"]) == PERMANENT:
        return None if m.State("face_down") in thing.filters else "a permanent is not hidden"
    if clause.term.to_zones == ("battlefield",) and (said := heads(thing.filters)) > {"card"}:
        is_a_spell = said <= {"card", "instant", "sorcery"} and verb in ("put", "return")
        return "an instant or sorcery is never a permanent" if is_a_spell else None
    return None


def _wrongly_cast(draft: Draft, clause: Mention) -> str | None:
    spells = clause.parts["object"]
    if spells.term.is_target and m.Noun("spell") in spells.term.filters:
        return "a spell that can be targeted has been cast already"
    if is_a_card_from_nowhere(draft, spells) and not (clause.term.from_zones or clause.term.roles):
        return NEEDS_A_ZONE
    if draft.words(spells).endswith(" you cast"):
        return "the same thing is said twice"
    if "without paying its" in draft.words(clause) and is_plural(draft, spells):
        return "the number does not agree with what it refers to"
    return None


def _nobody_chooses_x(draft: Draft, clause: Mention) -> bool:
    """Paying {X} to activate an ability, or "you may pay {X}", is what gives X a value."""
    is_given = clause.term.verb != "pay_mana" or (
        clause.role == "" and "unless" in draft.lines[clause.scope.line]
    )
    return is_given and draft.has_x is False and sum(line.count("X") for line in draft.lines) == 1


def _has(draft: Draft, clause: Mention, part: str) -> bool:
    """Whether the clause says it, and says how much of it."""
    term = clause.term
    value = getattr(term, part, None)
    if value is None:
        value = m.role_value(term, part)
    if value is None:
        return part in term.traits or _is_as_before(clause)
    if type(value) is m.Counters:
        is_counted = value.count is not None or bool(value.filters)
        is_of_a_kind = bool(value.kinds or value.filters) or value.count != 1 or term.verb != "put_counter"
        return is_counted and (is_of_a_kind or "kind" in draft.lines[clause.scope.line])
    if type(value) is m.Mana:
        return bool(value.symbols or value.filters) or value.count is not None
    if type(value) is m.Stuff and value.name == "damage":
        return value.count is not None or bool(value.filters)
    if type(value) is m.Objects and term.verb == "discard" and value.filters == (m.Noun("card"),):
        return type(value.count) is not m.Every or draft.wording(value).startswith("all") or bool(term.traits)
    return True


def _is_as_before(clause: Mention) -> bool:
    """In "deals 4 damage instead" and "remove those counters", what is left out was said before."""
    counters = clause.parts.get("counters")
    is_instead = any(node.type == "replace" or "instead" in node.fields for node, _ in clause.scope.branch)
    return is_instead or bool(counters and counters.antecedent)


def _check_route(draft: Draft, clause: Mention) -> None:
    term = clause.term
    start = clause.verb.start if "moves" in clause.verb.facts else ""
    if start and term.verb not in ("search", "surveil", "counter_spell"):
        thing = clause.parts.get("object")
        zone = thing.parts.get("zone") if thing else None
        said = (getattr(zone.term, "names", ()) if zone and type(term) is m.Do else ()) or term.from_zones
        if said and start not in said and "pile" not in said and "sector" not in said:
            draft.report(clause.node, f"{term.verb} takes things only from the {start}", clause.scope)
    elif type(term) is m.Do and _is_there_already(draft, clause):
        draft.report(clause.node, "it is put where it already is", clause.scope)
    elif type(term) is m.Do and _goes_to_another_owner(clause):
        draft.report(clause.node, "a card goes only to its owner's hand or library", clause.scope)
    elif ("tapped" in term.traits or "attacking" in term.traits) and "battlefield" not in term.to_zones:
        draft.report(clause.node, "only a permanent arrives tapped or attacking", clause.scope)


def _goes_to_another_owner(clause: Mention) -> bool:
    """From anybody's graveyard to your hand (Comprehensive Rules 400.3)."""
    thing, to = clause.parts.get("object"), clause.parts.get("to")
    if not thing or not to or clause.term.to_zones not in (("hand",), ("library",)):
        return False
    zone, owner = thing.parts.get("zone"), to.parts.get("owner")
    is_anybodys = (
        zone and type(zone.term) is m.Zone and zone.term.names == ("graveyard",) and not zone.term.filters
    )
    return bool(is_anybodys and "owner" not in thing.parts and owner and type(owner.term) is m.You)


def _is_there_already(draft: Draft, clause: Mention) -> bool:
    thing = clause.parts.get("object")
    if (
        clause.term.verb not in ("put", "return", "exile")
        or not thing
        or not getattr(thing.term, "is_target", False)
    ):
        return False
    return bool(zone_of(draft, thing, clause) == clause.term.to_zones != ("library",))


def _check_token(draft: Draft, token: Mention) -> None:
    if type(token.term) is not m.Objects:
        return
    said = heads(token.term.filters)
    roles = {each.name for each in token.term.filters if type(each) is m.Role}
    later = draft.lines[token.scope.line][token.node.start :]
    if said & {"instant", "sorcery"}:
        draft.report(token.node, "a token is a permanent", token.scope)
    elif (
        "attached_to" in roles
        and "copy_of" not in roles
        and said != {"token"}
        and said.isdisjoint(_ATTACHABLE)
    ):
        draft.report(token.node, "only an Aura, Equipment or Fortification can be attached", token.scope)
    elif token.term.filters == (m.Noun("token"),) and "characteristics" not in later:
        draft.report(token.node, "the token is not described", token.scope)
    elif "creature" in said and roles.isdisjoint(_GIVE_A_TOKEN_ITS_SIZE) and "power" not in later:
        draft.report(token.node, "a creature token lacks its power and toughness", token.scope)
    elif (
        "power" in roles and "copy_of" not in roles and said.isdisjoint(("creature", "Vehicle", "Spacecraft"))
    ):
        draft.report(token.node, "only a creature has power and toughness", token.scope)
