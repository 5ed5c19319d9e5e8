"""A parser generator over word tokens. It knows nothing of Magic; docs/grammar.md has the notation."""

from cardlex.engine.engine import Edge, Failure, Parser, WorkLimitError
from cardlex.engine.linking import Language
from cardlex.engine.notation import Grammar, GrammarError, read_grammar
from cardlex.engine.trees import Node, Parse, Token, Use, Value

__all__ = [
    "Edge",
    "Failure",
    "Grammar",
    "GrammarError",
    "Language",
    "Node",
    "Parse",
    "Parser",
    "Token",
    "Use",
    "Value",
    "WorkLimitError",
    "read_grammar",
]
