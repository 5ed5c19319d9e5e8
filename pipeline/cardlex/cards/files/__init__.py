"""Files of custom cards: card text, Forge's cards.txt and Magic Set Editor. See docs/custom-cards.md."""

from cardlex.cards.files.cards import Card, CardFile, Problem
from cardlex.cards.files.mtgjson import as_mtgjson_sets
from cardlex.cards.files.reading import is_card_file, read_card_file

__all__ = ["Card", "CardFile", "Problem", "as_mtgjson_sets", "is_card_file", "read_card_file"]
