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
    "keyword": Key("kw keyword"),
    "keyword_ability": Key("", "@@"),
    "color": Key("c color colour", "%", "ordered"),
    "identity": Key("id ci identity commander", "%%", "ordered"),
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
    "set_type": Key("st settype", None, "word", "or"),
    "border": Key("border", None, "word", "or"),
    "frame": Key("frame", None, "word", "or"),
    "watermark": Key("wm watermark", None, "word", "or"),
    "game": Key("game", None, "word", "or"),
    "language": Key("lang language", None, "word", "or"),
    "artists": Key("artists", None, "ordered"),
    "sets": Key("sets", None, "ordered"),
    "prints": Key("prints", None, "ordered"),
    "paper_sets": Key("papersets", None, "ordered"),
    "paper_prints": Key("paperprints", None, "ordered"),
    "edhrec": Key("edhrec edhrecrank", None, "ordered"),
    "layout": Key("layout", None, "word", "or"),
    "format": Key("f format legal"),
    "banned": Key("banned"),
    "restricted": Key("restricted"),
    "produces": Key("produces", None, "ordered"),
    "is": Key("is", "`"),
    "not": Key("not"),
    "has": Key("has"),
    "list": Key("list", "~"),
    "function": Key("function otag oracletag"),
    "kind": Key("kind"),
    "trigger": Key("trigger"),
    "does": Key("does"),
    "can": Key("can"),
    "makes": Key("makes"),
    "cost": Key("cost"),
    "grants": Key("grants"),
    "rule": Key("rule"),
    "target": Key("target targets"),
    # These take a card's name, which may have a comma.
    **{key: Key(key, comma=None) for key in ("same", "better", "worse", "like", "with")},
    "order": Key("order sort"),
    "direction": Key("direction dir"),
    "column": Key("", "."),
    "unique": Key("unique"),
    "display": Key("display"),
    "prefer": Key("prefer"),
    "include": Key("include"),
}

OUTPUT_KEYS = frozenset({"order", "direction", "column", "unique", "display", "prefer", "include"})
SPELLINGS = {spelling: name for name, key in KEYS.items() for spelling in key.spellings.split()}
SIGILS = {key.sigil: name for name, key in KEYS.items() if key.sigil}
