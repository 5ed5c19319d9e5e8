"""What a query can ask about, and how each thing is spelt."""

from typing import Literal, NamedTuple


class Key(NamedTuple):
    spellings: str  # Scryfall's, with spaces between
    sigil: str | None = None
    # Text can have anchors and regular expressions; an ordered value can be compared.
    takes: Literal["word", "text", "ordered"] = "word"
    comma: Literal["and", "or"] | None = "and"  # what a comma does; None where it is part of the value


KEYS = {
    "name": Key("name", None, "text", None),
    "exact_name": Key(""),
    "type": Key("t type", "*", "text"),
    "subtype": Key("", "**", "text"),
    "oracle": Key("o oracle", None, "text", None),
    "words": Key("", "@", "text"),
    "full_oracle": Key("fo fulloracle", None, "text", None),
    "keyword": Key("kw keyword", "@@"),
    "color": Key("c color colour", "%", "ordered"),
    "identity": Key("id ci identity", "%%", "ordered"),
    "personality": Key("personality", "%%%", "ordered"),
    "mana": Key("m mana", "#", "ordered", None),
    "devotion": Key("devotion", None, "ordered", None),
    "mana_value": Key("mv cmc manavalue", "##", "ordered"),
    "power": Key("pow power", None, "ordered"),
    "toughness": Key("tou toughness", None, "ordered"),
    "total": Key("pt powtou", None, "ordered"),
    "loyalty": Key("loy loyalty", None, "ordered"),
    "defense": Key("def defense", None, "ordered"),
    "stats": Key(""),
    "set": Key("e s set edition", "$", "word", "or"),
    "ever_in_set": Key("in", None, "word", "or"),
    "first_set": Key("firstset", "$$", "word", "or"),
    "block": Key("b block", "$$$", "word", "or"),
    "date": Key("date year", None, "ordered"),
    "rarity": Key("r rarity", "&", "ordered", "or"),
    "artist": Key("a artist", None, "text", None),
    "flavor": Key("ft flavor flavour", None, "text", None),
    "number": Key("cn number", None, "ordered", "or"),
    "format": Key("f format legal"),
    "banned": Key("banned"),
    "restricted": Key("restricted"),
    "produces": Key("produces", None, "ordered"),
    "is": Key("is", "`"),
    "not": Key("not"),
    "has": Key("has"),
    "list": Key("list", "~"),
    "kind": Key("kind"),
    "trigger": Key("trigger"),
    "does": Key("does"),
    "cost": Key("cost"),
    "grants": Key("grants"),
    "rule": Key("rule"),
    "order": Key("order sort"),
    "direction": Key("direction dir"),
    "column": Key("", "."),
}

OUTPUT_KEYS = frozenset({"order", "direction", "column"})
SPELLINGS = {spelling: name for name, key in KEYS.items() for spelling in key.spellings.split()}
SIGILS = {key.sigil: name for name, key in KEYS.items() if key.sigil}

# Scryfall's keys that need data which the source does not have.
REFUSED = {
    spelling: missing
    for spellings, missing in {
        "otag oracletag function": "tags for what cards do; try does:, or a saved search such as is:ramp",
        "art atag arttag illustrations": "tags for illustrations",
        "usd eur tix cheapest": "prices in its card files",
        "cube": "cube lists; a list of your own works with list:",
    }.items()
    for spelling in spellings.split()
}
