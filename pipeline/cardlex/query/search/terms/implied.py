"""Terms about what a card does through its keywords and tokens as well as in its own words."""

import re

from cardlex.query.search.errors import BadValueError
from cardlex.query.search.terms.abilities import parse_word
from cardlex.query.search.terms.base import Context, Rows
from cardlex.query.search.tree import Term
from cardlex.query.search.values import one_of
from cardlex.query.search.vocabulary import CLUES, grammar_has

_STATS = re.compile(r"[\dx*]+/[\dx*]+")
_FILLERS = frozenset({"a", "an", "and", "with", "named"})


def _can(term: Term, context: Context) -> Rows:
    action = parse_word(term, context, "action")
    return Rows(
        "possible_effects", f"action = {context.bind(action)}", "ability", CLUES["does"].get(action, "")
    )


def _makes(term: Term, context: Context) -> Rows:
    """Each word must describe the same token."""
    words = [word for word in re.findall(r"[^\s,]+", term.value.lower()) if word not in _FILLERS]
    if not words:
        raise BadValueError('Say which token, as in makes:treasure or makes:"1/1 spirit".')
    words = [_token_word(word, term, context) for word in words]
    where = " and ".join(f"list_contains(words, {context.bind(word)})" for word in words)
    return Rows("tokens_made", where, "ability", "create")


def _token_word(word: str, term: Term, context: Context) -> str:
    vocabulary = context.vocabulary
    if _STATS.fullmatch(word):
        return word
    if found := vocabulary.find("makes", word) or vocabulary.find("makes", word.removesuffix("s")):
        return found
    if vocabulary.is_type(word) or grammar_has("keyword_ability", word):
        context.doubts[term] = f"No card here makes a token that '{word}' describes."
        return word
    return one_of(word, vocabulary.words("makes"), "kind of token")


BUILDERS = {"can": _can, "makes": _makes}
