"""Whether custom cards are worded as real ones would be. See docs/custom-cards.md."""

from cardlex.cards.checker.findings import Finding, Verdict, check_cards

__all__ = ["Finding", "Verdict", "check_cards"]
