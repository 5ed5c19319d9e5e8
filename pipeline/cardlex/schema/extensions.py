"""The tables that describe card lists and predicates, both shipped and the user's."""

from cardlex.schema.table import Column, Table

_IS_USERS = Column("is_users", "BOOLEAN", "It comes from the user's folder.")

CARD_LISTS = Table(
    "card_lists",
    "One row per curated list.",
    ("name",),
    (
        Column("name", "VARCHAR", "What `list:` calls it: its file's name, in lower case."),
        _IS_USERS,
        Column("card_ids", "VARCHAR[]", "The cards that it names, of those in the database."),
    ),
)

PREDICATES = Table(
    "predicates",
    "One row per thing that `is:` can ask. Its cards are in the view `is_NAME`.",
    ("name",),
    (
        Column("name", "VARCHAR", "What `is:` calls it."),
        Column("description", "VARCHAR", "What it finds."),
        Column(
            "is_saved_search", "BOOLEAN", "It comes from a searches folder, and `cardlex saved` lists it."
        ),
        _IS_USERS,
        Column(
            "grain", "VARCHAR", "What it can be asked of besides a card: ability, printing, or just card."
        ),
        Column("clue", "VARCHAR", "A pattern for failed lines that may hide a match; NULL if none can."),
    ),
)

EXTENSION_TABLES = (CARD_LISTS, PREDICATES)
