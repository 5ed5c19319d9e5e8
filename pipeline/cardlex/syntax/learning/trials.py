"""All that learning asks of the parser."""

from collections.abc import Callable
from typing import NamedTuple

from cardlex.syntax.context import Context
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.reader import read_line


class Trial(NamedTuple):
    status: str  # as a `Reading` has it
    uses: frozenset[tuple[str, int, int]]  # each rule and word list of the parse, with its start and end


TryLine = Callable[[str, Context], Trial]


def try_line(grammar: OracleGrammar, line: str, context: Context) -> Trial:
    reading = read_line(grammar, line, context)
    return Trial(reading.status, frozenset((use.rule, use.start, use.end) for use in reading.uses))
