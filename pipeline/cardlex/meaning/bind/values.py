"""What "that color", "that turn", "that many" and "the difference" stand for, and where X gets its value."""

from cardlex.meaning import model as m
from cardlex.meaning.bind.candidates import best
from cardlex.meaning.bind.salience import clause_of, standing, visible
from cardlex.meaning.draft import Draft, Mention
from cardlex.meaning.sorts import is_plural

_CLASS_OF_NODE = {
    "zone": m.Zone,
    "step": m.Step,
    "property": m.Property,
    "counters": m.Counters,
    "mana": m.Mana,
}
# The verbs that bring about such a value without naming it.
_VERBS_OF_NODE = {
    "damage": ("deal_damage", "prevent"),
    "step": ("extra_turn", "extra_phase"),
    "coin": ("flip_coin",),
    "property": ("roll", "vote", "choose", "guess"),
    "zone": ("search", "shuffle", "draft"),
    "life": ("gain_life",),
    "mana": ("tap",),
}
_COUNTABLE = (m.Objects, m.Counters, m.Stuff, m.Mana, m.Zone, m.Property, m.Players, m.Both)


def for_value(draft: Draft, pointer: Mention) -> Mention | None:
    kind = pointer.node.type
    names = set(map(str, pointer.node.fields.get("name", ()))) - {"there"}
    clause = clause_of(pointer)
    subject = clause.parts.get("subject") if clause and "number" in names else None
    scored = []
    for each in visible(draft, pointer):
        if each is subject:
            continue  # "its toughness is equal to that number plus 1"
        is_said_again = each.antecedent and each.node.type == kind and each.node.get("name") in names
        if (match := 1 if is_said_again else _match(each.entity, pointer, names)) is not None:
            is_exception = any(above.role == "except" for above in (each, *each.ancestors()))
            scored.append((match - 0.01 * (pointer.id - each.id) - is_exception, each))
    return best(scored) or _chosen_in_a_linked_ability(draft, pointer)


def _match(entity: Mention, pointer: Mention, names: set[str]) -> float | None:
    """How well an earlier mention fits; None if not at all."""
    term = entity.term
    kind = "damage" if names & {"damage", "excess_damage"} else pointer.node.type
    if entity.is_clause:
        if kind == "mana" and term.verb == "add_mana" and type(term.object) is m.Either:
            return 2  # "add {R} or {G}" yields whichever it was
        if term.verb in _VERBS_OF_NODE.get(kind, ()):
            return 1 if kind in ("step", "damage") else -1
        # Any act has its turn and its amount, but nothing is "chosen" by it.
        return -2 if kind in ("step", "property") and pointer.wanted != "chosen" else None
    if kind == "counters" and type(term) is m.Property and term.names == ("kind_of_counter",):
        return 1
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


def _chosen_in_a_linked_ability(draft: Draft, pointer: Mention) -> Mention | None:
    for each in draft.mentions:
        is_picked = (
            each.role == "object"
            and each.parent
            and getattr(each.parent.term, "verb", "") in ("choose", "note")
        )
        if is_picked and each.scope.ability < pointer.scope.ability and each.node.type == pointer.node.type:
            return each
    return None


def for_amount(draft: Draft, pointer: Mention) -> Mention | None:
    """The latest amount that is not fixed, since a fixed one would have been said again."""
    own, clause = set(pointer.ancestors()), clause_of(pointer)
    subject = clause.parts.get("subject") if clause else None
    scored = []
    for each in visible(draft, pointer):
        if each in own or (subject and subject in (each, *each.ancestors())):
            continue
        if pointer.scope.setting == "duration" and _verb_of(each) == _verb_of(pointer):
            continue  # "reveal cards until you reveal that many"
        if (penalty := _as_an_amount(draft, each)) is not None:
            scored.append((each.scope.line * 1000 + each.node.end + _of_setting(each) - penalty, each))
    # "If you would pay life while your library has that many cards" is still inside the event that it means.
    events = (each.parent for each in pointer.ancestors() if each.role == "while" and each.parent)
    return best(scored) or next((each for each in events if _as_an_amount(draft, each) is not None), None)


def _verb_of(mention: Mention) -> str | None:
    clause = clause_of(mention)
    return clause.term.verb if clause else None


def _as_an_amount(draft: Draft, mention: Mention) -> int | None:
    """How poor an amount it is, in characters of distance; None if it is none."""
    term = mention.term
    if mention.is_clause and "repeats" in mention.node.fields:  # "pay this cost one or more times"
        return 0
    if mention.is_clause:
        has_amount = "amount" in mention.verb.facts and mention.scope.setting != "relative"
        return (
            200 * (type(term.amount) is int) if has_amount and type(term.amount) is not m.ThatMany else None
        )
    if type(term) is m.Either and type(term.options[0]) is int:  # "choose 1, 2, or 3"
        return 0
    if type(term) not in _COUNTABLE:
        return 100 if mention.wanted in ("they", "that") and mention.role == "object" else None
    count = getattr(term, "count", None)
    is_borrowed = m.ThatMany in (type(count), type(getattr(count, "max", None)))  # "up to that many"
    if is_borrowed or getattr(term, "name", "") == "cost":
        return None
    clause, _, depth = standing(mention)
    is_one = type(term) in (m.Objects, m.Players) and is_plural(draft, mention) is False
    is_aside = depth > 0 or (type(term) is m.Zone and mention.role != "object")
    # In "counters are put on creatures", it is the counters that are counted.
    has_counters = clause and any(type(each.term) is m.Counters for each in clause.parts.values())
    is_aside = is_aside or bool(has_counters and type(term) is m.Objects)
    is_member = mention.parent is not None and type(mention.parent.term) is m.Both
    return 1 + 400 * is_one + 400 * is_aside + 200 * (type(count) is int) + is_member


def _of_setting(mention: Mention) -> int:
    """A replacement goes by its event, and what a condition counts is seldom meant."""
    clauses = [each for each in (mention, *mention.ancestors()) if each.is_clause]
    setting = clauses[-1].scope.setting if clauses else ""
    if setting == "event" and any(node.type == "replace" for node, _ in mention.scope.branch):
        return 500
    return -300 if setting == "condition" else 0


def for_comparison(draft: Draft, pointer: Mention) -> Mention | None:
    """ "The difference" is that of the last "more than" or "fewer than"."""

    def compares(mention: Mention) -> bool:
        return not {"compared", "than", "above", "below"}.isdisjoint(mention.node.fields)

    return best(
        (each.node.end + 500 * (each.scope.setting == "condition") + 1000 * compares(each), each)
        for each in visible(draft, pointer)
    )


def is_chosen(draft: Draft, variable: Mention) -> bool:
    """Whether a player picks this X in paying a cost (Comprehensive Rules 107.3)."""
    scope = variable.scope
    ability = draft.abilities[scope.ability][1]
    if "{X}" in draft.lines[scope.line]:
        return True
    is_apart = type(ability) is m.Activated or (
        type(ability) is m.Triggered and type(ability.event) is m.Moment
    )
    payments = (each for each in draft.mentions if _is_paid_x(draft, each))
    if any(each.scope.ability == scope.ability or not is_apart for each in payments):
        return True
    return draft.has_x is not False and not is_apart


def _is_paid_x(draft: Draft, mention: Mention) -> bool:
    if type(mention.term) is m.Mana:
        return "{X}" in mention.term.symbols
    if type(mention.term) is not m.Variable:
        return False
    clause = clause_of(mention)
    is_offered = bool(clause and "cost" in clause.verb.facts and mention.scope.is_optional)
    return mention.scope.setting == "cost" or (
        is_offered and clause is not None and clause.term.verb != "draw"
    )
