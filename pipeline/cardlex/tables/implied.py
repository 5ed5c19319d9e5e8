"""The tables of what keywords and stock tokens imply, and of the text of tokens and emblems."""

from dataclasses import replace

from cardlex.tables import annotations as own
from cardlex.tables.table import Column, Table

_VIA = Column("via", "VARCHAR COLLATE NOCASE", "The keyword or token that the card itself names.")
_OWN_ABILITY = Column("own_ability_id", "BIGINT", "The card's ability that names it.", "abilities.ability_id")
_CARD = ("card_id", "card_name", "face_id")
_TOKEN = (
    Column("token_name", "VARCHAR", "The name of the token or emblem, or of this face of it."),
    Column("token_id", "BIGINT", "Shared by the rows of one name, type line and text, within this build."),
)


def _implied(table: Table) -> Table:
    """Its ids may point into either an implied table or the card's own, so they are checked in the views."""
    columns = [
        replace(column, references=None)
        for column in table.columns
        if column.name not in ("tree", "condition_id")
    ]
    description = f"The rows that keywords and stock tokens add to `{table.name}` in `all_{table.name}`."
    origin = (_VIA, _OWN_ABILITY) if table is not own.OBJECT_OPTIONS else ()
    return Table(f"implied_{table.name}", description, table.key, (*columns, *origin))


def _of_tokens(table: Table, *more: Column) -> Table:
    columns = [
        replace(column, references=column.references and f"token_{column.references}")
        for column in table.columns
        if column.name not in _CARD
    ]
    description = f"As `{table.name}`, for each distinct token and emblem. It does not count in coverage."
    return Table(f"token_{table.name}", description, table.key, (*_TOKEN, *more, *columns))


# Each by the name of the cards' table that it is like.
IMPLIED = {
    table.name: _implied(table)
    for table in (
        own.ABILITIES,
        own.KEYWORDS,
        own.COSTS,
        own.TRIGGERS,
        own.EFFECTS,
        own.OBJECTS,
        own.OBJECT_OPTIONS,
    )
}
OF_TOKENS = {
    "lines": _of_tokens(own.LINES, Column("type_line", "VARCHAR", "The token's type line.")),
    **{
        table.name: _of_tokens(table)
        for table in (own.ABILITIES, own.KEYWORDS, own.COSTS, own.TRIGGERS, own.EFFECTS)
    },
}

KEYWORD_USES = Table(
    "keyword_uses",
    "One row per use of a keyword ability, keyword action or stock token, with the definition that it got.",
    ("use_id",),
    (
        Column("use_id", "BIGINT", "Identifies the use within this build."),
        *(column for column in own.KEYWORDS.columns if column.name in (*_CARD, "line_id")),
        _OWN_ABILITY,
        Column("effect_id", "BIGINT", "For an action or a token, the row of `all_effects` that names it."),
        replace(_VIA, description="The first link, for a use inside a definition; NULL on the card itself."),
        Column("name", "VARCHAR COLLATE NOCASE", "The keyword's family, the action, or the token."),
        Column("keyword", "VARCHAR COLLATE NOCASE", "The same as the text calls it, such as plainscycling."),
        Column("is_granted", "BOOLEAN", "The card gives something the keyword, or the ability that uses it."),
        Column("sort", "VARCHAR", "ability, action or token."),
        Column("status", "VARCHAR", "understood, rule (of the game), not_understood or undefined."),
        Column("source", "VARCHAR", "Where the definition is from: reminder, written, token or declared."),
        Column("definition", "VARCHAR", "The definition, with slots such as <cost>."),
        Column("type_line", "VARCHAR", "What a token is."),
    ),
)

IMPLIED_TABLES = (KEYWORD_USES, *IMPLIED.values(), *OF_TOKENS.values())
