"""Reads one line of card text: its tree, or where and why the parse stopped."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardlex.engine import Edge, Failure, Node, Parse, Token, Use, WorkLimitError
from cardlex.syntax import kinds
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.rewrites import settle
from cardlex.syntax.sense import find_misfit
from cardlex.syntax.slots import own_names
from cardlex.syntax.tokens import blank_cleave_brackets, blank_reminders, tokenise

MAX_LINE_LENGTH = 5_000  # characters; see docs/grammar.md, "Limits"

ABILITY_KINDS = ("keyword", "spell", "activated", "triggered", "static")
_KEYWORD_LISTS = (
    "plain_keyword",
    "number_keyword",
    "cost_keyword",
    "number_and_cost_keyword",
    "other_keyword",
)


class Context(NamedTuple):
    """What the reader must know of the face that a line is on."""

    names: tuple[str, ...] = ()  # see slots.own_names
    is_spell: bool | None = None  # an instant or sorcery; None where there is no type line
    subtypes: tuple[str, ...] = ()  # those that the lexicon lacks

    def narrowed(self, text: str) -> "Context":
        """Without what cannot matter to this text, so that equal text on two cards is parsed once."""
        names = tuple(name for name in self.names if name in text)
        return Context(names, self.is_spell, tuple(each for each in self.subtypes if stem(each) in text))


def stem(subtype: str) -> str:
    """What any text that names the subtype contains: a plural may change the last letter."""
    return subtype[:-1]


def face_context(
    name: str,
    text: str,
    types: Collection[str],
    supertypes: Collection[str] = (),
    subtypes: Sequence[str] = (),
) -> Context:
    """The context of a face. `subtypes` are any that the lexicon may lack, on this face or others."""
    names = own_names(name, "Legendary" in supertypes or "Planeswalker" in types)
    is_spell = not kinds.SPELL_TYPES.isdisjoint(types) if types else None
    return Context(tuple(names), is_spell, tuple(subtypes)).narrowed(text)


def type_line_context(name: str, text: str, type_line: str) -> Context:
    """The context of a face, from a type line as typed: "Legendary Creature — Elf"."""
    types, *subtypes = re.split(r"\s[-–—]+\s", type_line, maxsplit=1)
    words = types.title().split()
    return face_context(name, text, words, words or ["Legendary"], " ".join(subtypes).split())


@dataclass(frozen=True)
class Stop:
    failure: str  # unknown_word, unknown_construction or limit
    offset: int
    word: str
    gap: str
    expected: list[str]

    @property
    def cause(self) -> str:
        if self.failure == "limit":
            return self.gap
        if self.failure == "unknown_word":
            return f"unknown word '{self.word}'"
        return f"cannot read '{self.word}' here" if self.word else "the line ends too soon"


@dataclass
class Reading:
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


class _Words(NamedTuple):
    text: str  # the line with spaces for what the grammar does not read
    cleaved: list[str]
    tokens: list[Token]
    edges: list[Edge]


def read_line(grammar: OracleGrammar, line: str, context: Context, start: str = "line") -> Reading:
    return read_lines(grammar, [Request(line, context, start)])[0]


def read_lines(grammar: OracleGrammar, requests: Sequence[Request]) -> list[Reading]:
    # One kind of work at a time is much faster, because its code stays in the processor's cache.
    words = [_words(grammar, request) for request in requests]
    results = [_parse(grammar, request.start, each) for request, each in zip(requests, words, strict=True)]
    return [_reading(grammar, *each) for each in zip(requests, words, results, strict=True)]


def _words(grammar: OracleGrammar, request: Request) -> _Words:
    line, context, _ = request
    text, cleaved = blank_cleave_brackets(blank_reminders(line if len(line) <= MAX_LINE_LENGTH else ""))
    tokens = tokenise(text)
    return _Words(text, cleaved, tokens, grammar.slots.edges(text, tokens, context.names, context.subtypes))


def _parse(grammar: OracleGrammar, start: str, words: _Words) -> Parse | Failure | None:
    """None if that takes too much work."""
    try:
        return grammar.parser.parse(start, words.tokens, words.edges)
    except WorkLimitError:
        return None


def _reading(
    grammar: OracleGrammar, request: Request, words: _Words, result: Parse | Failure | None
) -> Reading:
    (line, context, _), (text, cleaved, tokens, edges) = request, words
    if len(line) > MAX_LINE_LENGTH:
        limit = f"a line of at most {MAX_LINE_LENGTH:,} characters"
        return _failed(grammar, line, context, Stop("limit", 0, "", "line too long", [limit]))
    if not tokens:
        return Reading(line, "reminder")
    if result is None:
        return _failed(grammar, line, context, Stop("limit", 0, "", "line too ambiguous", ["a simpler line"]))
    if isinstance(result, Failure):
        return _failed(grammar, line, context, _stop(grammar, text, tokens, edges, result))
    if context.is_spell and _sets_up_a_trigger(result):
        as_spell = _parse(grammar, "spell_line", words)
        result = as_spell if isinstance(as_spell, Parse) else result

    tree = _root(result)
    settle(tree)
    if misfit := find_misfit(tree):
        after = _after_noun(tokens, misfit.node)
        return _failed(
            grammar, line, context, _stop(grammar, text, tokens, edges, Failure(after, [misfit.expected]))
        )
    ability = tree.children("ability")[0]
    for phrase in cleaved:
        ability.add("cleaved", phrase)
    if ability.type == "static" and _is_spell_ability(ability, context):
        ability.type = "spell"
    kind = (
        ability.type if ability.type in ABILITY_KINDS else "static" if ability.type == "level_band" else None
    )
    return Reading(line, "parsed", kind, tree, parse=result)


def _root(parse: Parse) -> Node:
    tree = parse.values[0]
    assert isinstance(tree, Node)
    return tree


def _after_noun(tokens: Sequence[Token], thing: Node) -> int:
    """The token after a description's noun: before its first clause, or else at its end."""
    clauses = [part.start for label, part in thing.parts if label != "is" and part.start > thing.start]
    if clauses:
        return max(at for at, token in enumerate(tokens) if token.start < min(clauses))
    return next((at for at, token in enumerate(tokens) if token.start >= thing.end), len(tokens))


def _sets_up_a_trigger(parse: Parse) -> bool:
    ability = _root(parse).children("ability")[0]
    return ability.type == "triggered" and kinds.is_delayed_on_a_spell(ability)


def _is_spell_ability(ability: Node, context: Context) -> bool:
    if context.is_spell is None:
        return kinds.reads_like_a_spell(ability)
    return context.is_spell and not kinds.is_static_on_a_spell(ability)


def _failed(grammar: OracleGrammar, line: str, context: Context, stop: Stop) -> Reading:
    text = blank_reminders(line[:MAX_LINE_LENGTH]).strip()
    keywords = tuple(word.lower() for name in _KEYWORD_LISTS for word in grammar.words(name))
    kind = kinds.infer_kind(text, bool(context.is_spell), text.lower().startswith(keywords))
    return Reading(line, "failed", kind, stop=stop)


def _stop(
    grammar: OracleGrammar, text: str, tokens: Sequence[Token], edges: Sequence[Edge], failure: Failure
) -> Stop:
    at = failure.position
    if at == len(tokens):
        gap = f"{_shape(tokens[-1])} ▸ (end)"
        return Stop("unknown_construction", tokens[-1].end, "", gap, failure.expected)
    token = tokens[at]
    word = text[token.start : token.end] or token.spellings[0]
    in_slot = any(edge.first <= at < edge.after and not edge.penalty for edge in edges)
    if not in_slot and grammar.parser.vocabulary.isdisjoint(token.spellings):
        return Stop("unknown_word", token.start, word, word.lower(), failure.expected)
    gap = f"{_shape(tokens[at - 1]) if at else '(start)'} ▸ {_shape(token)}"
    return Stop("unknown_construction", token.start, word, gap, failure.expected)


def _shape(token: Token) -> str:
    """A word with what seldom matters taken out, so that like failures fall together."""
    word = token.spellings[0]
    return "{…}" if word.startswith("{") else re.sub(r"\d+", "N", word)
