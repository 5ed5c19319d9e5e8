"""Says where and why the reading of a line stopped."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardlex.engine import Edge, Failure, Node, Token
from cardlex.syntax.grammar import OracleGrammar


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


def diagnose(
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


def after_noun(tokens: Sequence[Token], thing: Node) -> int:
    """The token after a description's noun: before its first clause, or else at its end."""
    clauses = [part.start for label, part in thing.parts if label != "is" and part.start > thing.start]
    if clauses:
        return max(at for at, token in enumerate(tokens) if token.start < min(clauses))
    return next((at for at, token in enumerate(tokens) if token.start >= thing.end), len(tokens))
