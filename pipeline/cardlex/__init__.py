"""Magic: The Gathering rules text as rows that SQL can ask about."""

from importlib import import_module
from types import ModuleType

# Every command imports this module, so the API loads its libraries only when it is called.
from cardlex.api import open_database, parse_text, search_cards, write_text
from cardlex.common.errors import CardlexError


def __getattr__(name: str) -> ModuleType:
    if name != "meaning":
        raise AttributeError(f"module 'cardlex' has no attribute {name!r}")
    return import_module("cardlex.meaning")


__all__ = ["CardlexError", "open_database", "parse_text", "search_cards", "write_text"]
