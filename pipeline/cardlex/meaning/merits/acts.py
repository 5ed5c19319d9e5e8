"""What an instruction or a rule acts on, and whether that is the better or the worse for it."""

from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.merits import worth as w
from cardlex.meaning.merits.clauses import role
from cardlex.meaning.merits.worth import HARMS, HELPS, NEUTRAL, UNCLEAR, Worth, listed, opposite


def affected(act: m.Do | m.Happens) -> tuple[Any, Worth]:
    """What an act happens to, and its worth to that."""
    verb = act.verb
    if verb == "pump":
        return act.subject, w.of_number(role(act, "power")) | w.of_number(role(act, "toughness"))
    if verb in ("put_counter", "get_counter", "remove_counter"):
        effect = w.of_counters(role(act, "counters"))
        if effect == UNCLEAR and type(act.object) is m.This and w.is_a_tally(role(act, "counters")):
            effect = NEUTRAL
        return act.object or act.subject, opposite(effect) if verb == "remove_counter" else effect
    if verb == "become":
        return act.subject, NEUTRAL if _is_cosmetic(act) else UNCLEAR
    if verb == "spend":
        return act.subject, HELPS if role(act, "as_though") or role(
            act, "as"
        ) else HARMS if "only" in act.traits else UNCLEAR
    is_given_away = verb == "gain_control" and type(act.object) is m.This  # and its drawbacks go with it
    if is_given_away or (verb == "create_token" and _is_curse(act.object)):
        return None, UNCLEAR
    if verb in ("enter", "escape"):
        effect = HARMS if act.traits == ("tapped",) else UNCLEAR if act.traits else NEUTRAL
        for each in act.roles:
            effect |= (
                w.of_keyword(each.value.name) if type(each.value) is m.Keyword else w.of_counters(each.value)
            )
        return act.subject, effect or UNCLEAR
    if verb == "change_cost":
        return act.subject, HELPS if "direction_less" in act.traits else HARMS
    if verb == "prevent":
        return _shielded(act)
    if act.object and verb in listed("verbs", "moves"):
        if taker := role(act, "controller") or _into_hand_of(act):
            return taker, HELPS
        is_resolving = type(act.object) is m.This and act.from_zones == ("stack",)
        return act.object, w.of_move(("graveyard",) if is_resolving else act.from_zones, act.to_zones)
    if verb in listed("verbs", "harms_recipient"):
        recipient = act.subject if act.is_passive and not act.to else act.to
        return recipient, HARMS if recipient else UNCLEAR
    for entry, effect in (("helps_subject", HELPS), ("harms_subject", HARMS)):
        if verb in listed("verbs", entry):
            is_self_mill = verb == "mill" and type(act.subject) is m.You  # as often a gift as a price
            return act.subject, (NEUTRAL if act.id else UNCLEAR) if is_self_mill else effect
    for entry, effect in (("helps_object", HELPS), ("harms_object", HARMS)):
        if verb in listed("verbs", entry):
            is_edict = verb == "sacrifice" and act.subject
            return act.subject if is_edict else act.object or act.subject, effect
    return act.subject, NEUTRAL if verb in listed("verbs", "prepares") else UNCLEAR


def _into_hand_of(act: m.Do | m.Happens) -> Any:
    """Who gains a card that was out of play, whoever's it was."""
    if (
        act.to_zones != ("hand",)
        or type(act.to) is not m.Zone
        or {"battlefield", "stack"} & {*act.from_zones}
    ):
        return None
    return next(
        (each.value for each in act.to.filters if type(each) is m.Role and each.name == "owner"), None
    )


def _is_curse(token: Any) -> bool:
    filters = getattr(token, "filters", ())
    return any(type(each) is m.Subtype and each.name in listed("tokens", "harms") for each in filters)


def _is_cosmetic(act: m.Do | m.Happens) -> bool:
    """Whether the card only says what its own colours are, which comparisons leave aside."""
    kinds = [getattr(each.value, "filters", (None,)) for each in act.roles]
    return type(act.subject) is m.This and all(
        type(each) is m.Color or (type(each) is m.Role and getattr(each.value, "names", ()) == ("color",))
        for kind in kinds
        for each in kind
    )


def _shielded(act: m.Do | m.Happens) -> tuple[Any, Worth]:
    for each in getattr(act.object, "filters", ()):
        if type(each) is m.That and type(each.clause) is m.Happens:
            recipient, source = each.clause.to or act.to, role(each.clause, "by")
            if both := role(each.clause, "to_and_by"):
                return both, UNCLEAR
            if recipient:
                return recipient, HELPS
            if source:
                return source, HARMS
    return act.to, HELPS if act.to else UNCLEAR


def ruled(act: m.Do, mood: str) -> tuple[Any, Worth]:
    """What a rule is about, and its worth to that."""
    if mood == "decline":
        return None, HELPS
    if mood == "can":
        count = getattr(act.object, "count", None)
        is_limit = "only" in act.traits or (type(count) is m.Range and count.max is not None)
        effect = UNCLEAR if act.is_passive else HARMS if is_limit else HELPS
        return act.subject, effect
    if mood == "must":
        return act.subject, HELPS if act.is_passive and act.verb == "block" else HARMS
    if act.is_passive or act.verb == "untap":
        harms, helps = (act.verb in listed("verbs", each) for each in ("harms_object", "helps_object"))
        is_shroud = act.verb == "target" and not act.roles
        return act.subject, UNCLEAR if is_shroud else HELPS if harms else HARMS if helps else UNCLEAR
    thing, effect = affected(act)
    return act.subject, opposite(effect) if thing is act.subject and effect else UNCLEAR
