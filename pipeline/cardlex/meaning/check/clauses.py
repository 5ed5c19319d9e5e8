"""An instruction must have what its verb needs, and move things where they can go."""

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.sorts import heads, members
from cardlex.meaning.zones import zone_of

_GIVE_A_TOKEN_ITS_SIZE = frozenset({"power", "copy_of", "value", "property"})


def check_clause(draft: Draft, clause: Mention) -> None:
    term, verb = clause.term, draft.verb(clause)
    if not verb.name:
        return
    if term.amount is not None and "amount" not in verb.facts:
        draft.report(clause.node, f"{verb.name} takes no amount", clause.scope)
    if term.to_zones:
        _check_route(draft, clause)
    if type(term) is not m.Do or clause.scope.setting not in ("effect", "cost") or term.is_passive:
        return
    if needs := verb.facts.get("needs"):
        for options in needs.split(","):
            if not any(_has(draft, clause, part) for part in options.split("|")):
                draft.report(clause.node, f"{verb.name} lacks its {options.split('|')[0]}", clause.scope)
    if term.verb == "create_token" and (tokens := clause.parts.get("object")):
        for token in members(tokens, draft):
            _check_token(draft, token)
    elif term.verb == "sacrifice" and type(term.subject) is m.You and (thing := clause.parts.get("object")):
        controller = thing.parts.get("controller")
        if controller and type(controller.term) is m.Players:
            draft.report(thing.node, "a player can sacrifice only what they control", clause.scope)


def _has(draft: Draft, clause: Mention, part: str) -> bool:
    """Whether the clause says it, and says how much of it."""
    term = clause.term
    value = getattr(term, part, None)
    if value is None:
        value = next((each.value for each in term.roles if each.name == part), None)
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
    start = draft.verb(clause).facts.get("moves", "").partition(">")[0]
    if start and term.verb not in ("search", "surveil", "counter_spell"):
        thing = clause.parts.get("object")
        zone = thing.parts.get("zone") if thing else None
        said = (
            set(getattr(zone.term, "names", ()) if zone and type(term) is m.Do else ())
            or {*term.from_zones}
            or {start}
        )
        if said.isdisjoint((start, "pile", "sector")):
            draft.report(clause.node, f"{term.verb} takes things only from the {start}", clause.scope)
    elif type(term) is m.Do and _is_there_already(draft, clause):
        draft.report(clause.node, "it is put where it already is", clause.scope)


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
    elif token.term.filters == (m.Noun("token"),) and "characteristics" not in later:
        draft.report(token.node, "the token is not described", token.scope)
    elif "creature" in said and roles.isdisjoint(_GIVE_A_TOKEN_ITS_SIZE) and "power" not in later:
        draft.report(token.node, "a creature token lacks its power and toughness", token.scope)
