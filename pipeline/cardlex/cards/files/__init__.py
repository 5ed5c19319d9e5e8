"""Files of custom cards: card text, spreadsheets, Forge and Magic Set Editor. See docs/card-formats.md."""

from cardlex.cards.files.cards import Card, CardFile, Keyword, Problem
from cardlex.cards.files.mtgjson import as_mtgjson_sets
from cardlex.cards.files.reading import is_card_file, read_card_file

__all__ = ["Card", "CardFile", "Keyword", "Problem", "as_mtgjson_sets", "is_card_file", "read_card_file"]
