"""Lists of card names, as people type them and as deck builders export them. See docs/name-lists.md.

Reading a list needs no data, and gives entries. `find_cards` then settles which card each entry means.
"""

from cardlex.cards.namelists.entries import Entry, Section
from cardlex.cards.namelists.lookup import Found, Listed, Unknown, find_cards, find_cards_of_lists, name_key
from cardlex.cards.namelists.reading import parse_name_list, read_name_list

__all__ = [
    "Entry",
    "Found",
    "Listed",
    "Section",
    "Unknown",
    "find_cards",
    "find_cards_of_lists",
    "name_key",
    "parse_name_list",
    "read_name_list",
]
