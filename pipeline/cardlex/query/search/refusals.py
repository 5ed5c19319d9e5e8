"""What Scryfall can be asked and cardlex cannot, so that each is refused by name, with the reason."""

from cardlex.query.search.errors import BadValueError
from cardlex.query.search.values import squeezed

_PRICES = "MTGJSON has no prices in its card files"
_FINISHES = "cardlex does not load finishes, frame effects or stamps"
_PRODUCTS = "cardlex does not load which product or event a printing came from; try is:promo or st:"
_SCRYFALLS_OWN = "only Scryfall keeps that record"
_FRAME_EFFECTS = (
    "colorshifted showcase extendedart inverted etched tombstone miracle nyxtouched shatteredglass "
    "sunmoondfc compasslanddfc originpwdfc mooneldrazidfc waxingandwaningmoondfc convertdfc fandfc "
    "upsidedowndfc fullart"
)
_PROMOTIONS = (
    "booster planeswalkerdeck league buyabox giftbox intropack gameday prerelease release fnm judgegift "
    "arenaleague playerrewards mediainsert instore convention setpromo datestamped boosterfun bundle "
    "starterdeck universesbeyond ub"
)

# By the key whose values they are, or "" for keys themselves; then the words, and why they are refused.
_REFUSED = {
    "": {
        "art atag arttag illustrations": "MTGJSON has no tags for illustrations",
        "usd eur tix cheapest": _PRICES,
        "cube": "MTGJSON has no cube lists; a list of your own works with list:",
        "oracleid scryfallid": "ask in SQL, with --where on card_id or in the table printings",
        "g group": "cardlex does not group sets; list them, as in e:war,pwar",
        "stamp": _FINISHES,
        "new": "cardlex does not compare a printing with earlier ones; not:reprint finds the first",
        "lore": "cardlex has no search of all words at once; join name:, o: and ft: with or",
    },
    "is": {
        f"foil nonfoil glossy full textless oversized {_FRAME_EFFECTS}": _FINISHES,
        _PROMOTIONS: _PRODUCTS,
        "hires spotlight scryfallpreview default atypical errata": _SCRYFALLS_OWN,
        "duelcommander": "write is:commander f:duel -restricted:duel",
        "masterpiece alchemy": "it is a type of set, so ask with st:",
        "firstprint firstprinting": "write not:reprint",
        "reversible": "write layout:reversible_card",
        "extra extras": "planes, schemes and joke cards are always searched; try is:funny or -is:tournament",
        "flavor flavour": "write ft:/./",
        "token": "a search finds cards; tokens are in the table tokens",
    },
    "frame": {f"legendary enchantment devoid snow lesson companion draft spree {_FRAME_EFFECTS}": _FINISHES},
    "ever_in_set": {_PROMOTIONS: _PRODUCTS, "foil nonfoil etched glossy": _FINISHES},
    "layout": {
        "token doublefacedtoken emblem artseries": "a search finds cards; tokens are in the table tokens"
    },
    "order": {"usd eur tix": _PRICES, "spoiled penny review imageupdated": _SCRYFALLS_OWN},
    "column": {"usd eur tix": _PRICES},
}


def reason(key: str, word: str) -> str | None:
    return next(
        (why for words, why in _REFUSED.get(key, {}).items() if squeezed(word) in words.split()), None
    )


def refuse_if_listed(key: str, word: str) -> None:
    if why := reason(key, word):
        raise BadValueError(f"{word} cannot be answered: {why}.")
