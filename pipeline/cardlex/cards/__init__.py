"""Cards that come from files: MTGJSON's, a designer's own, and lists of names."""
