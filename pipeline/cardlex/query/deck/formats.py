"""What each format asks of a deck, apart from which cards it allows."""

from typing import NamedTuple


class DeckRules(NamedTuple):
    cards: int = 60  # the least; with a commander, exactly so many
    most_copies: int = 4
    has_commander: bool = False


MOST_IN_SIDEBOARD = 15

# A deck's format is guessed from among these, which go from the narrowest to the widest.
CONSTRUCTED = ["standard", "pioneer", "modern", "legacy", "vintage", "timeless"]
LED_BY_A_COMMANDER = ["commander", "brawl"]

_HUNDRED = DeckRules(100, 1, has_commander=True)
_SIXTY = DeckRules(60, 1, has_commander=True)
_UNUSUAL = {
    "brawl": _HUNDRED,
    "commander": _HUNDRED,
    "duel": _HUNDRED,
    "gladiator": DeckRules(100, 1),
    "oathbreaker": _SIXTY,
    "paupercommander": _HUNDRED,
    "predh": _HUNDRED,
    "standardbrawl": _SIXTY,
}


def rules_of(game_format: str) -> DeckRules:
    return _UNUSUAL.get(game_format, DeckRules())


def size_problems(rules: DeckRules, cards: int, sideboard: int) -> list[str]:
    problems = []
    if cards < rules.cards or (rules.has_commander and cards > rules.cards):
        bound = "exactly" if rules.has_commander else "at least"
        problems.append(f"The deck must have {bound} {rules.cards} cards, and has {cards:,}.")
    if sideboard > MOST_IN_SIDEBOARD and not rules.has_commander:
        problems.append(f"The sideboard may have {MOST_IN_SIDEBOARD} cards, and has {sideboard:,}.")
    return problems
