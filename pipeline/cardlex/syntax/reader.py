"""Reads one line of card text: its tree, or where and why the parse stopped."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from cardlex.engine import Edge, Failure, Node, Parse, Token, Use
from cardlex.syntax import kinds
from cardlex.syntax.context import Context
from cardlex.syntax.diagnosis import Stop, after_noun, diagnose
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.rewrites import settle
from cardlex.syntax.sense import find_misfit
from cardlex.syntax.tokens import blank_cleave_brackets, blank_reminders, tokenise

MAX_LINE_LENGTH = 5_000  # characters; see docs/grammar.md, "Limits"


class Reading(Struct):
    text: str
    status: str  # parsed, failed or reminder
    kind: str | None = None  # None for a reminder, and for a mode until its header is known
    tree: Node | None = None
    stop: Stop | None = None
    parse: Parse | None = None

    @property
    def uses(self) -> list[Use]:
        """The alternatives of the grammar that the parse went through."""
        return self.parse.uses() if self.parse else []


class Request(NamedTuple):
    line: str
    context: Context
    start: str = "line"  # the rule to read it as


class _Words(Struct):
    text: str  # the line with spaces for what the grammar does not read
    cleaved: list[str]
    tokens: list[Token]
    edges: list[Edge]


def read_line(grammar: OracleGrammar, line: str, context: Context, start: str = "line") -> Reading:
    return read_lines(grammar, [Request(line, context, start)])[0]


def read_lines(grammar: OracleGrammar, requests: Sequence[Request]) -> list[Reading]:
    # One kind of work at a time is much faster, because its code stays in the processor's cache.
    words = [_words(grammar, request) for request in requests]
    results = grammar.parser.parse_all(
        [(request.start, each.tokens, each.edges) for request, each in zip(requests, words, strict=True)]
    )
    return [_reading(grammar, *each) for each in zip(requests, words, results, strict=True)]


def _words(grammar: OracleGrammar, request: Request) -> _Words:
    line, context, _ = request
    text, cleaved = blank_cleave_brackets(blank_reminders(line if len(line) <= MAX_LINE_LENGTH else ""))
    tokens = tokenise(text)
    edges = grammar.slots.edges(text, tokens, context.names, context.subtypes)
    for word in context.words:
        edges += word.edges(tokens)
    return _Words(text, cleaved, tokens, edges)


def _reading(
    grammar: OracleGrammar, request: Request, words: _Words, result: Parse | Failure | None
) -> Reading:
    line, context, _ = request
    text, tokens, edges = words.text, words.tokens, words.edges
    if len(line) > MAX_LINE_LENGTH:
        limit = f"a line of at most {MAX_LINE_LENGTH:,} characters"
        return _failed(grammar, line, context, Stop("limit", 0, "", "line too long", [limit]))
    if not tokens:
        return Reading(line, "reminder")
    if result is None:
        return _failed(grammar, line, context, Stop("limit", 0, "", "line too ambiguous", ["a simpler line"]))
    if isinstance(result, Failure):
        return _failed(grammar, line, context, diagnose(grammar, text, tokens, edges, result))
    if context.is_spell and kinds.is_delayed_on_a_spell(_root(result).children("ability")[0]):
        [as_spell] = grammar.parser.parse_all([("spell_line", tokens, edges)])
        result = as_spell if isinstance(as_spell, Parse) else result

    tree = _root(result)
    nodes = tree.walk()
    settle(nodes)
    if misfit := find_misfit(tree, nodes):
        failure = Failure(after_noun(tokens, misfit.node), [misfit.expected])
        return _failed(grammar, line, context, diagnose(grammar, text, tokens, edges, failure))
    ability = tree.children("ability")[0]
    for phrase in words.cleaved:
        ability.add("cleaved", phrase)
    return Reading(line, "parsed", kinds.settle_kind(ability, context.is_spell), tree, parse=result)


def _root(parse: Parse) -> Node:
    tree = parse.values[0]
    assert isinstance(tree, Node)
    return tree


def _failed(grammar: OracleGrammar, line: str, context: Context, stop: Stop) -> Reading:
    text = blank_reminders(line[:MAX_LINE_LENGTH]).strip()
    return Reading(line, "failed", kinds.infer_kind(grammar, text, bool(context.is_spell)), stop=stop)
