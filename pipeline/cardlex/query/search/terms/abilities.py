"""Terms about the parse."""

from dataclasses import replace

from cardlex.common.spelling import nearest
from cardlex.query.search import patterns
from cardlex.query.search.terms.base import Context, Rows
from cardlex.query.search.tree import Term
from cardlex.query.search.values import one_of
from cardlex.query.search.vocabulary import CLUES, KEYWORD_ACTIONS, grammar_has


def parse_word(term: Term, context: Context, what: str) -> str:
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
    """As on Scryfall: a keyword ability or, failing that, a keyword action or an ability word."""
    vocabulary = context.vocabulary
    if vocabulary.find("keyword_ability", term.value) or (
        grammar_has("keyword_ability", term.value) and not vocabulary.find("source_keyword", term.value)
    ):
        return _keyword_ability(replace(term, key="keyword_ability"), context)
    if grammar_has("ability_word", term.value):
        word = vocabulary.find("keyword", term.value) or term.value.lower()
    else:
        word = vocabulary.checked("keyword", term.value)
    phrase = word.replace("_", " ")
    wanted = context.bind(phrase)
    sources = [
        f"select card_id, ability_id from abilities where ability_word = {wanted} and not is_granted",
        # MTGJSON's list also has cards whose line failed, though it cannot say which ability is meant.
        f"select card_id, null from (select card_id, unnest(source_keywords) as word from cards) "
        f"where lower(word) = {wanted}",
    ]
    if word in KEYWORD_ACTIONS:
        is_action = f"action = {context.bind(KEYWORD_ACTIONS[word])} and not is_granted"
        sources += [
            f"select card_id, ability_id from {each} where {is_action}" for each in ("effects", "costs")
        ]
    return Rows(f"({' union all '.join(sources)})", "", "ability", patterns.literal(phrase))


def _keyword_ability(term: Term, context: Context) -> Rows:
    keyword = parse_word(term, context, "keyword")
    relation, lead = ("grants", r"\b(gains?|has|have)\b.*") if term.key == "grants" else ("has", "(^|[,;—] )")
    where = f"{context.bind(keyword)} in (keyword, family) and relation = '{relation}'"
    return Rows("keywords", where, "ability", lead + patterns.literal(keyword))


def _kind(term: Term, context: Context) -> Rows:
    kind = parse_word(term, context, "kind of ability")
    wanted = context.bind(kind)
    where = f"(kind = {wanted} or list_contains(tags, {wanted}))"
    return Rows("abilities", where, "ability", CLUES["kind"].get(kind, ""))


def _trigger(term: Term, context: Context) -> Rows:
    event = parse_word(term, context, "trigger event")
    clue = r"\b(when|whenever|at)\b.*" + CLUES["trigger"][event] if event in CLUES["trigger"] else ""
    return Rows("triggers", f"event = {context.bind(event)}", "ability", clue)


def _action(term: Term, context: Context) -> Rows:
    action = parse_word(term, context, "action" if term.key == "does" else "cost")
    table = "effects" if term.key == "does" else "costs"
    return Rows(table, f"action = {context.bind(action)}", "ability", CLUES[term.key].get(action, ""))


def _rule(term: Term, context: Context) -> Rows:
    rule = parse_word(term, context, "grammar rule")
    return Rows("lines", f"list_contains(rules, {context.bind(rule)})", "line")


BUILDERS = {
    "keyword": _keyword,
    **dict.fromkeys(("keyword_ability", "grants"), _keyword_ability),
    "kind": _kind,
    "trigger": _trigger,
    **dict.fromkeys(("does", "cost"), _action),
    "rule": _rule,
}
