"""What the SQL for a term is made of. A term's text reaches it only through `Context.bind`."""

from typing import NamedTuple

import duckdb

from cardlex.common.database import first_line
from cardlex.query.search import patterns, values
from cardlex.query.search.errors import BadValueError
from cardlex.query.search.tree import Term
from cardlex.query.search.vocabulary import Vocabulary


class Rows(NamedTuple):
    """The rows that meet a term: a card matches if it has one."""

    table: str  # has card_id
    where: str = ""
    grain: str = "card"  # or printing, ability or line: the narrowest thing that the term can be asked of
    # For a term that rests on the parse: a pattern for the failed lines that could hide a match.
    clue: str | None = None


class Context:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.parameters: list[object] = []
        self.doubts: dict[Term, str] = {}  # terms that are valid, but may not do here what was meant
        self.shared_tables: dict[str, str] = {}  # queries by name, too slow to run once for each use
        self.columns: dict[Term, tuple[str, str]] = {}  # the heading and SQL of a column that a term offers

    def with_clause(self) -> str:
        """What any statement with these terms must start with."""
        tables = ",\n".join(f"{name} as materialized ({sql})" for name, sql in self.shared_tables.items())
        return f"with {tables}\n" if tables else ""

    def bind(self, value: object) -> str:
        self.parameters.append(value)
        return f"${len(self.parameters)}"


def bind_pattern(term: Term, context: Context, words: str | None = None, edge: str = "") -> str:
    pattern = patterns.pattern(term, words, edge)
    if term.is_regex:
        try:
            context.vocabulary.connection.execute("select regexp_matches('', ?)", [pattern]).fetchall()
        except duckdb.Error as error:
            if feature := patterns.missing_feature(term.value):
                raise BadValueError(f"DuckDB's regular expressions (RE2) do not support {feature}.") from None
            cause = first_line(error).partition("Error: ")[2].replace("(?im)", "")
            raise BadValueError(f"This regular expression is not valid: {cause}.") from None
    return context.bind(pattern)


def folded_match(column: str, term: Term, context: Context, folded: str | None = None) -> str:
    if term.is_regex:
        return f"regexp_matches({column}, {bind_pattern(term, context)})"
    sides = folded or f"fold_name({column})", f"fold_name({context.bind(term.value)})"
    if term.key == "exact_name" or (term.at_start and term.at_end):
        return " = ".join(sides)
    function = "starts_with" if term.at_start else "ends_with" if term.at_end else "contains"
    return f"{function}({', '.join(sides)})"


def compare(left: str, operator: str, right: str) -> str:
    return f"{left} {'=' if operator == ':' else operator} {right}"


def compare_number(left: str, term: Term, context: Context) -> str:
    if (number := values.number(term.value)) is None:
        raise BadValueError(f"'{term.value}' is not a number.")
    return compare(left, term.operator, context.bind(number))


def compare_sets(operator: str, has_all: str, has_only: str) -> str:
    return {
        ">=": has_all,
        "<=": has_only,
        "=": f"{has_all} and {has_only}",
        "!=": f"not ({has_all} and {has_only})",
        ">": f"{has_all} and not {has_only}",
        "<": f"{has_only} and not {has_all}",
    }[operator]
