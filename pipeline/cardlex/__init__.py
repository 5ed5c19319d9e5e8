"""Magic: The Gathering rules text as rows that SQL can ask about."""

# Every command imports this module, so the API loads its libraries only when it is called.
from cardlex.api import open_database, parse_text, search_cards
from cardlex.common.errors import CardlexError

__all__ = ["CardlexError", "open_database", "parse_text", "search_cards"]
