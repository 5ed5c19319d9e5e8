"""A small invented corpus whose coverage can be counted by hand.

Tournament cards have 11 lines, of which 6 parse; the joke card adds one that parses and one that fails.
"""

from invented import all_printings, card, card_set

MODERN = {"vintage": "Legal", "modern": "Legal"}
GLORP = "When this creature enters, glorp a card."
MUDDLE = "Destroy target target creature."

KITE = card("Dune Kite", "Flying\n{T}: Add {G/U}.", legalities=MODERN)
GLORPER = card("Bog Glorper", f"Flying\n{GLORP}", legalities=MODERN)
OLD_CARDS = [
    KITE,
    GLORPER,
    card(
        "Twice Glorper", f"{GLORP}\n{{2}}: Glorp twice.", legalities={"vintage": "Legal", "modern": "Banned"}
    ),
    card("Plain Ox"),
    card("Quiet Marsh", "({T}: Add {B}.)", "Land — Swamp", None),
]
NEW_CARDS = [
    KITE,
    card("Muddled Rite", f"{MUDDLE}\nGlorp a card.", "Sorcery"),
    card("Æther Séance", "Draw two cards.", "Instant", "{1}{U}"),
    card(
        "Tide Scholar",
        "Vigilance\nWhen this creature dies, if you control an Island, tap target creature. (It turns.)",
    ),
    card("Jester of Hats", "Flying\nWear a fedora.", legalities={}),
]
SAMPLE = all_printings(card_set("OLD", OLD_CARDS, "2001-05-01"), card_set("NEW", NEW_CARDS, "2020-02-01"))
