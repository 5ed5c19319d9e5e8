"""The table of the words that a build learns."""

from cardlex.tables.table import Column, Table

LEARNT_WORDS = Table(
    "learnt_words",
    "One row per keyword or subtype that the lexicon lacks, and that this build learnt from the cards.",
    ("word_no",),
    (
        Column("word_no", "INTEGER", "Its position, from 1. Keywords come before subtypes."),
        Column("word", "VARCHAR", "A keyword in lower case, or a subtype."),
        Column("sort", "VARCHAR", "keyword ability, keyword action, ability word, state or subtype."),
        Column("argument", "VARCHAR", "What it takes: none, number, cost, quality, object and so on."),
        Column("reminder", "VARCHAR", "Its usual reminder text."),
        Column("card_name", "VARCHAR", "The card or token that it was learnt from."),
        Column("card_id", "VARCHAR", "That card; NULL for a token.", "cards.card_id"),
        Column("cards", "INTEGER", "How many cards list the keyword, or faces and tokens have the subtype."),
        Column("declared_in", "VARCHAR", "The card file that declares it, whose cards alone it serves."),
        Column("is_custom", "BOOLEAN", "It comes from the user's cards folder, and serves no real card."),
        Column("entries", "JSON", "A keyword's entries in the lexicon, in an internal form."),
    ),
)
