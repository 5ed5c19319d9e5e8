"""What the start of a query or of a card's name could become."""

import re

from duckdb import DuckDBPyConnection

from cardlex.query.search import output
from cardlex.query.search.keys import SIGILS, SPELLINGS
from cardlex.query.search.terms.comparing import COMPARISONS
from cardlex.query.search.values import squeezed
from cardlex.query.search.vocabulary import Vocabulary

MOST_NAMES = 200

_SIGIL = "|".join(map(re.escape, sorted(SIGILS, key=len, reverse=True)))
# The term being typed: its key or sigil, any earlier values, and the start of this one.
_LAST_TERM = re.compile(
    rf"(?:^|[\s(|&])[-!]*(?:(?P<key>[a-z]+) *(?::|[!/<>]?=|[<>]) *|(?P<sigil>{_SIGIL}))"
    r"(?:[^\s()]*[,;|&])?[!/<>=]*(?P<value>[\w'’-]*)$",
    re.IGNORECASE,
)
_OPEN_NAME = re.compile(rf'\b(?:{"|".join(COMPARISONS)})[:=]"([^"]*)$', re.IGNORECASE)


def query_completions(connection: DuckDBPyConnection | None, text: str) -> list[str]:
    """Each is the whole text, with its last word completed."""
    if (name := _OPEN_NAME.search(text)) and text.count('"') % 2:
        return [f'{text[: name.start(1)]}{each}"' for each in name_completions(connection, name[1])]
    term = _last_term(text)
    if not term:
        start = re.split(r"[\s(|&!-]", text)[-1]
        words = [*(f"{spelling}:" for spelling in SPELLINGS), "ability("]
    else:
        start = term["value"]
        words = _values(
            connection, SIGILS.get(term["sigil"]) or SPELLINGS.get(term["key"].lower(), ""), start
        )
    lead = text.removesuffix(start)
    return sorted(lead + word for word in words if squeezed(word).startswith(squeezed(start)))


def name_completions(connection: DuckDBPyConnection | None, start: str) -> list[str]:
    if not connection:
        return []
    query = (
        "select distinct name from card_names where starts_with(folded_name, fold_name(?)) "
        f"order by name limit {MOST_NAMES}"
    )
    return [
        name for (name,) in connection.execute(query, [start.encode(errors="ignore").decode()]).fetchall()
    ]


def _last_term(text: str) -> re.Match[str] | None:
    # From the right, so that in t:elf|kw:fl it is kw that counts.
    return next(filter(None, (_LAST_TERM.match(text, at) for at in reversed(range(len(text))))), None)


def _values(connection: DuckDBPyConnection | None, key: str, start: str) -> list[str]:
    if key in ("order", "column"):
        return list(output.ORDERS if key == "order" else output.COLUMNS)
    if key in output.IDLE:
        return output.IDLE[key][0].split()
    if not connection:
        return []
    if key == "name" or key in COMPARISONS:
        return [re.sub(r"[^\w+]", "", name) for name in name_completions(connection, start)]
    # Written as one word, a value needs no quotes.
    return [re.sub(r"[\s'’!(),]", "", word) for word in Vocabulary(connection).words(key)]
