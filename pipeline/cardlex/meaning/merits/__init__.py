"""Reduces an ability to its merits, by which SQL tells the better of two cards. See docs/comparing.md."""

from cardlex.meaning.merits.abilities import Merit, merits_of

__all__ = ["Merit", "merits_of"]
