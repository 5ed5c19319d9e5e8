"""Slips that the grammar reads past: "a artifact", a sentence in lower case, and {U}{1}."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cardlex.cards.checker.mistakes import Repair
from cardlex.engine import Node
from cardlex.syntax import mana
from cardlex.syntax.english import article_before
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.tokens import blank_reminders

_ARTICLE = re.compile(r"(?<![\w'-])([Aa]n?) (\w[\w'/-]*)")
_SMALL_OPENING = re.compile(r"""(?:^ *|(?:\.["']*|[:|•]) +|— *)\[?([a-z][\w'-]*)""")
_HARD_TO_SOUND = re.compile(r"[UH]|Eu|On|[A-Z]{2}")  # a Unicorn, an Urza
_NAMES = ("name", "partner", "flavor_word", "into", "of")
_QUOTED = ("activated", "triggered", "static")


def slips(line: str, tree: Node, own_names: tuple[str, ...]) -> Iterator[Repair]:
    """Those of a line that parsed. A name is spelt as its owner likes."""
    text = blank_reminders(line)
    given = (each for node in tree.walk() for label in _NAMES for each in node.fields.get(label, ()))
    names = [*own_names, *(each for each in given if type(each) is str and each[:1].isupper())]
    spans = [found.span() for name in names for found in re.finditer(re.escape(name), text)]
    for repair in (*_articles(text), *_capitals(text, tree), *_symbols(text)):
        if not any(start <= repair.at < end for start, end in spans):
            yield replace(repair, is_slip=True)


def _articles(text: str) -> Iterator[Repair]:
    for found in _ARTICLE.finditer(text):
        said, word = found.groups()
        is_unsure = _HARD_TO_SOUND.match(word) and word not in load_grammar().parser.vocabulary
        if not is_unsure and (right := said[0] + article_before(word)[1:]) != said:
            yield Repair(found.start(), *found.span(1), right, f'"{found[0]}" should be "{right} {word}"')


def _capitals(text: str, tree: Node) -> Iterator[Repair]:
    starts = {found.start(1): "a sentence" for found in _SMALL_OPENING.finditer(text)}
    for node in tree.walk():
        if node.type in _QUOTED:
            starts.setdefault(node.start, "a sentence")
        if node.type in ("activated", "keyword"):
            parts = (each for each in node.children("cost") if not text.endswith("and ", 0, each.start))
            starts.update((each.start, "each part of a cost") for each in parts)
    for start, what in sorted(starts.items()):
        if word := re.compile(r"[a-z][\w'-]*").match(text, start):
            right = word[0][0].upper() + word[0][1:]
            message = f'"{word[0]}" should be "{right}": {what} starts with a capital'
            yield Repair(start, start, start + 1, right[0], message)


def _symbols(text: str) -> Iterator[Repair]:
    for run in mana.SYMBOL_RUN.finditer(text):
        if right := reordered(run[0]):
            yield Repair(run.start(), *run.span(), right, order_message(run[0], right))


def reordered(cost: str) -> str | None:
    """Mana in the order in which it is printed, if it is not in it."""
    symbols = mana.symbols(cost)
    if not all(map(mana.is_mana, symbols)) or (right := mana.in_printed_order(cost)) == cost:
        return None
    # Real cards keep to no one order among hybrid symbols.
    generic = [each for each in mana.symbols(right) if each.isdigit() or each == "X"]
    return None if "/" in cost and symbols[: len(generic)] == generic else right


def order_message(cost: str, right: str) -> str:
    return f'"{cost}" should be "{right}": generic mana comes first, and the colours go round their circle'
