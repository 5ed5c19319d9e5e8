"""Card search: a query becomes a tree (parser), then SQL (terms, compiler), then rows (run)."""

from cardlex.query.search.marks import matching_lines
from cardlex.query.search.run import Search, card_ids, open_for_search

__all__ = ["Search", "card_ids", "matching_lines", "open_for_search"]
