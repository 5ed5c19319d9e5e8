"""Terms about formats, layouts, predicates, functions and curated lists."""

from cardlex.common.database import quote_name
from cardlex.common.spelling import did_you_mean
from cardlex.query.search.errors import BadValueError
from cardlex.query.search.refusals import refuse_if_listed
from cardlex.query.search.terms.base import Context, Rows
from cardlex.query.search.tree import Term
from cardlex.query.search.values import one_of, squeezed
from cardlex.query.search.vocabulary import Predicate, Vocabulary

_STATUSES = {"format": "('Legal', 'Restricted')", "banned": "('Banned')", "restricted": "('Restricted')"}
_FORMAT_ALIASES = {"edh": "commander", "pdh": "paupercommander", "historicbrawl": "brawl"}
_PREDICATE_ALIASES = {
    "battleland": "tangoland",
    **dict.fromkeys(("bicycleland", "cycleland"), "bikeland"),
    "canland": "canopyland",
    "creatureland": "manland",
    "karoo": "bounceland",
    "snarl": "shadowland",
    **dict.fromkeys(("tricycleland", "trikeland"), "triome"),
}
_FUNCTION_ALIASES = {
    **dict.fromkeys(("boardwipe", "massremoval", "wrath"), "sweeper"),
    "carddraw": "draw",
    "reanimation": "reanimate",
    "sacoutlet": "sacrifice-outlet",
}


def find_predicate(word: str, vocabulary: Vocabulary) -> Predicate:
    known = vocabulary.predicates()
    singular = squeezed(word).removesuffix("s")
    for name in (word, singular, f"has_{word}", _PREDICATE_ALIASES.get(singular, word)):
        if found := vocabulary.find("is", name):
            return known[found]
    refuse_if_listed("is", word)
    if function := vocabulary.find("function", word):
        raise BadValueError(f"There is no predicate '{word}'. Did you mean function:{function}?")
    hint = did_you_mean(word, known, "`cardlex saved --all` lists them; a new one needs `cardlex load`.")
    raise BadValueError(f"There is no predicate '{word}'.{hint}")


def _legality(term: Term, context: Context) -> Rows:
    word = _FORMAT_ALIASES.get(squeezed(term.value), term.value)
    name = context.vocabulary.checked("format", word)
    return Rows("legalities", f"format = {context.bind(name)} and status in {_STATUSES[term.key]}")


def _layout(term: Term, context: Context) -> Rows:
    refuse_if_listed("layout", term.value)
    layout = context.vocabulary.checked("layout", term.value)
    if layout == "reversible_card":  # a way of printing a card that has another layout
        return Rows("printings", "is_reversible")
    return Rows("cards", f"layout = {context.bind(layout)}")


def _predicate(term: Term, context: Context) -> Rows:
    predicate = find_predicate(term.value, context.vocabulary)
    return Rows(quote_name(f"is_{predicate.name}"), "", predicate.grain, predicate.clue)


def _function(term: Term, context: Context) -> Rows:
    vocabulary = context.vocabulary
    word = _FUNCTION_ALIASES.get(squeezed(term.value), term.value)
    if not vocabulary.find("function", word) and (predicate := vocabulary.find("is", word)):
        raise BadValueError(f"There is no function '{word}'. Did you mean is:{predicate}?")
    name = vocabulary.checked("function", word)
    [(clue,)] = vocabulary.connection.execute(
        "select clue from functions where function = ?", [name]
    ).fetchall()
    return Rows("card_functions", f"function = {context.bind(name)}", "ability", clue)


def _list(term: Term, context: Context) -> Rows:
    name = one_of(term.value, context.vocabulary.words("list"), "list")
    return Rows("(select name, unnest(card_ids) as card_id from card_lists)", f"name = {context.bind(name)}")


BUILDERS = {
    **dict.fromkeys(("format", "banned", "restricted"), _legality),
    **dict.fromkeys(("is", "has"), _predicate),
    "function": _function,
    "layout": _layout,
    "list": _list,
}
