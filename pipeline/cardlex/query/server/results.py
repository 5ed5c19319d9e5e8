"""What the search page and the API ask of the query engine."""

import io
import math
from pathlib import Path
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from cardlex.common.errors import CardlexError
from cardlex.common.formats import cell_text, write_csv, write_json
from cardlex.query.search import Search, matching_lines
from cardlex.query.search.completion import query_completions
from cardlex.query.search.output import FULL_COLUMNS, ORDERS
from cardlex.query.search.parser import MAX_LENGTH, parse_query
from cardlex.query.server.cards import built_at, drawn_cards, open_cards

CARDS_PER_PAGE = 48
MOST_COMPLETIONS = 60


class Asked(NamedTuple):
    query: str
    order: str = ""  # a name of ORDERS, with "-" before it for descending; a query's own order wins


def rows_as_text(data_dir: Path, asked: Asked, is_csv: bool) -> str:
    """Every match, as `cardlex search` prints it."""
    with open_cards(data_dir) as connection:
        matches = _search(connection, asked).matches()
    out = io.StringIO()
    (write_csv if is_csv else write_json)(matches.columns, matches.rows, out)
    return out.getvalue()


def page_of_results(data_dir: Path, asked: Asked, page: int) -> dict[str, Any]:
    with open_cards(data_dir) as connection:
        search = _search(connection, asked)
        matches = search.matches()
        pages = math.ceil(len(matches.card_ids) / CARDS_PER_PAGE)
        page = max(min(page, pages), 1)
        shown = slice((page - 1) * CARDS_PER_PAGE, page * CARDS_PER_PAGE)
        card_ids = matches.card_ids[shown]
        cards = drawn_cards(connection, card_ids, matching_lines(connection, asked.query, card_ids))
        # The drawn card has the usual columns. Those that were asked for, or that a term adds, go below it.
        drawn = () if _has_term(asked.query, "column") else FULL_COLUMNS
        for card, row in zip(cards, matches.rows[shown], strict=True):
            cells = zip(matches.columns, map(cell_text, row), strict=True)
            card["columns"] = [(name, text) for name, text in cells if name not in drawn] or None
        may_match, may_not = search.unread_lines(matches.card_ids)
        return {
            "built_at": built_at(connection),
            "total": len(matches.card_ids),
            "page": page,
            "pages": pages,
            "has_own_order": _has_term(asked.query, "order"),
            "cards": cards,
            "doubts": search.doubts,
            "may_match": list(dict.fromkeys(name for _, name, _ in may_match)),
            "may_not_match": list(dict.fromkeys(name for _, name, _ in may_not)),
        }


def completions(data_dir: Path, start: str) -> list[str]:
    if len(start) > MAX_LENGTH:
        return []
    with open_cards(data_dir) as connection:
        return [each for each in query_completions(connection, start) if each != start][:MOST_COMPLETIONS]


def _search(connection: DuckDBPyConnection, asked: Asked) -> Search:
    search = Search(connection, asked.query)  # as typed, so that an error quotes nothing else
    if not asked.order or _has_term(asked.query, "order"):
        return search
    name = asked.order.removeprefix("-")
    if name not in ORDERS:
        raise CardlexError(f"There is no order {name[:40]!r}. The orders are {', '.join(ORDERS)}.")
    return Search(connection, f"{asked.query} order:{name}{' direction:desc' * (name != asked.order)}")


def _has_term(query: str, key: str) -> bool:
    return any(term.key == key for term in parse_query(query).output)
