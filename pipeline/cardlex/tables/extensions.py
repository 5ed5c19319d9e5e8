"""The tables that searches read: the catalog, the functions, and the lists and predicates."""

from cardlex.tables.source import CARDS
from cardlex.tables.table import Column, Table

_IS_USERS = Column("is_users", "BOOLEAN", "It comes from the user's folder.")
_CARD_ID = Column("card_id", "VARCHAR", "The card.", "cards.card_id")
_CARD_NAME = Column("card_name", "VARCHAR", "The card's full name.")
_STATS = ("power", "toughness", "loyalty")


def _as_in_cards(*names: str) -> list[Column]:
    return [column for name in names for column in CARDS.columns if column.name == name]


CATALOG = Table(
    "catalog",
    "One row per card, with its faces merged and most of what is known of it, for simple questions.",
    ("card_id",),
    (
        _CARD_ID,
        *_as_in_cards("name"),
        Column("mana_cost", "VARCHAR", "Its mana cost, with ' // ' between faces."),
        *_as_in_cards("mana_value"),
        Column("type_line", "VARCHAR", "Its type line, with ' // ' between faces."),
        *(
            Column(name, "VARCHAR[]", f"The {name} of all its faces.")
            for name in ("supertypes", "types", "subtypes")
        ),
        *_as_in_cards("colors", "color_identity"),
        Column("personality", "VARCHAR[]", "Its identity, plus the basic land types that it has or names."),
        Column("produces", "VARCHAR[]", "The kinds of mana that it can make itself: W, U, B, R, G, C."),
        Column("text", "VARCHAR", "Its Oracle text, with a line '//' between faces."),
        Column("stats", "VARCHAR", "What is printed in its corner: 2/2, or its loyalty or defense."),
        *(
            Column(name, "DOUBLE", f"The {name} of the first face that has one, with * as 0.")
            for name in _STATS
        ),
        *(Column(f"printed_{name}", "VARCHAR", f"That {name} as printed.") for name in _STATS),
        Column("keywords", "VARCHAR[]", "The keywords that it always has."),
        Column("actions", "VARCHAR[]", "The actions of its own effects."),
        Column("events", "VARCHAR[]", "The events of its own triggers."),
        Column("failed_lines", "INTEGER", "How many of its lines the grammar could not read."),
        *_as_in_cards("layout", "face_count"),
        Column("face_names", "VARCHAR[]", "The names of its faces, in order."),
        Column("sets", "VARCHAR[]", "The codes of the sets that it was printed in."),
        Column("rarities", "VARCHAR[]", "The rarities that it was printed at, lowest first."),
        Column("formats", "VARCHAR[]", "The formats in which it is legal or restricted."),
        *_as_in_cards("first_set_code", "first_release_date", "printing_count", "edhrec_rank"),
        *_as_in_cards("is_tournament", "is_custom"),
    ),
)

CARD_NAMES = Table(
    "card_names",
    "One row per name that a card goes by: its full name, and each face's.",
    ("card_id", "name"),
    (
        _CARD_ID,
        Column("name", "VARCHAR", "The name."),
        Column("folded_name", "VARCHAR", "As `fold_name` gives it: no case, accents, spaces or punctuation."),
        Column("is_full_name", "BOOLEAN", "It is the whole card's name."),
    ),
)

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

LAND_CYCLES = Table(
    "land_cycles",
    "One row per land and cycle that it belongs to, by what it does.",
    ("card_id", "cycle"),
    (
        _CARD_ID,
        _CARD_NAME,
        Column("cycle", "VARCHAR", "What `is:` calls it: fetchland, shockland, manland and so on."),
    ),
)

FUNCTIONS = Table(
    "functions",
    "One row per thing that `function:` can ask. Its cards are in `card_functions`.",
    ("function",),
    (
        Column("function", "VARCHAR", "What `function:` calls it, spelt as on Scryfall: ramp, combat-trick."),
        Column("description", "VARCHAR", "What a card must do to have it."),
        Column("clue", "VARCHAR", "A pattern for failed lines that may hide a match."),
    ),
)

CARD_FUNCTIONS = Table(
    "card_functions",
    "One row per function of a card, and ability that gives it. Count cards with `distinct card_id`.",
    ("function", "ability_id"),
    (
        _CARD_ID,
        _CARD_NAME,
        Column("function", "VARCHAR", "What the card is for: removal, ramp, draw.", "functions.function"),
        Column(
            "ability_id",
            "BIGINT",
            "The card's ability that does it, itself or by a keyword, a token or an ability that it gives.",
            "abilities.ability_id",
        ),
    ),
)

REMOVALS = Table(
    "removals",
    "One row per permanent, or group of them, that an effect can take off the battlefield. Left out are "
    "those that must be your own, and those that one ability exiles and brings back.",
    ("object_id",),
    (
        Column("object_id", "BIGINT", "Where the text names it.", "objects.object_id"),
        Column("effect_id", "BIGINT", "The effect that takes it.", "effects.effect_id"),
        Column("ability_id", "BIGINT", "The ability that has the effect.", "abilities.ability_id"),
        _CARD_ID,
        _CARD_NAME,
        Column("means", "VARCHAR", "destroy, exile, sacrifice, damage, fight, shrink, bounce or tuck."),
        Column("actor", "VARCHAR", "Who or what does it, as in `effects`."),
        Column("amount", "INTEGER", "The effect's amount, where the text fixes it."),
        Column(
            "is_mentioned_again", "BOOLEAN", "It is 'it' or 'that card', described as what that points to."
        ),
        Column("reference", "VARCHAR", "How it is found: enchanted, equipped and so on."),
        Column("is_target", "BOOLEAN", "It is a target, or points to one."),
        Column("is_all", "BOOLEAN", "It is every such thing, or all that are left after a choice."),
        Column("can_be_creature", "BOOLEAN", "A creature can fit its types."),
        Column("types", "VARCHAR[]", "Card types asked for, in lower case."),
        Column("subtypes", "VARCHAR[]", "Subtypes asked for, as on a type line."),
        Column("restriction", "VARCHAR", "The words that narrow it beyond its types, such as 'with flying'."),
    ),
)

EXTENSION_TABLES = (
    CATALOG,
    CARD_NAMES,
    CARD_LISTS,
    PREDICATES,
    LAND_CYCLES,
    REMOVALS,
    FUNCTIONS,
    CARD_FUNCTIONS,
)
