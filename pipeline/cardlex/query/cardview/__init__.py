"""Shows one card in a terminal."""
