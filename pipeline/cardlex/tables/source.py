"""The tables that the normalise stage writes."""

from cardlex.tables.table import Column, Table

_CARD_ID = Column("card_id", "VARCHAR", "The card.", "cards.card_id")
_CARD_NAME = Column("card_name", "VARCHAR", "The card's full name.")
_SET_CODE = Column("set_code", "VARCHAR", "The set that lists it.", "sets.code")
_TYPES = (
    Column("type_line", "VARCHAR", "The whole type line."),
    Column("supertypes", "VARCHAR[]", "Supertypes, as on the type line: Legendary, Basic and so on."),
    Column("types", "VARCHAR[]", "Card types, as on the type line: Creature, Instant and so on."),
    Column("subtypes", "VARCHAR[]", "Subtypes, as on the type line. Some have spaces: Time Lord."),
)


def _stat(name: str) -> tuple[Column, Column]:
    return (
        Column(name, "VARCHAR", f"Its {name} as printed, which need not be a number: *, 1+*, X."),
        Column(f"{name}_value", "DOUBLE", f"Its {name} where that is a plain, finite number; else NULL."),
    )


SETS = Table(
    "sets",
    "One row per set.",
    ("code",),
    (
        Column("code", "VARCHAR", "MTGJSON's code for the set."),
        Column("name", "VARCHAR", "Its name."),
        Column("release_date", "DATE", "When it was released."),
        Column("block", "VARCHAR", "The name of its block."),
        Column("type", "VARCHAR", "expansion, core, commander, promo, funny and so on."),
        Column("parent_code", "VARCHAR", "The set that it accompanies, which the source may lack."),
        Column("is_online_only", "BOOLEAN", "It exists only in a digital game."),
        Column("is_custom", "BOOLEAN", "It comes from the user's cards folder."),
    ),
)

CARDS = Table(
    "cards",
    "One row per distinct card. Names are not unique: join on `card_id`.",
    ("card_id",),
    (
        Column("card_id", "VARCHAR", "Scryfall's oracle id, or one made from the name. Stable over builds."),
        Column("name", "VARCHAR", "Its full name, with ' // ' between faces."),
        Column("layout", "VARCHAR", "normal, split, transform, modal_dfc, adventure, prepare and so on."),
        Column("mana_value", "DOUBLE", "The whole card's mana value; the front's, if it is double-faced."),
        Column("colors", "VARCHAR[]", "The colours of all its faces, in WUBRG order."),
        Column("color_identity", "VARCHAR[]", "Its colour identity, in WUBRG order."),
        Column("face_count", "INTEGER", "How many faces it has."),
        Column("source_keywords", "VARCHAR[]", "MTGJSON's mix of keywords, actions and ability words."),
        Column(
            "leadership",
            "VARCHAR[]",
            "Formats whose decks some printing of it can lead: "
            "brawl, commander, oathbreaker, pauper_commander, predh.",
        ),
        Column("edhrec_rank", "INTEGER", "Its popularity on EDHREC; 1 is the most played."),
        Column("first_set_code", "VARCHAR", "The set of its first printing; on a tie, not a promo set."),
        Column("first_release_date", "DATE", "When that printing was released."),
        Column("printing_count", "INTEGER", "How often it was printed, counting a printing's faces once."),
        Column("is_tournament", "BOOLEAN", "It is legal, restricted or banned in Vintage."),
        Column("is_reserved", "BOOLEAN", "It is on the Reserved List."),
        Column("is_funny", "BOOLEAN", "It is a joke or playtest card in every printing."),
        Column("is_rebalanced", "BOOLEAN", "It is an Alchemy rebalance of another card."),
        Column("is_game_changer", "BOOLEAN", "It is on Commander's list of Game Changers."),
        Column("is_custom", "BOOLEAN", "It comes from the user's cards folder, and is outside coverage."),
    ),
)

FACES = Table(
    "faces",
    "One row per face of a card, as its newest printing gives it.",
    ("face_id",),
    (
        Column("face_id", "VARCHAR", "The card's id and the face's number. Stable over builds."),
        _CARD_ID,
        _CARD_NAME,
        Column("face_no", "INTEGER", "Position on the card, from 1."),
        Column("side", "VARCHAR", "MTGJSON's side, a to e; NULL for an ordinary card."),
        Column("layout", "VARCHAR", "The card's layout."),
        Column("name", "VARCHAR", "The face's own name, which its rules text uses."),
        Column("mana_cost", "VARCHAR", "Its mana cost, such as {2}{U}; NULL if it has none."),
        Column("mana_value", "DOUBLE", "The face's own mana value if MTGJSON gives one, else the card's."),
        Column("colors", "VARCHAR[]", "Its colours, in WUBRG order."),
        Column("color_indicator", "VARCHAR[]", "The colours of its colour indicator; empty without one."),
        *_TYPES,
        Column("text", "VARCHAR", "Its Oracle text, with reminder text; NULL if it has none."),
        *_stat("power"),
        *_stat("toughness"),
        *_stat("loyalty"),
        *_stat("defense"),
        Column("text_versions", "INTEGER", "How many different texts its printings give; normally 1."),
        Column("is_custom", "BOOLEAN", "It comes from the user's cards folder."),
    ),
)

PRINTINGS = Table(
    "printings",
    "One row per source row: a face of a card in a set. Count printings with `face_no = 1`.",
    ("uuid",),
    (
        Column("uuid", "VARCHAR", "MTGJSON's id for the row, with a suffix if another row took it first."),
        _CARD_ID,
        _CARD_NAME,
        Column("face_id", "VARCHAR", "The face.", "faces.face_id"),
        Column("face_no", "INTEGER", "Position on the printed card, from 1."),
        _SET_CODE,
        Column("number", "VARCHAR", "Its collector number, which need not be a number: 128a."),
        Column("rarity", "VARCHAR", "common, uncommon, rare, mythic, special or bonus."),
        Column("release_date", "DATE", "When it was released: its own date if it has one, else its set's."),
        Column("artist", "VARCHAR", "Who illustrated it."),
        Column("flavor_text", "VARCHAR", "Its flavour text."),
        Column("flavor_name", "VARCHAR", "Another name that this printing bears."),
        Column("original_text", "VARCHAR", "Its rules text as printed."),
        Column("language", "VARCHAR", "The language that it was printed in."),
        Column("border_color", "VARCHAR", "black, white, silver, gold, borderless and so on."),
        Column("frame_version", "VARCHAR", "The style of its frame: 1993, 1997, 2003, 2015 or future."),
        Column("watermark", "VARCHAR", "Its watermark."),
        Column("availability", "VARCHAR[]", "Where it exists: paper, mtgo, arena and so on."),
        Column("scryfall_id", "VARCHAR", "Scryfall's id for the printing."),
        Column("is_reprint", "BOOLEAN", "The card had been printed before."),
        Column("is_promo", "BOOLEAN", "It is a promotional printing."),
        Column("is_reversible", "BOOLEAN", "It shows the same card on both sides."),
    ),
)

LEGALITIES = Table(
    "legalities",
    "One row per card and format in which it is legal, restricted or banned.",
    ("card_id", "format"),
    (
        _CARD_ID,
        _CARD_NAME,
        Column("format", "VARCHAR", "vintage, modern, commander and so on."),
        Column("status", "VARCHAR COLLATE NOCASE", "Legal, Restricted or Banned. Compares in any case."),
    ),
)

RULINGS = Table(
    "rulings",
    "One row per distinct ruling on a card.",
    ("card_id", "ruling_no"),
    (
        _CARD_ID,
        _CARD_NAME,
        Column("ruling_no", "INTEGER", "Position among the card's rulings, oldest first, from 1."),
        Column("date", "DATE", "When it was given."),
        Column("text", "VARCHAR", "What it says."),
    ),
)

TOKENS = Table(
    "tokens",
    "One row per source token row: a face of a token, emblem or art card in a set.",
    ("set_code", "token_no"),
    (
        _SET_CODE,
        Column("token_no", "INTEGER", "Position among the set's tokens, from 1."),
        Column("uuid", "VARCHAR", "MTGJSON's id for the row. Sets that share a token repeat it."),
        Column("name", "VARCHAR", "Its full name."),
        Column("face_name", "VARCHAR", "The name of this face, if it has several."),
        Column("side", "VARCHAR", "MTGJSON's side, if it has several faces."),
        Column("layout", "VARCHAR", "token, emblem, art_series, double_faced_token and so on."),
        Column("colors", "VARCHAR[]", "Its colours, in WUBRG order."),
        *_TYPES,
        Column("text", "VARCHAR", "Its rules text, which `token_lines` has parsed."),
        *_stat("power"),
        *_stat("toughness"),
        Column("number", "VARCHAR", "Its collector number."),
        Column("artist", "VARCHAR", "Who illustrated it."),
    ),
)

LISTED_KEYWORDS = Table(
    "listed_keywords",
    "One row per card and keyword that the source lists for it, or that its card file declares.",
    ("card_id", "listed_name"),
    (
        _CARD_ID,
        Column("listed_name", "VARCHAR", "The keyword as it is listed. It may be a flavour word or a token."),
        Column("declared_in", "VARCHAR", "The card file that declares it; NULL if the source lists it."),
        Column("wording", "VARCHAR", "As it is declared, such as 'Tidal [number]'."),
        Column("reminder", "VARCHAR", "The reminder text that it is declared with."),
    ),
)

REJECTS = Table(
    "rejects",
    "One row per set, card, token or card file that could not be loaded.",
    ("reject_no",),
    (
        Column("reject_no", "INTEGER", "Position among the rejects, from 1."),
        Column("set_code", "VARCHAR", "The set that it was in; NULL for a card file."),
        Column("name", "VARCHAR", "Its name, if that could be read."),
        Column("reason", "VARCHAR", "What was wrong with it; for a card file, with the place."),
        Column("raw", "VARCHAR", "Its JSON as given, cut at 20,000 characters."),
    ),
)

SOURCE_TABLES = (SETS, CARDS, FACES, PRINTINGS, LEGALITIES, RULINGS, TOKENS, LISTED_KEYWORDS, REJECTS)
