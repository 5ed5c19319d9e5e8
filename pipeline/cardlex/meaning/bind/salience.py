"""Which earlier mentions a reference can see, and how much each stands out."""

from cardlex.meaning import model as m
from cardlex.meaning.draft import LISTS, Draft, Mention

# What is only looked at or counted is seldom what the text goes on about.
_OF_SETTING = {
    "effect": 0,
    "event": 0,
    "rule": 0,
    "cost": -1,
    "condition": -2,
    "duration": -3,
    "relative": -3,
}
_MAIN_ROLES = ("subject", "object", "to", "each", "counters", "by", "with", "step")


def standing(mention: Mention) -> tuple[Mention | None, str, int]:
    """Its `clause_of`, the role there of the outermost phrase, and how many phrases it is inside."""
    depth, above = 0, mention.parent
    while above and not (above.is_clause and above.scope.setting != "relative"):
        if not above.is_clause and type(above.term) not in LISTS:
            depth += 1
        mention, above = above, above.parent
    return above, mention.role, depth


def clause_of(mention: Mention) -> Mention | None:
    """The nearest clause above that is not a relative one."""
    above = mention.parent
    while above and not (above.is_clause and above.scope.setting != "relative"):
        above = above.parent
    return above


def visible(draft: Draft, pointer: Mention, among: list[Mention] | None = None) -> list[Mention]:
    """Earlier mentions in the same ability and quotation. A spell's lines are all one set of instructions."""
    scope, line, start = pointer.scope, pointer.scope.line, pointer.node.start
    found = []
    for each in draft.mentions if among is None else among:
        other = each.scope
        if other.line == line:
            if each.node.end > start or each is pointer:
                continue
        elif other.line > line or other.excludes(scope):  # in another mode
            continue
        if other.ability != scope.ability and not (
            scope.ability in draft.continuing and other.ability < scope.ability
        ):
            continue
        if other.quote is scope.quote and (
            each.antecedent if each.wanted else type(each.term) is not m.Variable
        ):
            found.append(each)
    return found


def is_in_another_mode(mention: Mention, pointer: Mention) -> bool:
    mine, theirs = mention.scope, pointer.scope
    return mine.line != theirs.line and bool(mine.branch and theirs.branch) and mine.excludes(theirs)


def _distance(draft: Draft, mention: Mention, theirs: Mention | None, pointer: Mention) -> int:
    """How many instructions and events lie between the two, counting the earlier one's own, `theirs`."""
    own = clause_of(pointer)
    start = (mention.scope.line, mention.node.end)
    end = (pointer.scope.line, pointer.node.start)
    between = int(theirs is not own or own is None)
    for each in draft.clauses:
        if each is own or each is theirs:
            continue
        scope = each.scope
        if (
            start <= (scope.line, each.node.end) <= end
            and scope.setting in ("effect", "event", "rule")
            and not scope.setting == mention.scope.setting == "event"  # "attacks or blocks" is one event
            and scope.quote is pointer.scope.quote
        ):
            between += 1
    return between


def _singles_out(clause: Mention, role: str) -> bool:
    """The text goes on about what "until you reveal a land card" or "is spent on a spell" comes upon."""
    if clause.scope.setting == "duration":
        if kind := clause.node.child("is"):
            return role == "subject" and kind.get("state") == "revealed"
        return (
            clause.term.verb in ("reveal", "exile", "mill") and (role == "subject") == clause.term.is_passive
        )
    if "this_way" in clause.parts and clause.term.verb == "sacrifice":  # "if you sacrificed a Crab this way"
        return role == "object"
    is_of_mana = clause.term.verb == "spend" or (clause.term.verb == "tap" and "for" in clause.node.fields)
    return clause.scope.setting == "condition" and is_of_mana and role != "subject"


def prominence(draft: Draft, mention: Mention, pointer: Mention) -> float:
    """In points, of which each clause in between costs 3."""
    clause, role, depth = standing(mention)
    term = mention.entity.term
    is_target = bool(getattr(term, "is_target", False))
    is_known = mention.antecedent is not None or type(term) in (m.This, m.Host) or is_target
    score = (
        -3.0 * _distance(draft, mention, mention if mention.is_clause else clause, pointer) + 2 * is_target
    )
    setting = clause.scope.setting if clause else mention.scope.setting
    is_subject = role == "subject" and not depth
    if clause and clause.role == "effect" and role == "object":  # "a spell causes you to discard this card"
        setting, score = "event", score + 6
    elif clause and not is_known and not depth and _singles_out(clause, role):
        setting, role, score = "effect", "object", score + 3
    if setting == "condition" and is_subject and is_known:  # "if this creature is tapped, untap it"
        score += 1
    else:
        score += _OF_SETTING[setting] * (0.5 if is_known and is_subject else 1)
    if setting == "condition" and type(term) is m.Host:
        score += 1.5  # an Aura's text is about its host
    if setting == "condition" and not is_known and not mention.is_clause:
        score -= 1 if is_subject else 5
    if mention.scope.ability != pointer.scope.ability:
        score -= 12
    score -= (3 if is_target else 5) * min(depth, 2)
    if role not in _MAIN_ROLES and not mention.is_clause:
        score -= 5 if is_target else 8
    if mention.scope.branch and mention.scope.excludes(pointer.scope):
        score -= 0 if is_known else 6
    if mention.parent and type(mention.parent.term) in LISTS:
        score -= 1  # the whole list comes first
    if getattr(term, "count", None) == 0:
        score -= 20
    return score
