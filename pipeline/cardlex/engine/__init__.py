"""A parser generator over word tokens. It knows nothing of Magic; docs/grammar.md has the notation."""

from cardlex.engine.building import Parse
from cardlex.engine.chart import Edge, WorkLimitError
from cardlex.engine.edits import touched_lines
from cardlex.engine.engine import Failure, Parser
from cardlex.engine.linking import Language
from cardlex.engine.notation import Atom, Grammar, GrammarError, read_grammar
from cardlex.engine.outlines import Outline
from cardlex.engine.trees import Node, Token, Use, Value

__all__ = [
    "Atom",
    "Edge",
    "Failure",
    "Grammar",
    "GrammarError",
    "Language",
    "Node",
    "Outline",
    "Parse",
    "Parser",
    "Token",
    "Use",
    "Value",
    "WorkLimitError",
    "read_grammar",
    "touched_lines",
]
