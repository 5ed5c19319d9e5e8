"""A parser generator over word tokens. It knows nothing of Magic; docs/grammar.md has the notation."""

from cardlex.parser.engine import Edge, Failure, Parser, WorkLimitError
from cardlex.parser.linking import Language
from cardlex.parser.notation import Grammar, GrammarError, read_grammar
from cardlex.parser.trees import Node, Parse, Token, Use, Value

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
