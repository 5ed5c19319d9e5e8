"""The report on a decklist. See docs/decks.md."""

from cardlex.query.deck.report import DeckReport, report_on_deck

__all__ = ["DeckReport", "report_on_deck"]
