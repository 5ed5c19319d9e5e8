"""Terms about the parse."""

from cardlex.common.spelling import nearest
from cardlex.query.search import patterns
from cardlex.query.search.terms.base import Context, Rows
from cardlex.query.search.tree import Term
from cardlex.query.search.values import one_of
from cardlex.query.search.vocabulary import CLUES, grammar_has


def _parse_word(term: Term, context: Context, what: str) -> str:
    vocabulary = context.vocabulary
    if found := vocabulary.find(term.key, term.value):
        return found
    near = nearest(term.value, vocabulary.words(term.key))
    # An event is named after its verb, but not always as the verb is: "die" is a slip for dies.
    is_slip = term.key in ("kind", "rule") or (term.key == "trigger" and near)
    if not is_slip and grammar_has(term.key, term.value):
        hint = f" The nearest is {near}." if near else ""
        context.doubts[term] = f"No card here has the {what} '{term.value}'.{hint}"
        return term.value.lower()
    return one_of(term.value, vocabulary.words(term.key), what)


def _keyword(term: Term, context: Context) -> Rows:
    keyword = _parse_word(term, context, "keyword")
    relation, lead = (
        ("has", "(^|[,;—] )") if term.key == "keyword" else ("grants", r"\b(gains?|has|have)\b.*")
    )
    where = f"{context.bind(keyword)} in (keyword, family) and relation = '{relation}'"
    return Rows("keywords", where, "ability", lead + patterns.literal(keyword))


def _kind(term: Term, context: Context) -> Rows:
    kind = _parse_word(term, context, "kind of ability")
    wanted = context.bind(kind)
    where = f"(kind = {wanted} or list_contains(tags, {wanted}))"
    return Rows("abilities", where, "ability", CLUES["kind"].get(kind, ""))


def _trigger(term: Term, context: Context) -> Rows:
    event = _parse_word(term, context, "trigger event")
    clue = r"\b(when|whenever|at)\b.*" + CLUES["trigger"][event] if event in CLUES["trigger"] else ""
    return Rows("triggers", f"event = {context.bind(event)}", "ability", clue)


def _action(term: Term, context: Context) -> Rows:
    action = _parse_word(term, context, "action" if term.key == "does" else "cost")
    table = "effects" if term.key == "does" else "costs"
    return Rows(table, f"action = {context.bind(action)}", "ability", CLUES[term.key].get(action, ""))


def _rule(term: Term, context: Context) -> Rows:
    rule = _parse_word(term, context, "grammar rule")
    return Rows("lines", f"list_contains(rules, {context.bind(rule)})", "line")


BUILDERS = {
    **dict.fromkeys(("keyword", "grants"), _keyword),
    "kind": _kind,
    "trigger": _trigger,
    **dict.fromkeys(("does", "cost"), _action),
    "rule": _rule,
}
